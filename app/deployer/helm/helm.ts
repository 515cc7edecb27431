import type { Trace } from "../../trace/trace.ts";
import type { Deployer } from "../deployer.ts";
import { preamble, helmLine } from "./command-line.ts";
import { install } from "./install.ts";
import { asHistoryDecides } from "./release-state.ts";
import { rollback } from "./rollback.ts";
import { HelmRun } from "./run.ts";
import { uninstall } from "./uninstall.ts";
import { upgrade } from "./upgrade.ts";
import { OPERATION_TRAITS } from "./versions.ts";
export const helmDeployer: Deployer = {
  deploy: (cluster, deployment, render) =>
    runHelm(
      new HelmRun(cluster, asHistoryDecides(cluster, deployment), OPERATION_TRAITS[deployment.helm], render),
    ),
  preamble,
  commands: (deployment, attach) => [helmLine(deployment, attach)],
};

/** Acts out one Helm command. */
export function runHelm(run: HelmRun): Promise<Trace> {
  return { install, upgrade, rollback, uninstall }[run.deployment.operation](run);
}
