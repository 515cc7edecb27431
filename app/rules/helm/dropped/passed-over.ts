import { apiOf, crdsAmong, type ChartObject } from "../../../deployment/objects.ts";
import { subjectsOf, unknownKinds } from "../../evidence/failures.ts";
import { listed, namedCrds, needing } from "../../evidence/phrases.ts";
import { crdsServing, isDropped, isSupplied, liveCrdFor } from "../../evidence/suppliers.ts";
import type { Evidence, NewProblem } from "../../rule.ts";

/** CRDs that Helm has read and passes over. */
function passedOver(
  evidence: Evidence,
  crds: ChartObject[],
  cause: { key: string; by: string; why: string; advice: string; asked: boolean },
): NewProblem[] {
  const { trace } = evidence;
  const { key, by, why, advice, asked } = cause;
  const missing = new Set(crds.filter(({ object }) => !isSupplied(trace.intended, object)));
  if (missing.size === 0) return [];
  const failures = unknownKinds(evidence.failures).filter(
    ({ cause: { subject } }) =>
      !liveCrdFor(trace.before, subject.ref) &&
      crdsServing(trace, subject.ref).some((crd) => missing.has(crd)),
  );
  const providers = [...missing];
  const subjects = subjectsOf(failures);
  if (failures.length === 0) {
    const message = `${by} leaves out ${namedCrds(providers).names}, which the cluster lacks`;
    return [
      { severity: asked ? "note" : "warning", key, message, why, advice, subjects: providers, providers },
    ];
  }
  const prerequisite = { apis: [...new Set(subjects.map(({ ref }) => apiOf(ref)))] };
  const assumes = "that the cluster does not have these CRDs already";
  return [
    {
      severity: "error",
      key,
      message: `${needing(subjects)} a CRD that ${by} leaves out`,
      why,
      advice,
      assumes,
      prerequisite,
      subjects,
      providers,
      failures,
    },
  ];
}

export function skipped(evidence: Evidence): NewProblem[] {
  const { deployment, objects, deployer } = evidence.trace;
  const { dryRun } = deployment.flags;
  const skipCrds = deployment.flags.skipCrds || deployer.skipsCrdsFolder;
  if (deployment.operation !== "install" || (!skipCrds && !dryRun)) return [];
  const crds = crdsAmong(objects).filter(({ delivery }) => delivery === "crds");
  const cause = skipCrds
    ? {
        by: "--skip-crds",
        why: "With --skip-crds, Helm expects the cluster to have the CRDs of crds/ already.",
        advice: "Leave out --skip-crds, or create the CRDs first.",
      }
    : {
        by: "--dry-run",
        why: "A dry run installs nothing from crds/, and still checks the release's kinds against the cluster.",
        advice: "The real install may well pass: check it without --dry-run.",
      };
  return passedOver(evidence, crds, { ...cause, key: "skipped", asked: true, ...deployer.skipsCrdsFolder });
}

export function unknownHooks(evidence: Evidence): NewProblem[] {
  const crds = crdsAmong(evidence.trace.objects).filter(
    (crd) => crd.delivery === "hook" && isDropped(evidence.trace, crd),
  );
  const events = listed(crds.map(({ hook }) => `"${hook?.events.join()}"`));
  const why = "Helm throws away any document whose helm.sh/hook names an event that it does not know.";
  return passedOver(evidence, crds, {
    key: "unknown-hook",
    by: `the unknown hook ${events}`,
    why,
    advice: "Correct the hook's name, or move the CRD to crds/.",
    asked: false,
  });
}
