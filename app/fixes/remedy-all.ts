import { problemId } from "../rules/all.ts";
import type { Problem } from "../rules/rule.ts";
import type { Situation } from "./fixer.ts";
import { findRemedies, fixGroups, type Remedy } from "./remedies.ts";

interface Step {
  problem: Problem;
  remedy: Remedy;
}

/** One remedy after another, each for the situation that the last one left, until nothing fixable remains. */
export async function remedyAll(start: Situation, signal?: AbortSignal): Promise<Step[]> {
  const errorsAfter = (steps: Step[]): Problem[] =>
    (steps.at(-1)?.remedy.trial.outcome ?? start).problems.filter(({ severity }) => severity === "error");
  const steps = await inOrder(start, new Set(), signal);
  const left = errorsAfter(steps);
  if (steps.length === 0 || left.length === 0) return steps;

  // The best fix for one problem can take away the fix for another, so those that are left get to go first.
  const urgent = new Set(left.map(problemId));
  const first = await nextStep(
    start,
    start.problems.filter((problem) => urgent.has(problemId(problem))),
    new Set(),
    signal,
  );
  if (!first) return steps;
  const others = [first, ...(await inOrder(first.remedy.trial.outcome, first.remedy.clears, signal))];
  return errorsAfter(others).length < left.length ? others : steps;
}

async function inOrder(start: Situation, done: ReadonlySet<string>, signal?: AbortSignal): Promise<Step[]> {
  const steps: Step[] = [];
  // A problem that comes back is left alone, or two fixes could undo each other for ever.
  const cleared = new Set(done);
  const stuck = new Set<string>();
  let retry = false;
  for (;;) {
    const situation = steps.at(-1)?.remedy.trial.outcome ?? start;
    const open = situation.problems.filter(
      (problem) =>
        problem.severity !== "note" && !cleared.has(problemId(problem)) && !stuck.has(problemId(problem)),
    );
    const step = await nextStep(situation, open, stuck, signal);
    if (!step && !retry) return steps;
    // What had no fix may have one once other problems are out of its way.
    retry = !!step && stuck.size > 0;
    if (step) steps.push(step);
    else stuck.clear();
    step?.remedy.clears.forEach((id) => cleared.add(id));
  }
}

/** The best remedy for the first problem that has one. Those before it are added to `stuck`. */
async function nextStep(
  situation: Situation,
  problems: Problem[],
  stuck: Set<string>,
  signal?: AbortSignal,
): Promise<Step | undefined> {
  for (const group of fixGroups(problems)) {
    const [remedy] = await findRemedies(group, situation, signal);
    const problem = group.find((each) => remedy?.clears.has(problemId(each)));
    // A warning is not worth a last resort.
    if (remedy && problem && !remedy.doubt && (problem.severity === "error" || !remedy.lastResort))
      return { problem, remedy };
    group.forEach((each) => stuck.add(problemId(each)));
  }
  return undefined;
}
