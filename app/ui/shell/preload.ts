import { callWorker } from "../../worker/client.ts";
import { deferred } from "../controls/deferred.tsx";
import { preloadAnalysis } from "../effects/analysis.ts";
import { preloadIntake } from "../intake/load.ts";
import { useStore } from "../store/store.ts";

export const Workspace = deferred(async () => (await import("./workspace.tsx")).Workspace);

/** The second and third are short, and each still makes the next drawing quicker. */
const REHEARSALS = 3;
/** The engine optimises only code that has run often. More rounds gain nothing. */
const ROUNDS = 5;

function isIdle(): boolean {
  const { report, busy, reading } = useStore.getState();
  return !report && !busy && !reading;
}

async function warmUp(): Promise<void> {
  const [report, { rehearse }] = await Promise.all([
    callWorker((service) => service.warmUp()),
    import("./rehearse.tsx"),
  ]);
  for (let turn = 0; turn < REHEARSALS && isIdle(); turn++) {
    rehearse(report);
    await new Promise((resolve) => setTimeout(resolve));
  }
  for (let round = 1; round < ROUNDS && isIdle(); round++)
    await callWorker((service) => service.warmUp(round));
}

/** Gets ready for a chart while the user looks for one. Whatever fails here is reported when it is needed. */
export async function preloadWorkspace(): Promise<void> {
  await Promise.allSettled([Workspace.preload(), preloadIntake(), preloadAnalysis(), isIdle() && warmUp()]);
}
