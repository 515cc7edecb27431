// What a repository cannot settle is not checked, and no error.
import type { ChartObject } from "../deployment/objects.ts";
import { at, listAt, textAt } from "../json/value.ts";
import type { PartExamination } from "../reporting/stack-outcome.ts";
import { STAND_IN } from "../repository/stand-ins.ts";
import type { Member } from "../rollout/types.ts";
import { RULES } from "../rules/all.ts";
import type { Problem } from "../rules/rule.ts";
import type { Failure, Trace } from "../trace/trace.ts";

/** An autoscaler that is written for the feature gate, and is refused for nothing else. */
function scalesToZero({ cause }: Failure): boolean {
  if (cause.kind !== "refused" || at(cause.subject.object, "spec", "minReplicas") !== 0) return false;
  const metrics = listAt(cause.subject.object, "spec", "metrics");
  return (
    cause.refusal.fields.length === 1 &&
    metrics.some((metric) => ["Object", "External"].includes(textAt(metric, "type")))
  );
}

function doubtAbout(
  { part, unread }: Member,
  { rule, severity, subjects, failures = [], message }: Problem,
): string | undefined {
  if (severity === "note") return undefined;
  if (failures.length > 0 && failures.every(scalesToZero))
    return "A minReplicas of 0 needs the feature gate HPAScaleToZero, which is off by default.";
  const holdsStandIn = ({ object }: ChartObject): boolean => JSON.stringify(object).includes(STAND_IN);
  const mayFollow =
    RULES.some(({ name, followsFromValues }) => name === rule && followsFromValues) &&
    (unread.length > 0 || (part.standIns.length > 0 && subjects.every(holdsStandIn)));
  const follows = mayFollow || failures.some((failure) => failure.message.includes(STAND_IN));
  return follows ? `It depends on values that were not read. Without them: ${message}.` : undefined;
}

export function withoutDoubts(member: Member, trace: Trace, problems: Problem[]): PartExamination {
  const doubts = new Map(
    problems.flatMap((problem) =>
      [doubtAbout(member, problem) ?? []].flat().map((why) => [problem, why] as const),
    ),
  );
  if (doubts.size === 0) return { member, trace, problems };
  const excused = new Set([...doubts.keys()].flatMap(({ failures = [] }) => failures));
  const failures = trace.failures.filter((failure) => !excused.has(failure));
  const unchecked = [...doubts].map(([{ subjects }, why]) => ({
    what: subjects[0]?.label ?? "the chart's values",
    why,
  }));
  return {
    member,
    trace: {
      ...trace,
      failures,
      message: failures[0]?.message ?? "",
      unchecked: [...trace.unchecked, ...unchecked],
    },
    problems: problems.filter((problem) => !doubts.has(problem)),
  };
}
