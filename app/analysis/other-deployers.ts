// The same scenario under each Helm and each other deployer.
import { DEPLOYER_HELMS, type DeployerName } from "../deployment/deployment.ts";
import { pause } from "../errors/cancel.ts";
import { InputError } from "../errors/input.ts";
import type { HelmVersion } from "../helm/types.ts";
import type { DeployerOutcome, HelmOutcome, Outcome } from "../report/types.ts";
import { outcomeOf } from "../reporting/outcome.ts";
import { withLast } from "../sequence/scenario.ts";
import { examine, type Diagnosis } from "./diagnose.ts";

function helmsToShow({ trace }: Diagnosis): HelmVersion[] {
  const usesHelm2Hook = trace.objects.some(({ delivery }) => delivery === "crd-install");
  return trace.deployer.runsCrdInstallHooks || usesHelm2Hook ? [2, 3, 4] : [3, 4];
}

/** Only Helm has a dry run and a rollback, and can do without the chart. */
function deployersToShow({ trace: { deployment, resolved } }: Diagnosis): DeployerName[] {
  const isCommon =
    ["install", "upgrade", "uninstall"].includes(deployment.operation) && !deployment.flags.dryRun;
  const names =
    resolved && isCommon ? (Object.keys(DEPLOYER_HELMS) as DeployerName[]) : [deployment.deployer];
  return names.filter((name) => name !== "helm");
}

async function outcomeUnder(
  deployer: DeployerName,
  helm: HelmVersion,
  { scenario, deployment, prepare, report }: Diagnosis,
): Promise<Outcome> {
  if (deployer === deployment.deployer && helm === deployment.helm) return report.outcome;
  try {
    const { trace, problems } = await examine(withLast(scenario, { ...deployment, deployer, helm }), prepare);
    return outcomeOf(trace, problems);
  } catch (error) {
    // One may be unable to read what another takes.
    if (!(error instanceof InputError)) throw error;
    return {
      succeeds: false,
      verdict: "fails",
      message: `Error: ${error.message}`,
      headline: `Fails: ${error.message}`,
    };
  }
}

export async function helmVerdicts(diagnosis: Diagnosis, signal?: AbortSignal): Promise<HelmOutcome[]> {
  const helms: HelmOutcome[] = [];
  for (const helm of helmsToShow(diagnosis)) {
    await pause(signal);
    helms.push({ helm, ...(await outcomeUnder("helm", helm, diagnosis)) });
  }
  return helms;
}

export async function deployerVerdicts(
  diagnosis: Diagnosis,
  signal?: AbortSignal,
): Promise<DeployerOutcome[]> {
  const { deployment } = diagnosis;
  const deployers: DeployerOutcome[] = [];
  for (const deployer of deployersToShow(diagnosis)) {
    await pause(signal);
    const helm =
      deployer === deployment.deployer ? deployment.helm : (DEPLOYER_HELMS[deployer] ?? deployment.helm);
    deployers.push({ deployer, helm, ...(await outcomeUnder(deployer, helm, diagnosis)) });
  }
  return deployers;
}
