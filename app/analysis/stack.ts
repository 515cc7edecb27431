// The entry point for a stack of releases.
import type { ChartObject } from "../deployment/objects.ts";
import { pause } from "../errors/cancel.ts";
import type { Report } from "../report/types.ts";
import type { PartExamination } from "../reporting/stack-outcome.ts";
import { writeStackReport } from "../reporting/stack.ts";
import { STAND_IN } from "../repository/stand-ins.ts";
import { rollOut } from "../rollout/rollout.ts";
import type { Member, Rollout, StackScenario } from "../rollout/types.ts";
import { findProblems, RULES } from "../rules/all.ts";
import type { Problem } from "../rules/rule.ts";
import { findStackProblems } from "../rules/stack/all.ts";
import type { StackProblem } from "../rules/stack/problem.ts";
import type { Trace } from "../trace/trace.ts";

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

/** What a stand-in, or a value or patch that was not read, may have caused is not checked, and no error. */
function withoutDoubts(member: Member, trace: Trace, problems: Problem[]): PartExamination {
  const isDoubtful = ({ rule, severity, subjects, failures = [] }: Problem): boolean => {
    if (severity === "note") return false;
    if (failures.some(({ message }) => message.includes(STAND_IN))) return true;
    if (!RULES.some(({ name, followsFromValues }) => name === rule && followsFromValues)) return false;
    const holdsStandIn = ({ object }: ChartObject): boolean => JSON.stringify(object).includes(STAND_IN);
    return member.unread.length > 0 || (member.part.standIns.length > 0 && subjects.every(holdsStandIn));
  };
  const doubts = problems.filter(isDoubtful);
  if (doubts.length === 0) return { member, trace, problems };
  const excused = new Set(doubts.flatMap(({ failures = [] }) => failures));
  const failures = trace.failures.filter((failure) => !excused.has(failure));
  const unchecked = doubts.map(({ subjects: [subject], message }) => ({
    what: subject?.label ?? "the chart's values",
    why: `It depends on values that were not read. Without them: ${message}.`,
  }));
  return {
    member,
    trace: {
      ...trace,
      failures,
      message: failures[0]?.message ?? "",
      unchecked: [...trace.unchecked, ...unchecked],
    },
    problems: problems.filter((problem) => !doubts.includes(problem)),
  };
}
