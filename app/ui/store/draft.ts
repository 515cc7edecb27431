import type { Redaction, ShareChoices, SharedReport } from "../../report/shared.ts";
import type { Report } from "../../report/types.ts";
import { askAbout } from "../../worker/client.ts";
import type { Job } from "../../worker/job.ts";
import type { State } from "./state.ts";

/** What is on screen, as it would travel. A live one must go through `redactor` first. */
export function draftOf(report: Report, state: State): SharedReport {
  const { shared, review, view, selection } = state;
  if (shared) return { ...shared, review, view, selection };
  return { report: withSweep(report, state), review, view, selection, omitted: [] };
}

function withSweep(report: Report, { sweep, work }: State): Report {
  // A sweep speaks of the values that it started from, not of one of its own results.
  if (!sweep.exploration || work.trial.length) return report;
  const known = new Set(report.findings.map(({ id }) => id));
  const findings = [...report.findings, ...sweep.findings.filter(({ id }) => !known.has(id))];
  return { ...report, findings, exploration: sweep.exploration };
}

/** Redaction needs the chart and its rendered objects, which only the worker has. */
export function redactor(job: Job): (draft: SharedReport, choices?: ShareChoices) => Promise<Redaction> {
  return (draft, choices) => askAbout(job, (service, sent) => service.redact(sent, draft, choices));
}
