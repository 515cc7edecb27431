import { callWorker } from "../../worker/client.ts";
import { deferred } from "../controls/deferred.tsx";
import { useStore } from "../store/store.ts";

export const Workspace = deferred(async () => (await import("./workspace.tsx")).Workspace);

function isIdle(): boolean {
  const { report, busy, reading } = useStore.getState();
  return !report && !busy && !reading;
}

/** Each is short, so that a chart that is dropped meanwhile hardly waits. */
const WARM_UP_ROUNDS = 3;

async function warmUp(): Promise<void> {
  const rehearsal = import("./rehearse.tsx");
  for (let round = 0; round < WARM_UP_ROUNDS && isIdle(); round++) {
    const warmed = callWorker((service) => service.warmUp(round));
    if (round === 0)
      void Promise.all([warmed, rehearsal]).then(([report, { rehearse }]) => isIdle() && rehearse(report));
    await warmed;
  }
}

/** Gets ready for a chart while the user looks for one. Whatever fails here is reported when it is needed. */
export async function preloadWorkspace(): Promise<void> {
  await Promise.allSettled([Workspace.preload(), isIdle() && warmUp()]);
}
