import type { Rollout } from "../../rollout/types.ts";
import type { StackProblem, StackRule } from "./problem.ts";
import { releaseCycle } from "./release-cycle.ts";
import { releaseOrder } from "./release-order.ts";
import { sharedCrds } from "./shared-crds.ts";
import { unreadyWebhooks } from "./webhooks.ts";

/** The rules that only a stack can break. */
export const STACK_RULES: readonly StackRule[] = [releaseCycle, releaseOrder];

/** What lies between the parts. What is wrong within one is for `findProblems`, on its trace. */
export async function findStackProblems(rollout: Rollout): Promise<StackProblem[]> {
  const found: StackProblem[] = [];
  // Loose charts declare no order that could be wrong.
  const ofOrder = rollout.stack.tool === "charts" ? [] : [releaseOrder.find, unreadyWebhooks];
  for (const find of [releaseCycle.find, ...ofOrder, sharedCrds]) found.push(...(await find(rollout)));
  return found;
}
