import { problemId } from "../rules/all.ts";
import type { Problem } from "../rules/rule.ts";
import type { Situation } from "./fixer.ts";
import { findRemedies, fixGroups, type Remedy } from "./remedies.ts";

interface Step {
  problem: Problem;
  remedy: Remedy;
}

/** One remedy after another, each for the situation that the last one left, until nothing fixable remains. */
export async function* remedyAll(start: Situation, signal?: AbortSignal): AsyncIterable<Step> {
  // A problem that comes back is left alone, or two fixes could undo each other for ever.
  const cleared = new Set<string>();
  const stuck = new Set<string>();
  let situation = start;
  let retry = false;
  for (;;) {
    const step = await nextStep(situation, new Set([...cleared, ...stuck]), stuck, signal);
    if (step) {
      step.remedy.clears.forEach((id) => cleared.add(id));
      situation = step.remedy.trial.outcome;
      retry = stuck.size > 0;
      yield step;
    } else if (retry) {
      // What had no fix may have one now that other problems are out of its way.
      stuck.clear();
      retry = false;
    } else return;
  }
}

async function nextStep(
  situation: Situation,
  passedOver: Set<string>,
  stuck: Set<string>,
  signal?: AbortSignal,
): Promise<Step | undefined> {
  const open = situation.problems.filter(
    (problem) => problem.severity !== "note" && !passedOver.has(problemId(problem)),
  );
  const errorsFirst = open.toSorted(
    (a, b) => Number(b.severity === "error") - Number(a.severity === "error"),
  );
  for (const group of fixGroups(errorsFirst)) {
    const [remedy] = await findRemedies(group, situation, signal);
    const problem = group.find((each) => remedy?.clears.has(problemId(each)));
    // A warning is not worth a last resort.
    if (remedy && problem && !remedy.doubt && (problem.severity === "error" || !remedy.lastResort))
      return { problem, remedy };
    group.forEach((each) => stuck.add(problemId(each)));
  }
  return undefined;
}
