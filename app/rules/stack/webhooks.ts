// `webhook-not-ready` between parts.
import { waitsForPods } from "../../rollout/schedule.ts";
import type { Member, Rollout } from "../../rollout/types.ts";
import { named } from "../evidence/phrases.ts";
import { webhookNotReady } from "../webhook-not-ready.ts";
import { needed, toolOf } from "./phrases.ts";
import type { StackProblem } from "./problem.ts";
import { errorWithout, triesAgain, weigh, type Weighed } from "./standing.ts";

/** Whether something slow lies between the two, in which the provider's pods are likely to start. */
function hasRespite({ need, provider }: Weighed, { schedule: { rounds } }: Rollout): boolean {
  const runsHookJob = provider.objects.some(
    ({ ref, hook }) => ref.kind === "Job" && hook?.events.includes("post-install"),
  );
  const [from = 0, to = 0] = [rounds.get(provider), rounds.get(need.consumer)];
  const waits = ([other, round]: [Member, number]): boolean =>
    round >= from && round < to && waitsForPods(other.part) && other !== need.consumer;
  return runsHookJob || [...rounds].some(waits);
}

export async function unreadyWebhooks(rollout: Rollout): Promise<StackProblem[]> {
  const weighed = weigh(rollout);
  const pairOf = ({ need, provider }: Weighed): string => `${need.consumer.name} after ${provider.name}`;
  const bound = new Set(weighed.filter(({ need }) => need.kind === "kind").map(pairOf));
  const problems: StackProblem[] = [];
  for (const each of weighed) {
    const { need, provider, standing } = each;
    if (need.kind !== "webhook" || need.isSpare) continue;
    // A race for the kind as well is `release-order`'s. One that its tool retries by itself is not worth a word.
    const races = standing === "unordered" && !bound.has(pairOf(each)) && !triesAgain(need);
    const says = standing === "early" ? await errorWithout(each) : undefined;
    if (!races && !says) continue;
    const effect = races || hasRespite(each, rollout) ? "none" : triesAgain(need) ? "retries" : "fails";
    const tool = toolOf(provider.part);
    problems.push({
      rule: webhookNotReady.name,
      severity: effect === "fails" ? "error" : "warning",
      key: pairOf(each),
      message: `${named(need.subjects).names} of ${need.consumer.name} must pass ${needed(need)} of ${provider.name}, whose pod ${effect === "none" ? "may not be" : "is not"} up yet`,
      why: `${races ? `${tool} starts both at once` : `${tool} goes on as soon as the objects of ${provider.name} are written`}. The webhook takes effect at once, and refuses every request until its pod is ready.`,
      advice: `Make ${tool} wait for the pods of ${provider.name}${races ? `, and put ${need.consumer.name} after it` : ""}.`,
      assumes: "that a pod takes longer to start than the next release takes to be written",
      member: need.consumer,
      other: provider,
      subjects: need.subjects,
      needs: [need],
      at: provider.part.at,
      effect,
      says,
    });
  }
  return problems;
}
