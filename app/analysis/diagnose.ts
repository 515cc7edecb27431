import type { Cluster } from "../cluster/cluster.ts";
import { deploy } from "../deployer/all.ts";
import { checkNamespace, checkReleaseName } from "../deployment/names.ts";
import type { Situation } from "../fixes/fixer.ts";
import type { Report } from "../report/types.ts";
import { writeReport } from "../reporting/report.ts";
import { findProblems } from "../rules/all.ts";
import { type Scenario, clusterBeforeLast, lastDeployment } from "../sequence/scenario.ts";
import { refuseManifestsAsValues } from "./manifest-as-values.ts";

/** Gives the cluster as it is just before a scenario's last deployment. */
type Prepare = (scenario: Scenario) => Promise<Cluster>;

/** The trace of a scenario's last deployment, and its explanation. */
export interface Examination extends Situation {
  scenario: Scenario;
  prepare: Prepare;
}

export interface Diagnosis extends Examination {
  /** For the deployment's own Helm, and without fixes. */
  report: Report;
}

export async function examine(
  scenario: Scenario,
  prepare: Prepare = clusterBeforeLast,
): Promise<Examination> {
  const deployment = lastDeployment(scenario);
  checkReleaseName(deployment);
  checkNamespace(deployment);
  const trace = await deploy(await prepare(scenario), deployment);
  await refuseManifestsAsValues(deployment.values, trace.resolved);
  await refuseManifestsAsValues(deployment.earlier.values, trace.previous?.origin?.resolved);
  return { scenario, prepare, deployment: trace.deployment, trace, problems: await findProblems(trace) };
}

/** The quick first answer: verdict, findings and graph. `completeReport` adds the rest. */
export async function diagnose(scenario: Scenario, prepare?: Prepare): Promise<Diagnosis> {
  const examination = await examine(scenario, prepare);
  return { ...examination, report: writeReport(examination.trace, examination.problems) };
}
