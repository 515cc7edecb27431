import { pause } from "../errors/cancel.ts";
import { InputError } from "../errors/input.ts";
import type { HelmVersion } from "../helm/types.ts";
import type { Fix, HelmOutcome, Report } from "../report/types.ts";
import { outcomeOf } from "../reporting/outcome.ts";
import { withLast } from "../sequence/scenario.ts";
import { compareCharts } from "./compare.ts";
import { withLives } from "./crd-lives.ts";
import { examine, type Diagnosis } from "./diagnose.ts";

function helmsToShow({ trace }: Diagnosis): HelmVersion[] {
  const usesHelm2Hook = trace.objects.some(({ delivery }) => delivery === "crd-install");
  return trace.deployer.runsCrdInstallHooks || usesHelm2Hook ? [2, 3, 4] : [3, 4];
}

async function outcomeUnder(
  helm: HelmVersion,
  { scenario, deployment, prepare, report }: Diagnosis,
): Promise<HelmOutcome> {
  if (helm === deployment.helm) return { helm, ...report.outcome };
  try {
    const { trace, problems } = await examine(withLast(scenario, { ...deployment, helm }), prepare);
    return { helm, ...outcomeOf(trace, problems) };
  } catch (error) {
    // One Helm may be unable to read what another takes.
    if (!(error instanceof InputError)) throw error;
    return {
      helm,
      succeeds: false,
      verdict: "fails",
      message: `Error: ${error.message}`,
      headline: `Fails: ${error.message}`,
    };
  }
}

async function fixesFor(diagnosis: Diagnosis, signal?: AbortSignal): Promise<Map<string, Fix[]>> {
  if (diagnosis.problems.length === 0) return new Map();
  const { offerFixes } = await import("../fixes/offer.ts");
  return offerFixes(diagnosis, signal);
}

/** The diagnosis's report with what takes further plans: the other Helms, the CRDs' lives, the comparison and the fixes. */
export async function completeReport(diagnosis: Diagnosis, signal?: AbortSignal): Promise<Report> {
  const { report, deployment } = diagnosis;
  const helms: HelmOutcome[] = [];
  for (const helm of helmsToShow(diagnosis)) {
    await pause(signal);
    helms.push(await outcomeUnder(helm, diagnosis));
  }
  const { previous, target } = diagnosis.trace;
  const comparison =
    target || (previous && deployment.operation === "upgrade")
      ? await compareCharts(diagnosis, signal)
      : undefined;
  const ledger = await withLives(report.ledger, diagnosis.trace, signal);
  const fixes = await fixesFor(diagnosis, signal);
  const findings = report.findings.map((finding) => ({ ...finding, fixes: fixes.get(finding.id) ?? [] }));
  return { ...report, helms, findings, ledger, ...(comparison && { comparison }) };
}
