// The table of a report: its chart under each Helm and each other deployer.
import type { DeployerName } from "../deployment/deployment.ts";
import type { DeployerOutcome, Outcome, Report } from "./types.ts";

export const DEPLOYER_TITLES: Record<DeployerName, string> = {
  helm: "Helm",
  argocd: "Argo CD",
  flux: "Flux",
  kubectl: "kubectl",
};

/** Who acts in a report's steps, and whose errors its findings quote. */
export function deployerOf({ scenario }: Report): string {
  return DEPLOYER_TITLES[scenario.deployer ?? "helm"];
}

export interface Cell extends DeployerOutcome {
  /** `Helm 3`, `Argo CD`. */
  title: string;
  /** Whether the rest of the report is about this one. */
  isOwn: boolean;
}

export function cellsOf({ helms, deployers = [], scenario }: Report): Cell[] {
  const all = [...helms.map((outcome): DeployerOutcome => ({ ...outcome, deployer: "helm" })), ...deployers];
  return all.map((each) => ({
    ...each,
    title: each.deployer === "helm" ? `Helm ${each.helm}` : DEPLOYER_TITLES[each.deployer],
    isOwn: each.deployer === (scenario.deployer ?? "helm") && each.helm === scenario.helm,
  }));
}

/** `syncs on a retry`. */
export function verdictWords({ verdict, retries }: Pick<Outcome, "verdict" | "retries">): string {
  return `${verdict === "needs" ? "needs more" : verdict.replace("-", " ")}${retries ? " on a retry" : ""}`;
}
