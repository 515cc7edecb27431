import { at } from "../../json/value.ts";
import type { Cluster } from "../cluster/cluster.ts";
import { productsOf } from "./products.ts";

/** The least time that is taken to lie between two deployments of a release. */
const SECONDS_BETWEEN = 3600;

/** Removes the Jobs that have run, and whose `ttlSecondsAfterFinished` is over by the next deployment. One in a dump is still there. */
export function expireJobs(cluster: Cluster): void {
  for (const job of cluster.store.ofKind("batch", "Job")) {
    const seconds = at(job.object, "spec", "ttlSecondsAfterFinished");
    if (job.dumped || !cluster.pods.hasStarted(job) || at(job.object, "spec", "suspend") === true) continue;
    if (typeof seconds !== "number" || seconds > SECONDS_BETWEEN) continue;
    cluster.pods.jobs = [
      ...cluster.pods.jobs,
      { job: job.ref, applied: [], made: productsOf(job), waits: false },
    ];
    cluster.remove(job);
  }
}
