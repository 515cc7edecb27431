import { groupBy } from "../input/group-by.ts";
import { counted } from "./counted.ts";
import type { Column } from "./layout-types.ts";
import type { Report, ReportObject, Step } from "./types.ts";

/** The room between two stacks of cards, where edges run. */
export const GUTTER = 28;
const NARROW_COLUMN = 64;

/** One stack of cards wide. A step has one, or two where custom resources follow the built-in kinds. */
export interface Stack {
  step: number;
  /** Stays the same when other steps come and go. */
  key: string;
  x: number;
  objects: ReportObject[];
}

function stepTitle({ scenario }: Report, step: Step, objects: ReportObject[]): string {
  if (objects.length > 0 && objects.every((object) => object.delivery === "crd-install"))
    return "crd-install hooks";
  const event = scenario.operation === "uninstall" ? "delete" : scenario.operation;
  const hooks = (when: string): string => (objects.length > 0 ? `${when}-${event} hooks` : "Hooks");
  return {
    crds: scenario.operation === "uninstall" ? "Left behind" : "crds/",
    render: "Render",
    check: "Check",
    "pre-hooks": hooks("Pre"),
    release: step.action === "delete" ? "Delete" : "Release",
    prune: "Prune",
    "post-hooks": hooks("Post"),
  }[step.phase];
}

function stepNote(step: Step, count: number): string {
  if (step.action === "check") return { done: "passes", failed: "stops", unreached: "never" }[step.status];
  if (count === 0) return step.status === "failed" ? "stops" : "none";
  if (step.action === "skip") return `${counted(count, "object")}, skipped`;
  return (
    counted(count, "object") + { done: "", failed: ", stops here", unreached: ", never reached" }[step.status]
  );
}

function splitAtCustomResources(step: Step, objects: ReportObject[]): [string, ReportObject[]][] {
  const key = `${step.phase} ${step.action}`;
  const first = step.phase === "release" ? objects.find((object) => object.role === "custom") : undefined;
  if (!first) return [[key, objects]];
  return [
    [key, objects.filter((object) => object.wave < first.wave)],
    [`${key} custom`, objects.filter((object) => object.wave >= first.wave)],
  ];
}

export function placeColumns(
  report: Report,
  shown: ReadonlySet<ReportObject>,
  cardWidth: number,
): { columns: Column[]; stacks: Stack[]; width: number } {
  const byStep = groupBy(report.objects, (object) => object.step);
  const stacks: Stack[] = [];
  let right = 0;
  const columns = report.steps.map((step, index): Column => {
    const objects = (byStep.get(index) ?? []).toSorted((a, b) => a.wave - b.wave);
    const x = right;
    for (const [key, all] of splitAtCustomResources(step, objects)) {
      const members = all.filter((object) => shown.has(object));
      if (members.length === 0) continue;
      stacks.push({ step: index, key, x: right + GUTTER / 2, objects: members });
      right += cardWidth + GUTTER;
    }
    const narrow = right === x;
    if (narrow) right += NARROW_COLUMN;
    return {
      step: index,
      title: stepTitle(report, step, narrow ? [] : objects),
      note: narrow && objects.length > 0 ? "hidden" : stepNote(step, objects.length),
      status: step.status,
      gate: narrow && step.action === "check",
      x,
      width: right - x,
    };
  });
  return { columns, stacks, width: right };
}
