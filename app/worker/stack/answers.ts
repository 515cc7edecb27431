// What the service answers where the job is a stack.
import { type ObjectDetail, describeObject } from "../../analysis/detail.ts";
import type { StackDiagnosis } from "../../analysis/stack.ts";
import type { OpenPart, Redaction, SharedReport } from "../../report/shared.ts";
import type { Finding, Report } from "../../report/types.ts";
import { inFolder } from "../../repository/repository.ts";
import type { PartExamination } from "../../reporting/stack-outcome.ts";
import { savedText } from "../../text/encoding.ts";
import { type AppliedFixes, choiceTitle } from "../job.ts";
import { type SentStackJob, runStack } from "./run-stack.ts";

/** Many repositories have a `helmfile.yaml`, so the page goes by the name of what was dropped. */
function named(report: Report, { stack: { name, choice } }: SentStackJob): Report {
  return { ...report, chart: { ...report.chart, name, version: choiceTitle(choice) } };
}

export async function diagnose(job: SentStackJob): Promise<{ report: Report; fixes: AppliedFixes }> {
  const { diagnosis, standing, applied, lapsed } = await runStack(job);
  const fixes = { applied: applied.map(({ title }) => title), lapsed };
  return {
    report: named(diagnosis.report, job),
    fixes: diagnosis === standing ? fixes : { ...fixes, standing: standing.report.outcome },
  };
}

async function withFixes(diagnosis: StackDiagnosis, signal?: AbortSignal): Promise<Report> {
  if (diagnosis.report.findings.length === 0) return diagnosis.report;
  return (await import("../../repair/stack.ts")).withStackFixes(diagnosis, signal);
}

export async function complete(job: SentStackJob, signal: AbortSignal): Promise<Report> {
  return named(await withFixes((await runStack(job)).diagnosis, signal), job);
}

/** Whoever gets a report has the repository without the sender's fixes, so that is what it is about. */
export async function redact(job: SentStackJob, draft: SharedReport): Promise<Redaction> {
  const { diagnosis, standing, applied } = await runStack(job);
  if (diagnosis === standing) return redactAsGiven(job, draft);
  const { outcome, findings } = diagnosis.report;
  const remaining = findings.map(({ id, rule, severity, message }) => ({ id, rule, severity, message }));
  const fixed = { fixes: applied, outcome, findings: remaining, diff: "", commands: [] };
  return redactAsGiven(job, { ...draft, report: { ...(await withFixes(standing)), withFixes: fixed } });
}

export async function redactFindings(job: SentStackJob, findings: Finding[]): Promise<Finding[]> {
  const report = { ...(await runStack(job)).standing.report, findings };
  return (await redactAsGiven(job, { report, review: {}, omitted: [] })).shared.report.findings;
}

async function redactAsGiven(job: SentStackJob, draft: SharedReport): Promise<Redaction> {
  const { redactStack } = await import("../../redact/stack.ts");
  const shared = redactStack(draft, (await runStack(job)).standing.rollout);
  const index = draft.report.findings.findIndex(({ id }) => id === draft.selection?.id);
  const id = shared.report.findings[index]?.id;
  const selection = id === undefined ? undefined : ({ kind: "finding", id } as const);
  const part = shared.report.stack?.parts.some(({ name }) => name === draft.part?.name)
    ? draft.part
    : undefined;
  return { shared: { ...shared, part, report: named(shared.report, job), selection }, offered: [] };
}

async function examined(job: SentStackJob, part: OpenPart): Promise<PartExamination | undefined> {
  const { parts } = (await runStack(job)).diagnosis;
  return parts.filter(({ member }) => member.name === part.name)[part.chart];
}

export async function describe(
  job: SentStackJob,
  objectId: string,
  part: OpenPart,
): Promise<ObjectDetail | undefined> {
  const found = await examined(job, part);
  return found && describeObject(found, objectId);
}

export async function readChartFile(
  job: SentStackJob,
  path: string,
  part: OpenPart,
): Promise<string | undefined> {
  const bytes = (await examined(job, part))?.trace.deployment.source.files.get(path);
  return bytes && savedText(bytes);
}

/** With the user's edits, and without the fixes. */
export async function readRepositoryFile(job: SentStackJob, path: string): Promise<string | undefined> {
  const bytes = (await runStack(job)).standing.scenario.supply.repository.read(path);
  return bytes && savedText(bytes);
}

/** By part: the files that give it its values, the last first, and the one that declares it. */
export async function filesByPart(job: SentStackJob): Promise<[part: string, files: string[]][]> {
  const { rollout, scenario } = (await runStack(job)).standing;
  return rollout.members.map(({ name, part }) => {
    const values = part.charts.flatMap((release) =>
      release.values.flatMap((each) =>
        "source" in each && each.source.kind === "file" ? [each.at.file, each.source.name] : each.at.file,
      ),
    );
    const defaults = part.charts.flatMap(({ chart }) =>
      chart.kind === "local" ? inFolder(chart.path, "values.yaml") : [],
    );
    const paths = new Set([...values.toReversed(), part.at.file, ...defaults]);
    return [name, [...paths].filter((path) => scenario.supply.repository.read(path))];
  });
}

/** The user's edits and the applied fixes, for `git apply`. */
export async function patch(job: SentStackJob): Promise<string> {
  return (await runStack(job)).patch;
}
