import type { CardWriter } from "./layout-cards.ts";
import type { Card } from "./layout-types.ts";
import type { ReportObject } from "./types.ts";

/** The longest run of one kind that stays unfolded. CRDs are the subject, so they get more room. */
const LONGEST_RUN = 4;
const LONGEST_CRD_RUN = 12;
/** Up to this many troubled objects step out of their run; more are the run's own story. */
const MOST_STANDOUTS = 3;
const MOST_SPELLED_OUT = 30;

export interface Row {
  card: Card;
  /** How many open folds it is in. */
  depth: number;
}

/** Most rows are inside a closed fold, and their cards are never written. */
interface PlannedRow {
  card(): Card;
  depth: number;
}

export interface Folding {
  writer: CardWriter;
  opened: ReadonlySet<string>;
  spellOut: boolean;
  /** Filled in: the folds around each object, outermost first. */
  foldsOf: Map<string, string[]>;
}

/** Cuts wherever the key changes, so the order is kept. */
export function runsOf<Item>(items: Item[], keyOf: (item: Item) => unknown): [Item, ...Item[]][] {
  const runs: [Item, ...Item[]][] = [];
  let previous: unknown;
  for (const item of items) {
    const key = keyOf(item);
    const run = runs.at(-1);
    if (run && key === previous) run.push(item);
    else runs.push([item]);
    previous = key;
  }
  return runs;
}

function isPlain({ role, delivery }: ReportObject): boolean {
  return role === "other" && delivery === "template";
}

/** Folding makes CRDs, their users and hooks stand out. In a small chart without any, it would hide all there is. */
export function hasNothingToFoldFor(objects: ReportObject[]): boolean {
  return objects.length <= MOST_SPELLED_OUT && objects.every(isPlain);
}

/** The cards of one chart in one stack, from top to bottom. `cell` names the two. */
export function foldCell(cell: string, objects: ReportObject[], folding: Folding): Row[] {
  const { writer, opened, spellOut, foldsOf } = folding;
  const uses = new Map<string, number>();

  const single = (object: ReportObject): PlannedRow => ({ card: () => writer.object(object), depth: 0 });

  function fold(name: string, members: ReportObject[], inside: PlannedRow[]): PlannedRow[] {
    const use = (uses.get(name) ?? 0) + 1;
    uses.set(name, use);
    const id = `fold:${cell}:${name}:${use}`;
    for (const member of members) foldsOf.set(member.id, [id, ...(foldsOf.get(member.id) ?? [])]);
    const open = opened.has(id);
    const rows = open ? inside.map((row) => ({ ...row, depth: row.depth + 1 })) : [];
    return [{ card: () => writer.fold(id, members, open), depth: 0 }, ...rows];
  }

  function foldRun(run: [ReportObject, ...ReportObject[]]): PlannedRow[] {
    const longest = run[0].role === "crd" ? LONGEST_CRD_RUN : LONGEST_RUN;
    if (run.length <= longest) return run.map(single);
    const troubled = run.filter((object) => writer.isTroubled(object));
    const standouts = new Set(troubled.length <= MOST_STANDOUTS ? troubled : []);
    return runsOf(run, (object) => standouts.has(object)).flatMap((part) =>
      standouts.has(part[0]) || part.length === 1
        ? part.map(single)
        : fold(part[0].kind, part, part.map(single)),
    );
  }

  const isOrdinary = (object: ReportObject): boolean =>
    !spellOut && isPlain(object) && !writer.isMarked(object);

  const rows = runsOf(objects, isOrdinary).flatMap((stretch) => {
    const runs = runsOf(stretch, (object) => object.kind);
    if (!isOrdinary(stretch[0]) || stretch.length === 1) return runs.flatMap(foldRun);
    return fold("others", stretch, runs.length === 1 ? stretch.map(single) : runs.flatMap(foldRun));
  });
  return rows.map(({ card, depth }) => ({ card: card(), depth }));
}
