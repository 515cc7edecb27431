import { groupBy } from "../../collections/group-by.ts";
import { isAwaited } from "../../rollout/order.ts";
import type { Member, PartNeed, Rollout } from "../../rollout/types.ts";
import { waveOf } from "../../stack/argocd/application.ts";
import { listed, named } from "../evidence/phrases.ts";
import { lamp, lampCrd } from "../manual-examples.ts";
import { needed, toolOf } from "./phrases.ts";
import type { StackProblem, StackRule } from "./problem.ts";
import { errorWithout, triesAgain, weigh, type Weighed } from "./standing.ts";

/** Each replay is a further run of a deployer. */
const MOST_REPLAYS = 5;

function howToOrder({ consumer: { part, name }, subjects }: PartNeed, provider: Member): string {
  const { options } = part;
  const child = provider.part.options;
  if (provider.part.parent === part.id && child.kind === "application") {
    if (child.holdsWave) return `Put these objects in a later wave than ${provider.name}.`;
    return subjects.every(({ object }) => waveOf(object) > child.wave)
      ? "To do without the retry, add a health check for Applications to argocd-cm, so that the wave waits."
      : `Put these objects in a later wave than ${provider.name}, and add a health check for Applications to argocd-cm, so that the wave waits.`;
  }
  if (options.kind === "helmfile") return `Add ${provider.name} to the needs of ${name}.`;
  if (options.kind !== "application")
    return options.kind === provider.part.options.kind
      ? `Add ${provider.name} to the dependsOn of ${name}.`
      : `Let the Kustomization of ${name} depend on that of ${provider.name}, and set wait: true on that one.`;
  const wave = `Give ${name} a later sync wave than ${provider.name}`;
  return options.holdsWave
    ? `${wave}.`
    : `${wave}, and add a health check for Applications to argocd-cm: without one, no wave waits.`;
}

function effectOf({ need, standing }: Weighed): StackProblem["effect"] {
  if (need.isSpare || need.kind === "capability" || standing === "incidental") return "none";
  if (need.kind === "object" && standing !== "reversed") return "none";
  return standing !== "reversed" && triesAgain(need) ? "retries" : "fails";
}

/** A pod waits for its Secret, so that only a deadlock counts. A webhook has a rule of its own. */
function isFaulty({ need, standing }: Weighed): boolean {
  if (need.kind === "webhook" || standing === "declared" || standing === "cycle") return false;
  if (need.kind !== "object") return true;
  const mayGoInTurn = standing === "unordered" && need.consumer.part.options.kind === "helmfile";
  return isAwaited(need) && (standing === "reversed" || mayGoInTurn);
}

function whyOf(first: Weighed, effect: StackProblem["effect"]): string {
  const { need, provider, standing } = first;
  const [name, tool] = [need.consumer.name, toolOf(need.consumer.part)];
  const { names, pick } = named(need.subjects);
  if (standing === "incidental")
    return `It works today, because other needs put ${name} in a later round than ${provider.name}. A change to those, or a selector, ends that.`;
  if (need.kind === "capability")
    return `The chart asks the cluster for the kind. If ${name} goes first, ${names} ${pick("is", "are")} left out without a word.`;
  if (need.kind === "object" && standing === "unordered")
    return `helmfile waits for ${names}, which cannot start until ${provider.name} is written. With --concurrency 1, that can be never.`;
  if (effect === "none")
    return `The cluster may have it already. On a new one, ${name} can go first, and then fails.`;
  if (standing === "reversed")
    return `${provider.name} is held back until ${name} is through, and ${name} cannot get through without it.`;
  const race =
    standing === "early"
      ? `${tool} does not wait for the pods of ${provider.name}`
      : `${tool} starts both at once`;
  return `${race}. On a new cluster ${name} fails on ${names}${effect === "retries" ? ", and is tried again until it passes" : ""}.`;
}

async function unmetNeeds(rollout: Rollout): Promise<StackProblem[]> {
  const pairs = groupBy(
    weigh(rollout).filter(isFaulty),
    ({ need, provider }) => `${need.consumer.name} after ${provider.name}`,
  );
  const problems: StackProblem[] = [];
  let replays = 0;
  for (const [key, all] of pairs) {
    const [first] = ["fails", "retries", "none"].flatMap((effect) =>
      all.filter((each) => effectOf(each) === effect),
    );
    if (!first) continue;
    const { need, provider, standing } = first;
    const effect = effectOf(first);
    const fault =
      standing === "reversed"
        ? "which goes after it"
        : standing === "early"
          ? "and does not wait for its pods"
          : "and nothing orders the two";
    problems.push({
      rule: releaseOrder.name,
      // Skipping the dry run for a child's kind is Argo CD's own remedy.
      severity:
        effect === "fails"
          ? "error"
          : effect === "retries" && provider.part.parent === need.consumer.part.id
            ? "note"
            : "warning",
      key,
      message: `${need.consumer.name} needs ${listed(all.map((each) => needed(each.need)))} from ${provider.name}, ${fault}`,
      why: whyOf(first, effect),
      advice:
        standing === "early"
          ? `Make ${toolOf(provider.part)} wait for ${provider.name}.`
          : howToOrder(need, provider),
      member: need.consumer,
      other: provider,
      subjects: all.flatMap((each) => each.need.subjects),
      needs: all.map((each) => each.need),
      at: need.consumer.part.at,
      effect,
      says: effect === "fails" && replays++ < MOST_REPLAYS ? await errorWithout(first) : undefined,
    });
  }
  return problems;
}

/** Flux waits for it for ever, and helmfile refuses to start. Flux's may be outside the folder that was read. */
function unknownDependencies({ members, stack }: Rollout): StackProblem[] {
  const ids = new Set(members.map(({ part }) => part.id));
  const mayBeUnread = [...stack.unread, ...stack.parts.flatMap(({ unread }) => unread)].some(
    ({ maySupply }) => maySupply === "objects",
  );
  return members
    .filter(({ part }) => !part.inactive && !mayBeUnread)
    .flatMap((member) =>
      member.part.after
        .filter(({ id }) => !ids.has(id))
        .map(({ name, at }): StackProblem => {
          const fails = member.part.options.kind === "helmfile";
          return {
            rule: releaseOrder.name,
            severity: fails ? "error" : "warning",
            key: `${member.name} after unknown ${name}`,
            message: `${member.name} is to go after ${name}, which the stack does not have`,
            why: fails
              ? "helmfile refuses needs that name no release."
              : "Flux does not start it until that exists and is ready.",
            advice: "Correct the name or its namespace, or remove it.",
            member,
            subjects: [],
            needs: [],
            at,
            effect: fails ? "fails" : "none",
          };
        }),
    );
}

export const releaseOrder: StackRule = {
  name: "release-order",
  manual: {
    summary: "A release needs something from another, and nothing orders the two.",
    explanation:
      "The need is a kind, a namespace, a .Capabilities test, or a Secret that a pod waits for. It is an error where the tool gives up, as helmfile does, or where the declared order is the wrong way round. It is a warning where Argo CD or Flux gets through by trying again.",
    example: {
      "helmfile.yaml": "releases:\n  - { name: shop, chart: ./shop }\n  - { name: lamps, chart: ./lamps }\n",
      "lamps/crds/lamp.yaml": lampCrd(),
      "shop/templates/lamp.yaml": lamp(),
    },
    flags: "--stack helmfile.yaml",
  },
  find: async (rollout) => [...unknownDependencies(rollout), ...(await unmetNeeds(rollout))],
};
