import { pastMinutes } from "../../report/decisions.ts";
import type { Redaction, ShareChoices, SharedReport } from "../../report/shared.ts";
import type { Report, Review } from "../../report/types.ts";
import { askAbout } from "../../worker/client.ts";
import type { Job } from "../../worker/job.ts";
import type { State } from "./state.ts";

/** What is on screen, as it would travel. A live one must go through `redactor` first. */
export function draftOf(report: Report, state: State): SharedReport {
  const { shared, view, selection, part } = state;
  const draft = shared ?? { report: withSweep(report, state), omitted: [] };
  return { ...draft, review: reviewOf(draft.report, state.review), view, selection, part };
}

/** A finding that the report no longer has goes by its redacted copy alone, even for its id. */
function reviewOf({ findings }: Report, review: Review): Review {
  const travelling: Review = {};
  for (const { id } of findings) if (review[id]) travelling[id] = { ...review[id], finding: undefined };
  for (const minute of pastMinutes(findings, review))
    travelling[freeId(minute.finding.id, travelling)] = minute;
  return travelling;
}

/** Redaction can give two findings one id. */
function freeId(id: string, review: Review): string {
  return Object.hasOwn(review, id) ? freeId(`${id}'`, review) : id;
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
  return async (draft, choices) => {
    const redaction = await askAbout(job, (service, sent) => service.redact(sent, draft, choices));
    // It keeps only the decisions on findings that it has seen. The others were redacted when they were made.
    const review = { ...redaction.shared.review };
    const kept = new Set(Object.values(review).map(({ finding }) => finding?.id));
    for (const [id, entry] of Object.entries(draft.review))
      if (entry.finding && !kept.has(entry.finding.id)) review[freeId(id, review)] = entry;
    return { ...redaction, shared: { ...redaction.shared, review } };
  };
}
