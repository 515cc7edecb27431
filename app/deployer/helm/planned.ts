import type { ChartObject } from "../../deployment/objects.ts";
import { runsToEnd } from "../../kube/pods/products.ts";
import { releaseKey } from "../../release/ownership.ts";
import type { HelmRun } from "./run.ts";

/**
 * Tells the run what its pods may be waiting for. Of a release that is known only by its record,
 * the cluster files may not show what earlier hooks left or made, so that counts as coming from outside.
 */
export function plan(run: HelmRun, objects: readonly ChartObject[]): void {
  const previous = run.before.releases.get(releaseKey(run.deployment));
  const leftBehind = (previous && !previous.origin ? previous.hooks : []).filter(
    ({ hook, object }) =>
      hook?.events.some((event) => /-(install|upgrade)$/.test(event)) &&
      (runsToEnd(object) || !hook.deletePolicies.includes("hook-succeeded")),
  );
  const labels = new Set(leftBehind.map(({ label }) => label));
  const { operation } = run.deployment;
  const suffix = operation === "uninstall" ? "-delete" : `-${operation}`;
  run.planned = objects.filter(({ hook, label, object }) => {
    if (!hook) return true;
    // What a test holds, or a Job makes at another time, is not what these pods rely on.
    const counts = (event: string): boolean =>
      runsToEnd(object) ? event.endsWith(suffix) : !event.startsWith("test");
    return hook.events.some(counts) && !labels.has(label);
  });
}
