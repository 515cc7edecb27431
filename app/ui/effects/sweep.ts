import { proxy } from "comlink";
import type { Sweep as Swept } from "../../explore/explore.ts";
import { askAbout, callWorker, Cancelled } from "../../worker/client.ts";
import { messageOf } from "../../worker/failure.ts";
import type { Job } from "../../worker/job.ts";
import { useStore } from "../store/store.ts";
import { NO_SWEEP, type Sweep } from "../store/sweep-slice.ts";
import type { Work } from "../store/work.ts";

const { getState, setState } = useStore;

/** The run whose results the page wants. */
let wanted: { stopped: boolean } | undefined;

/** Starts and stops the worker's sweep as `sweep.status` says, and forgets one that the work has outdated. */
export function followSweep(): void {
  useStore.subscribe(({ sweep, work, job, busy, live }, before) => {
    if (live && sweep !== NO_SWEEP && outdates(work, before.work)) return setState({ sweep: NO_SWEEP });
    if (wanted && !wanted.stopped && sweep.status !== "running") stop(wanted);
    if (sweep.status === "idle" || !live) wanted = undefined;
    if (sweep.status === "running" && job && !busy && (!wanted || wanted.stopped))
      void run(job, sweep.exploration !== undefined);
  });
}

function outdates(work: Work, before: Work): boolean {
  return (Object.keys(work) as (keyof Work)[]).some((key) => key !== "trial" && work[key] !== before[key]);
}

function stop(sweep: { stopped: boolean }): void {
  sweep.stopped = true;
  // A worker that has ended has no sweep to stop.
  callWorker((service) => service.stopSweep()).catch(() => undefined);
}

async function run(job: Job, goOn: boolean): Promise<void> {
  const mine = (wanted = { stopped: false });
  function update(change: Partial<Sweep>): void {
    if (wanted === mine) setState({ sweep: { ...getState().sweep, ...change } });
  }
  try {
    const onProgress = proxy((done: number, total: number, soFar: Swept) => {
      if (!mine.stopped) update({ done, total, ...soFar });
    });
    const swept = await askAbout(job, (service, sent) => service.sweep(sent, goOn, onProgress));
    update({ ...swept, status: mine.stopped ? "cancelled" : "done" });
  } catch (error) {
    if (!mine.stopped && !(error instanceof Cancelled)) setState({ alert: messageOf(error) });
    update({ status: "cancelled" });
  }
}
