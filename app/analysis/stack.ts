// The entry point for a stack of releases.
import { pause } from "../errors/cancel.ts";
import type { Report } from "../report/types.ts";
import type { PartExamination } from "../reporting/stack-outcome.ts";
import { writeStackReport } from "../reporting/stack.ts";
import { rollOut } from "../rollout/rollout.ts";
import type { Rollout, StackScenario } from "../rollout/types.ts";
import { findProblems } from "../rules/all.ts";
import { findStackProblems } from "../rules/stack/all.ts";
import type { StackProblem } from "../rules/stack/problem.ts";
import { withoutDoubts } from "./stack-doubts.ts";

export interface StackDiagnosis {
  scenario: StackScenario;
  rollout: Rollout;
  /** What is wrong within each part, and between them. */
  parts: PartExamination[];
  problems: StackProblem[];
  /** Without fixes. */
  report: Report;
}

export async function diagnoseStack(scenario: StackScenario, signal?: AbortSignal): Promise<StackDiagnosis> {
  const rollout = await rollOut(scenario, signal);
  const parts: PartExamination[] = [];
  for (const member of [...rollout.removed, ...rollout.members])
    for (const trace of member.traces) {
      await pause(signal);
      parts.push(withoutDoubts(member, trace, await findProblems(trace)));
    }
  const problems = await findStackProblems(rollout);
  return { scenario, rollout, parts, problems, report: writeStackReport(scenario, rollout, parts, problems) };
}
