import { isCrd } from "../kube/objects.ts";
import { crdsAmong } from "../plan/objects.ts";
import { runHelm } from "../plan/operation.ts";
import { RESOURCE_POLICY } from "../plan/ownership.ts";
import type { ChartObject, Trace } from "../plan/trace.ts";
import { join } from "shlex";
import type { Situation } from "./fixer.ts";
import type { Trial } from "./trial.ts";

const MOST_NAMES = 3;

const templated = ({ objects }: Trace): ChartObject[] =>
  crdsAmong(objects).filter(({ delivery }) => delivery === "template");

/**
 * A fix for one install also reaches whoever runs the chart as it was. This plans their upgrade to the fixed
 * chart, and says how to protect the CRDs that it would delete.
 */
export async function cautionForEarlierReleases(
  { trace, scenario }: Situation,
  trial: Trial,
): Promise<string | undefined> {
  const { chart } = trial.procedure;
  const staying = new Set(templated(trial.outcome.trace).map(({ label }) => label));
  const moves = templated(trace).some(({ label }) => !staying.has(label));
  if (!moves || chart === trace.source || scenario.operation === "uninstall" || scenario.flags.dryRun)
    return undefined;

  const upgrade = await runHelm(trace.mended, chart, { ...trial.procedure.scenario, operation: "upgrade" });
  const deleted = trace.mended.server
    .all()
    .filter(({ ref, object }) => isCrd(object) && !upgrade.mended.server.get(ref));
  if (deleted.length === 0) return undefined;
  const names = deleted.length > MOST_NAMES ? "NAME…" : join(deleted.map(({ ref }) => ref.name));
  const crds =
    deleted.length > 1
      ? `these ${deleted.length} CRDs and every object of their kinds`
      : "the CRD and every object of its kind";
  return `Where the chart as it was is installed already, an upgrade to this one deletes ${crds}; there, first run: kubectl annotate crd ${names} ${RESOURCE_POLICY}=keep`;
}
