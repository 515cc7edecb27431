import type { Fix, Report } from "../report/types.ts";
import { compareCharts } from "./compare.ts";
import { withLives } from "./crd-lives.ts";
import type { Diagnosis } from "./diagnose.ts";
import { deployerVerdicts, helmVerdicts } from "./other-deployers.ts";

async function fixesFor(diagnosis: Diagnosis, signal?: AbortSignal): Promise<Map<string, Fix[]>> {
  if (diagnosis.problems.length === 0) return new Map();
  const { offerFixes } = await import("../fixes/offer.ts");
  return offerFixes(diagnosis, signal);
}

/** The diagnosis's report with what takes further plans: the other Helms, the CRDs' lives, the comparison and the fixes. */
export async function ownReport(diagnosis: Diagnosis, signal?: AbortSignal): Promise<Report> {
  const { report, deployment } = diagnosis;
  const helms = await helmVerdicts(diagnosis, signal);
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

/** The same, with the verdicts of the other deployers. */
export async function completeReport(diagnosis: Diagnosis, signal?: AbortSignal): Promise<Report> {
  return { ...(await ownReport(diagnosis, signal)), deployers: await deployerVerdicts(diagnosis, signal) };
}
