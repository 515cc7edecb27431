// What the release's history allows, and which command it makes of `upgrade --install`.
import { NO_CHART } from "../../archive/no-chart.ts";
import type { Cluster } from "../../cluster/cluster.ts";
import type { Deployment } from "../../deployment/deployment.ts";
import { hasFlag } from "../../deployment/other-flags.ts";
import { releaseKey } from "../../release/ownership.ts";
import type { ReleaseObstacle } from "../../trace/trace.ts";
import { firstOnly } from "../client-errors.ts";
import type { StepName } from "../run.ts";
import type { HelmRun } from "./run.ts";

const HISTORY: StepName = { label: "History", role: "check", phase: "history" };

/** The deployment as it goes on this cluster. */
export function asHistoryDecides({ releases }: Cluster, deployment: Deployment): Deployment {
  const last = releases.get(releaseKey(deployment));
  let decided = deployment;
  if (last?.record) decided = { ...decided, earlier: { ...decided.earlier, recorded: true } };
  if (decided.operation === "rollback")
    return {
      ...decided,
      source: NO_CHART,
      values: [],
      revision: decided.revision || (last && last.revision - 1),
    };
  if (decided.operation === "uninstall" || !hasFlag(decided, "install")) return decided;
  if (last?.status === "uninstalled")
    return { ...decided, operation: "install", flags: { ...decided.flags, replace: true } };
  return { ...decided, operation: last ? "upgrade" : "install" };
}

/** The step shows in the trace only when it fails. */
export function refuseForHistory(run: HelmRun, obstacle: ReleaseObstacle, text: string): void {
  run.begin(HISTORY);
  run.checkpoint([{ cause: { kind: "release-state", obstacle }, text }], firstOnly);
}

export function checkNameIsFree(run: HelmRun): void {
  const { flags, operation } = run.deployment;
  if (!run.last || operation !== "install" || flags.dryRun) return;
  if (flags.replace && (run.last.status === "uninstalled" || run.last.status === "failed")) return;
  refuseForHistory(run, "in-use", run.traits.wording.nameInUse);
}
