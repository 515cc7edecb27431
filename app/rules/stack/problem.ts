import type { ChartObject } from "../../deployment/objects.ts";
import type { Place } from "../../repository/place.ts";
import type { Member, PartNeed, Rollout } from "../../rollout/types.ts";
import type { Problem, Rule } from "../rule.ts";

/** A problem between the parts of a stack. */
export interface StackProblem extends Pick<
  Problem,
  "rule" | "severity" | "key" | "message" | "why" | "advice" | "details" | "diff" | "assumes"
> {
  /** The part that suffers, and the one at the other end. */
  member: Member;
  other?: Member;
  subjects: ChartObject[];
  needs: PartNeed[];
  at: Place;
  /** On the cluster of the scenario. `retries`: it fails at first, and its tool gets past that. */
  effect: "fails" | "retries" | "none";
  /** What its deployer prints, where it fails. */
  says?: string;
}

export interface StackRule extends Pick<Rule, "name" | "manual" | "aboutData"> {
  find: (rollout: Rollout) => StackProblem[] | Promise<StackProblem[]>;
}
