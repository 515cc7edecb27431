// An order in which a stack's parts can go.
import { groupBy } from "../collections/group-by.ts";
import { Graph } from "./graph.ts";
import { depthsOf, momentOf, waitsForPods } from "./schedule.ts";
import type { Member, PartNeed, Schedule } from "./types.ts";

type Pair = readonly [first: Member, then: Member];

/** Without it the consumer cannot be written at all. */
export function isHard({ kind }: PartNeed): boolean {
  return kind === "kind" || kind === "namespace";
}

/** Whether the consumer's deployer waits for a pod that has this need. It always does for a hook. */
export function isAwaited({ consumer, subjects }: PartNeed): boolean {
  return waitsForPods(consumer.part) || subjects.some(({ hook }) => hook);
}

/** Of several providers, one that the repository already puts first. */
export function providerOf({ providers, consumer }: PartNeed, { actual }: Schedule): Member {
  return (
    providers.find((each) => actual.precedes(momentOf(each, "applied"), momentOf(consumer, "start"))) ??
    providers[0]
  );
}

/** A pod is waited for, and the release that it needs is held back until that wait ends. */
function isDeadlocked(need: PartNeed, { actual }: Schedule): boolean {
  const done = momentOf(need.consumer, "done");
  return (
    need.kind === "object" &&
    isAwaited(need) &&
    need.providers.every((provider) => actual.precedes(done, momentOf(provider, "start")))
  );
}

/** What the hard and the deadlocked needs ask for, then what the repository does, then the other needs: each unless it closes a cycle. */
function pairsOf(members: readonly Member[], needs: readonly PartNeed[], schedule: Schedule): Pair[] {
  const ofNeeds = (hard: boolean): Pair[] =>
    needs
      .filter((need) => ((isHard(need) && !need.bootstrappedBy) || isDeadlocked(need, schedule)) === hard)
      .map((need) => [providerOf(need, schedule), need.consumer]);
  const declared = members.flatMap((member) =>
    (schedule.follows.get(member) ?? []).map((other): Pair => [other, member]),
  );
  return [declared, ofNeeds(false)].reduce((kept, more) => {
    const graph = new Graph([...kept, ...more]);
    return [...kept, ...more.filter(([first, then]) => !graph.isInCycle(first, then))];
  }, ofNeeds(true));
}

/** As close to the tool's own order as the needs allow. */
export function workingOrder(
  members: readonly Member[],
  needs: readonly PartNeed[],
  schedule: Schedule,
): Member[] {
  const starts = new Map(members.map((member) => [momentOf(member, "start"), member]));
  const asDeclared = schedule.actual.sorted(starts.keys()).flatMap((moment) => starts.get(moment) ?? []);
  return new Graph(pairsOf(members, needs, schedule)).sorted(asDeclared);
}

export function stagesOf(
  members: readonly Member[],
  needs: readonly PartNeed[],
  schedule: Schedule,
): Member[][] {
  const pairs = pairsOf(
    members,
    needs.filter(({ bootstrappedBy }) => !bootstrappedBy),
    schedule,
  );
  const before = groupBy(pairs, ([, then]) => then);
  const active = new Graph(pairs).sorted(members).filter(({ part }) => !part.inactive);
  const depths = depthsOf(active, (member) => (before.get(member) ?? []).map(([first]) => first));
  return [...groupBy(active, (member) => depths.get(member) ?? 0)]
    .sort(([a], [b]) => a - b)
    .map(([, stage]) => stage);
}
