import { InputError } from "../../errors/input.ts";
import { releaseKey } from "../../release/ownership.ts";
import type { Trace } from "../../trace/trace.ts";
import type { Deployer } from "../deployer.ts";
import { preamble, helmLine } from "./command-line.ts";
import { install } from "./install.ts";
import { HelmRun } from "./run.ts";
import { uninstall } from "./uninstall.ts";
import { upgrade } from "./upgrade.ts";
import { OPERATION_TRAITS } from "./versions.ts";
export const helmDeployer: Deployer = {
  deploy: (cluster, deployment, render) =>
    runHelm(new HelmRun(cluster, deployment, OPERATION_TRAITS[deployment.helm], render)),
  preamble,
  commands: (deployment, attach) => [helmLine(deployment, attach)],
};

/** Acts out one Helm command. */
export async function runHelm(run: HelmRun): Promise<Trace> {
  const { deployment } = run;
  if (deployment.operation === "install") return install(run);
  const release = run.before.releases.get(releaseKey(deployment));
  if (!release)
    throw new InputError(`There is no release ${releaseKey(deployment)} to ${deployment.operation}.`);
  return deployment.operation === "upgrade" ? upgrade(run, release) : uninstall(run, release);
}
