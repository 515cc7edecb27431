// The findings of a stack, with their places in the repository.
import type { SourceLocation } from "../helm/types.ts";
import type { Finding } from "../report/types.ts";
import type { Place } from "../repository/place.ts";
import { inFolder } from "../repository/repository.ts";
import type { Member } from "../rollout/types.ts";
import { problemId } from "../rules/all.ts";
import type { StackProblem } from "../rules/stack/problem.ts";
import type { ChartRelease } from "../stack/types.ts";
import { clause } from "./outcome.ts";

export function locationOf({ file, line }: Place): SourceLocation {
  return { file, line };
}

export function writeStackFinding(problem: StackProblem): Finding {
  const { rule, severity, message, why, advice, details, diff, assumes, says, member, other, subjects, at } =
    problem;
  return {
    id: problemId(problem),
    rule,
    severity,
    message,
    why,
    advice,
    helmSays: says,
    objects: [...new Set(subjects.map(({ label }) => label))],
    objectIds: [],
    parts: other ? [member.name, other.name] : [member.name],
    source: locationOf(at),
    details,
    diff,
    assumes,
    fixes: [],
  };
}

/** A finding of one part's own report. A line of a chart that is not in the repository gives way to the line that names the chart. */
export function liftFinding(
  finding: Finding,
  { name, part }: Member,
  release: ChartRelease | undefined,
): Finding {
  const { source, excerpt } = finding;
  const folder =
    release?.chart.kind === "local" && !release.chart.path.endsWith(".tgz") ? release.chart.path : undefined;
  const isManifest = part.manifests.some(({ at }) => at.file === source?.file);
  const inRepository =
    source &&
    (isManifest
      ? source
      : folder === undefined
        ? undefined
        : { ...source, file: inFolder(folder, source.file) });
  return {
    ...finding,
    id: `${name} ${finding.id}`,
    message: `In ${name}, ${clause(finding)}`,
    objectIds: [],
    parts: [name],
    source: inRepository ?? locationOf(release?.at ?? part.at),
    excerpt: inRepository && excerpt,
  };
}
