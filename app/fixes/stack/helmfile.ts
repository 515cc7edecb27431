import type { Member } from "../../rollout/types.ts";
import { waitsForPods } from "../../rollout/schedule.ts";
import type { HelmfileOptions } from "../../stack/types.ts";
import { type Pair, type Proposal, together } from "./proposal.ts";

/** With the namespace, as helmfile's manual has it, and the context only where it differs. */
export function needOn({ part: consumer }: Member, { part: provider }: Member): string {
  const id = provider.id.replace(/#\d+$/, "");
  if (provider.cluster !== consumer.cluster) return id;
  return provider.namespace || consumer.namespace ? `${provider.namespace}/${provider.name}` : provider.name;
}

function waitFor({ part, name }: Member): Proposal {
  return {
    id: "wait",
    title: `Set wait: true on ${name}`,
    cost: "helmfile then waits for its pods, and fails if they are not ready in time.",
    changes: () => [{ op: "set", at: part.at, path: ["wait"], value: true }],
  };
}

/** `needs` do not reach across state files, but nested helmfiles go in the order of their list. */
function listedSooner(
  { stateFile: own }: HelmfileOptions,
  { stateFile: theirs }: HelmfileOptions,
): Proposal[] {
  const depth = own.listedAt.findIndex((place, index) => place !== theirs.listedAt[index]);
  const [before, at] = [own.listedAt[depth], theirs.listedAt[depth]];
  if (!before || at?.file !== before.file || at.line <= before.line) return [];
  return [
    {
      id: "helmfiles",
      title: `List ${theirs.path} before ${own.path}`,
      cost: "All of its releases then go sooner.",
      changes: () => [{ op: "move", at, path: [], before }],
    },
  ];
}

export function orderReleases({ consumer, provider, needs, misspelt }: Pair): Proposal[] {
  const [own, theirs] = [consumer.part.options, provider.part.options];
  if (own.kind !== "helmfile" || theirs.kind !== "helmfile") return [];
  const { at, after } = consumer.part;
  const held = after.map(({ name }) => name);
  const [item, wrong] = [needOn(consumer, provider), misspelt(consumer, provider)];
  const need: Proposal = {
    id: "needs",
    title: `Add ${provider.name} to the needs of ${consumer.name}`,
    cost: "The two no longer go at the same time.",
    changes: () => [
      wrong
        ? { op: "set", at: wrong.at, path: [], value: item }
        : { op: "add", at, path: ["needs"], item, held },
    ],
  };
  const canNeed = own.stateFile === theirs.stateFile && !after.some(({ id }) => id === provider.part.id);
  const mustWait = needs.some(({ needsPods }) => needsPods) && !waitsForPods(provider.part);
  const [first, ...others] = [
    ...(canNeed ? [need] : listedSooner(own, theirs)),
    ...(mustWait ? [waitFor(provider)] : []),
  ];
  return first ? [together(first, ...others)] : [];
}
