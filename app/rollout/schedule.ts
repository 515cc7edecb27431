// What each tool's rules make certain about the order of a stack's parts.
import { groupBy } from "../collections/group-by.ts";
import type { Part } from "../stack/types.ts";
import { Graph } from "./graph.ts";
import type { Member, Edge, Schedule } from "./types.ts";

/** In turn: its tool begins; its objects are written; its pods run; its tool calls it done, which may be before they run. */
export type Moment = "start" | "applied" | "running" | "done";

export function momentOf({ part }: Pick<Member, "part">, moment: Moment): string {
  return `${moment} ${part.id}`;
}

export function waitsForPods({ options }: Part): boolean {
  if (options.kind === "helmfile") return options.wait || options.atomic;
  if (options.kind === "helm-release") return options.install.wait;
  return options.kind === "application" || (options.kind === "kustomization" && options.wait);
}

export function scheduleOf(members: readonly Member[]): Schedule {
  const byId = new Map(members.map((member) => [member.part.id, member]));
  const named = ({ part }: Member): Member[] => part.after.flatMap(({ id }) => byId.get(id) ?? []);
  const parentOf = ({ part }: Member): Member[] => [byId.get(part.parent ?? "") ?? []].flat();
  const built = members.flatMap((member): Edge[] => [
    [momentOf(member, "start"), momentOf(member, "applied")],
    [momentOf(member, "applied"), momentOf(member, "running")],
    [momentOf(member, waitsForPods(member.part) ? "running" : "applied"), momentOf(member, "done")],
    ...parentOf(member).map((parent): Edge => [momentOf(parent, "applied"), momentOf(member, "start")]),
  ]);
  const edges = [
    ...built,
    ...members.flatMap((member): Edge[] => [
      ...named(member).map((other): Edge => [momentOf(other, "done"), momentOf(member, "start")]),
      ...parentOf(member)
        .filter((parent) => awaitsChild(parent.part, member.part))
        .map((parent): Edge => [momentOf(member, "done"), momentOf(parent, "done")]),
    ]),
    ...healthChecks(members),
    ...waves(members),
    ...stateFiles(members),
  ];
  const rounds = roundsOf(members, named);
  const byFile = groupBy(
    rounds.keys(),
    ({ part: { options } }) => options.kind === "helmfile" && options.stateFile.index,
  );
  const barriers = [...byFile].flatMap(([file, group]) =>
    inTurn(`round of ${file}`, group, (member) => rounds.get(member) ?? 0),
  );
  const declared = new Graph(edges);
  const children = groupBy(members, ({ part }) => part.parent);
  const withAwaited = (member: Member): Member[] => [
    member,
    ...(children.get(member.part.id) ?? [])
      .filter((child) => awaitsChild(member.part, child.part))
      .flatMap(withAwaited),
  ];
  return {
    built,
    edges,
    declared,
    actual: barriers.length > 0 ? new Graph([...edges, ...barriers]) : declared,
    follows: new Map(
      members.map((member) => [member, [...parentOf(member), ...named(member).flatMap(withAwaited)]]),
    ),
    rounds,
  };
}

function awaitsChild({ options }: Part, child: Part): boolean {
  if (options.kind === "kustomization") return options.wait;
  return (
    options.kind === "application" &&
    child.options.kind === "application" &&
    child.options.holdsWave &&
    !child.options.set
  );
}

/** A check may name a part, or a workload of one. */
function healthChecks(members: readonly Member[]): Edge[] {
  const checks = members.flatMap((member) => {
    const { options } = member.part;
    return options.kind === "kustomization" && !options.wait
      ? options.healthChecks.map((check) => ({ member, check }))
      : [];
  });
  if (checks.length === 0) return [];
  const moments = new Map([
    ...members.flatMap((member) =>
      member.objects.map(
        ({ ref }) => [`${ref.kind}/${ref.namespace}/${ref.name}`, momentOf(member, "running")] as const,
      ),
    ),
    ...members.map((member) => [member.part.id, momentOf(member, "done")] as const),
  ]);
  return checks.flatMap(({ member, check: { kind, namespace, name } }): Edge[] => {
    const moment = moments.get(`${kind}/${namespace}/${name}`);
    return moment && moment !== momentOf(member, "done") ? [[moment, momentOf(member, "done")]] : [];
  });
}

/** Each rank starts once all of the one before are done. */
function inTurn(name: string, members: readonly Member[], rankOf: (member: Member) => number): Edge[] {
  const ranks = [...groupBy(members, rankOf)].sort(([a], [b]) => a - b);
  return ranks.flatMap(([, group], index) =>
    group.flatMap((member): Edge[] => [
      [`${name} ${index}`, momentOf(member, "start")],
      [momentOf(member, "done"), `${name} ${index + 1}`],
    ]),
  );
}

/** Waves hold only where Argo CD can tell an Application's health. A set's RollingSync always waits. */
function waves(members: readonly Member[]): Edge[] {
  const applications = members.flatMap((member) =>
    member.part.options.kind === "application" ? [{ member, ...member.part.options }] : [],
  );
  const ranked = (
    name: string,
    group: typeof applications,
    rankOf: (each: (typeof applications)[number]) => number,
  ): Edge[] => {
    const ranks = new Map(group.map((each) => [each.member, rankOf(each)]));
    return inTurn(name, [...ranks.keys()], (member) => ranks.get(member) ?? 0);
  };
  const siblings = groupBy(
    applications.filter(({ holdsWave, set }) => holdsWave && !set),
    ({ member }) => member.part.parent,
  );
  const sets = groupBy(
    applications.filter(({ set }) => set?.step !== undefined),
    ({ set }) => set?.name,
  );
  return [
    ...[...siblings].flatMap(([parent, group]) => ranked(`wave of ${parent}`, group, ({ wave }) => wave)),
    ...[...sets].flatMap(([name, group]) => ranked(`step of ${name}`, group, ({ set }) => set?.step ?? 0)),
  ];
}

function stateFiles(members: readonly Member[]): Edge[] {
  const files = new Set(
    members.flatMap(({ part: { options } }) => (options.kind === "helmfile" ? [options.stateFile] : [])),
  );
  return [
    ...[...files].flatMap(({ index, after }) =>
      after.map((other): Edge => [`end of file ${other}`, `start of file ${index}`]),
    ),
    ...members.flatMap((member): Edge[] => {
      const { options } = member.part;
      if (options.kind !== "helmfile") return [];
      return [
        [`start of file ${options.stateFile.index}`, momentOf(member, "start")],
        [momentOf(member, "done"), `end of file ${options.stateFile.index}`],
      ];
    }),
  ];
}

function roundsOf(members: readonly Member[], named: (member: Member) => Member[]): Map<Member, number> {
  const releases = members.filter(({ part }) => part.options.kind === "helmfile" && !part.inactive);
  const active = new Set(releases);
  const needed = (member: Member): Member[] => named(member).filter((other) => active.has(other));
  const graph = new Graph(
    releases.flatMap((member) => needed(member).map((other) => [other, member] as const)),
  );
  return depthsOf(graph.sorted(releases), needed);
}

/** The length of the longest chain before each. What comes later in `sorted` closes a cycle, and does not count. */
export function depthsOf(
  sorted: readonly Member[],
  before: (member: Member) => Member[],
): Map<Member, number> {
  const depths = new Map<Member, number>();
  for (const member of sorted)
    depths.set(
      member,
      before(member).reduce((depth, other) => Math.max(depth, (depths.get(other) ?? -1) + 1), 0),
    );
  return depths;
}
