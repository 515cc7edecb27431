import { callWorker } from "../../worker/client.ts";
import { deferred } from "../controls/deferred.tsx";
import { HEALTHY } from "../examples/examples.ts";
import { useStore } from "../store/store.ts";

export const Workspace = deferred(async () => (await import("./workspace.tsx")).Workspace);

async function warmWorker(): Promise<void> {
  const { exampleUpload } = await import("../examples/example-work.ts");
  await callWorker((service) => service.warmUp(exampleUpload(HEALTHY.chart)));
}

/** Gets ready for a chart while the user looks for one. Whatever fails here is reported when it is needed. */
export async function preloadWorkspace(): Promise<void> {
  const { report, busy } = useStore.getState();
  await Promise.allSettled([Workspace.preload(), !report && !busy && warmWorker()]);
}
