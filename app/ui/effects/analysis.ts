import { once } from "../../collections/once.ts";
import { InputError } from "../../errors/input.ts";
import type { Report } from "../../report/types.ts";
import { askAbout, Cancelled, closeInWorker } from "../../worker/client.ts";
import { messageOf } from "../../worker/failure.ts";
import { heldBy, type Job, repositoryName } from "../../worker/job.ts";
import type { Selection } from "../store/focus-slice.ts";
import { withFates } from "../store/review-slice.ts";
import { partIn, shownReport } from "../store/selected.ts";
import type { State } from "../store/state.ts";
import { useStore } from "../store/store.ts";
import { canRun, type Work } from "../store/work.ts";
import { placeFor, workspaceOf } from "../store/workspace-slice.ts";
import { cannotKeep, recallDecisions } from "./keep.ts";

/** The longest wait for a pause in the user's changes, before the rest of the report is made. */
const MOST_PAUSE_MS = 1500;

const { getState, setState } = useStore;
let lastJobId = 0;
let lastJob: Job | undefined;
let following = false;

/** Even for code that is loaded, `import()` waits for the next task, which a frame can come before. */
export const preloadAnalysis = once(() =>
  Promise.all([import("../store/scenario.ts"), import("../store/shared-work.ts")]),
);

/** Keeps the report in step with the work. Changes made during a run are taken together in the next. */
export function followWork(): void {
  useStore.subscribe(({ busy }) => {
    if (busy && !following) void catchUp();
  });
}

async function catchUp(): Promise<void> {
  following = true;
  // One drop makes several changes in a row, and only the last is worth a verdict.
  await Promise.resolve();
  while (getState().busy) {
    const { work } = getState();
    await analyse(work).catch((error: unknown) => turnDown(work, error));
  }
  following = false;
}

async function jobOf(work: Work): Promise<Job> {
  const [{ settingsOf }] = await preloadAnalysis();
  const { chart, builtFrom } = work.charts;
  const previous = work.picks.operation === "upgrade" ? work.charts.previous : undefined;
  if (!canRun(work))
    throw new InputError(
      "That needs a chart, or for a rollback or uninstall the cluster's files. Drop one first.",
    );
  const charts = { ...(chart && { chart }), ...(previous && { previous }), ...(builtFrom && { builtFrom }) };
  const stack = chart?.stack && {
    name: repositoryName(chart),
    choice: chart.stack.choice,
    earlier: previous?.stack?.choice,
    given: (work.givenCharts ?? []).map(({ held }) => held),
    edits: work.edits ?? [],
  };
  return { id: ++lastJobId, charts, settings: settingsOf(work), repairs: work.repairs, stack };
}

async function analyse(work: Work): Promise<void> {
  const started = performance.now();
  const { id } = getState().workspace;
  const job = await jobOf(work);
  const { report, fixes } = await askAbout(job, (service, sent) => service.diagnose(sent));
  const [, { differences }] = await preloadAnalysis();
  const before = getState();
  if (!before.busy || before.workspace.id !== id) return;
  const hasNewFix = before.job && job.repairs.length > before.job.repairs.length;
  setState({
    review: withFates(before.review, report.findings, (hasNewFix && before.report?.findings) || []),
    ...placeFor(report, fixes, work, before),
    report,
    fixes,
    job,
    settings: job.settings,
    goodWork: work,
    busy: before.work !== work,
    complete: false,
    selection: selectionIn(report, before),
    part: partIn(report, before.part) && before.part,
    shared: undefined,
    ...(before.shared && { notice: differences(before.shared, report.chart).join(" ") || undefined }),
  });
  const workspace = workspaceOf(getState());
  if (workspace.id !== id || !before.workspace.chartName) recallDecisions(workspace).catch(cannotKeep);
  closeUnused(lastJob, job);
  lastJob = job;
  // The worker cannot be interrupted within a step, and a slow chart has long steps.
  setTimeout(() => void complete(job), Math.min(MOST_PAUSE_MS, 5 * (performance.now() - started)));
}

async function complete(job: Job): Promise<void> {
  const isCurrent = (): boolean => getState().job === job && !getState().busy;
  if (!isCurrent()) return;
  try {
    const whole = await askAbout(job, (service, sent) => service.complete(sent));
    const { report } = getState();
    if (!whole || !report || !isCurrent()) return;
    // The graph's parts are the same, and keeping their identity spares it a redraw.
    const { charts, steps, objects, needs, stack } = report;
    setState({
      report: { ...whole, charts, steps, objects, needs, ...(stack && { stack }) },
      complete: true,
    });
  } catch (error) {
    // What the user cancelled was another input; this report is still wanted.
    if (error instanceof Cancelled) return complete(job);
    if (isCurrent())
      setState({
        complete: true,
        alert: `The verdict stands, but the rest of the report failed: ${messageOf(error)}`,
      });
  }
}

function turnDown(work: Work, error: unknown): void {
  const { work: latest, goodWork, shared, busy, report } = getState();
  const cancelled = error instanceof Cancelled;
  if (!busy || (latest !== work && !cancelled)) return;
  // With no report to go back to, the chart waits on the start page for the user to mend what stopped it.
  const kept = report || cancelled ? goodWork : work;
  setState({ work: kept, busy: false, live: !shared, alert: cancelled ? undefined : messageOf(error) });
  const { job, complete: isComplete } = getState();
  if (job && !isComplete) void complete(job);
}

/** The selection, while the report has it. Failing that the first problem, unless the user has closed it. */
function selectionIn(report: Report, { selection, sweep, part, report: old }: State): Selection | undefined {
  const first = report.findings.find(({ severity }) => severity !== "note");
  const fallback: Selection | undefined = first && { kind: "finding", id: first.id };
  if (!selection) return old?.findings.some(({ id }) => id === first?.id) ? undefined : fallback;
  const shown = shownReport(report, part);
  const ids = {
    finding: [...report.findings, ...sweep.findings].map(({ id }) => id),
    object: shown.objects.map(({ id }) => id),
    crd: shown.ledger.map(({ name }) => name),
  }[selection.kind];
  return ids.includes(selection.id) ? selection : fallback;
}

function closeUnused(old: Job | undefined, job: Job): void {
  const inUse = new Set(heldBy(job).map(({ id }) => id));
  for (const chart of old ? heldBy(old) : []) if (!inUse.has(chart.id)) closeInWorker(chart);
}
