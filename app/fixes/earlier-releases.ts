import { deploy } from "../deployer/all.ts";
import { crdsAmong, type ChartObject } from "../deployment/objects.ts";
import { isCrd } from "../kube/objects.ts";
import { RESOURCE_POLICY } from "../release/ownership.ts";
import type { Trace } from "../trace/trace.ts";
import type { Situation } from "./fixer.ts";
import type { Trial } from "./trial.ts";
import { join } from "shlex";

const MOST_NAMES = 3;

const templated = ({ objects }: Trace): ChartObject[] =>
  crdsAmong(objects).filter(({ delivery }) => delivery === "template");

/**
 * A fix for one install also reaches whoever runs the chart as it was. This plans their upgrade to the fixed
 * chart, and says how to protect the CRDs that it would delete.
 */
export async function cautionForEarlierReleases(
  { trace, deployment }: Situation,
  trial: Trial,
): Promise<string | undefined> {
  const { deployment: fixed } = trial.procedure;
  const staying = new Set(templated(trial.outcome.trace).map(({ label }) => label));
  const moves = templated(trace).some(({ label }) => !staying.has(label));
  if (
    !moves ||
    fixed.source === trace.source ||
    deployment.operation === "uninstall" ||
    deployment.flags.dryRun
  )
    return undefined;

  const upgrade = await deploy(trace.intended, { ...fixed, operation: "upgrade" });
  const deleted = trace.intended.server
    .all()
    .filter(({ ref, object }) => isCrd(object) && !upgrade.intended.server.get(ref));
  if (deleted.length === 0) return undefined;
  const names = deleted.length > MOST_NAMES ? "NAME…" : join(deleted.map(({ ref }) => ref.name));
  const crds =
    deleted.length > 1
      ? `these ${deleted.length} CRDs and every object of their kinds`
      : "the CRD and every object of its kind";
  return `If the unfixed chart is already installed, upgrading to this one deletes ${crds}. To prevent that, first run: kubectl annotate crd ${names} ${RESOURCE_POLICY}=keep`;
}
