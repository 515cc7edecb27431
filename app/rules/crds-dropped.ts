import { apiOf, crdsAmong, definedKind } from "../plan/objects.ts";
import type { ChartObject, Trace } from "../plan/trace.ts";
import { crdTextsIn, defines, type CrdText } from "./evidence/crd-texts.ts";
import { byCause, ofKind, subjectsOf, type FailureOf } from "./evidence/failures.ts";
import { undefinedGroups } from "./evidence/named-groups.ts";
import { counted, listed, namedCrds, needing, someOf } from "./evidence/phrases.ts";
import { crdsDefining, crdsServing, isDropped, isSupplied, liveCrdFor } from "./evidence/suppliers.ts";
import { unseenCrds, type Blindness } from "./evidence/unseen-crds.ts";
import type { Evidence, Observation, Rule } from "./rule.ts";

const BLINDNESS: Record<Blindness, { where: string; why: string; advice: string }> = {
  ignored: {
    where: "which .helmignore hides",
    why: "Helm leaves out whatever .helmignore matches, both when it installs a folder and when it packages one.",
    advice: "Remove the pattern from .helmignore.",
  },
  ending: {
    where: "whose name Helm does not take for a manifest",
    why: "Of the files in crds/, Helm installs only those that end in .yaml, .yml or .json.",
    advice: "Rename the file to end in .yaml.",
  },
  folder: {
    where: "outside crds/",
    why: "Helm installs CRDs only from a folder named exactly crds/, beside Chart.yaml, or from a template.",
    advice: "Move the file to crds/.",
  },
  partial: {
    where: "which Helm does not render",
    why: "A file in templates/ whose name starts with an underscore only holds helpers; its output is thrown away.",
    advice: "Move the file to crds/.",
  },
  "helm-2": {
    where: "which Helm 2 does not install",
    why: "The crds/ folder came with Helm 3.",
    advice: "Create the CRDs with kubectl first, or add a crd-install hook for Helm 2.",
  },
};

function unknownKinds({ failures }: Evidence): FailureOf<"no-such-kind">[] {
  return ofKind(failures, "no-such-kind").filter(({ obstacle }) => !obstacle.stored);
}

/** Whether neither the chart as configured nor the cluster has a CRD. */
function lacking(trace: Trace): (crd: CrdText) => boolean {
  const defined = new Set(crdsAmong(trace.objects).map(({ object }) => definedKind(object)));
  const served = trace.mended.server.apiVersions();
  return ({ group, kind }) =>
    !defined.has(`${kind}.${group}`) &&
    !served.some((api) => api.startsWith(`${group}/`) && api.endsWith(`/${kind}`));
}

/** An error where a resource needs one of the CRDs, and otherwise a warning. */
function lostFiles(
  evidence: Evidence,
  crds: CrdText[],
  meant: boolean,
  where: string,
): Pick<Observation, "severity" | "message" | "subjects" | "failures" | "details"> | undefined {
  const failures = unknownKinds(evidence).filter(
    ({ obstacle: { subject } }) =>
      crdsDefining(evidence.trace, subject.ref).length === 0 && crds.some((crd) => defines(crd, subject.ref)),
  );
  const subjects = subjectsOf(failures);
  const details = someOf(crds.map(({ kind, group, file }) => `${kind}.${group} in ${file}`));
  if (failures.length > 0)
    return { severity: "error", message: `${needing(subjects)} a CRD ${where}`, subjects, failures, details };
  return meant
    ? {
        severity: "warning",
        message: `Helm will not install ${counted(crds.length, "CRD")} ${where}`,
        subjects,
        details,
      }
    : undefined;
}

function unseenFiles(evidence: Evidence): Observation[] {
  const needs = subjectsOf(unknownKinds(evidence));
  const unseen = unseenCrds(evidence.trace).filter(
    (crd) => crd.meant || needs.some(({ ref }) => defines(crd, ref)),
  );
  if (unseen.length === 0) return [];
  return byCause(unseen.filter(lacking(evidence.trace)), ({ because }) => because).flatMap(
    ({ key, first, all }) => {
      const { where, why, advice } = BLINDNESS[first.because];
      const files = [...new Set(all.map(({ file }) => file))];
      const loss = lostFiles(
        evidence,
        all,
        all.some(({ meant }) => meant),
        `in ${listed(files, 1)}, ${where}`,
      );
      return loss
        ? [{ ...loss, key, why, advice, files, source: { file: first.file, line: first.line } }]
        : [];
    },
  );
}

function lostInPackaging(evidence: Evidence): Observation[] {
  const { builtFrom } = evidence.charts;
  if (!builtFrom) return [];
  const kept = new Set(crdTextsIn(evidence.trace.source).map(({ kind, group }) => `${kind}.${group}`));
  const installable = [...builtFrom.files.keys()].filter((file) => /(^|\/)(crds|templates)\//.test(file));
  const lost = crdTextsIn(builtFrom, installable).filter(({ kind, group }) => !kept.has(`${kind}.${group}`));
  const loss =
    lost.length > 0
      ? lostFiles(evidence, lost, true, "that the source chart has and this one lacks")
      : undefined;
  const why =
    "A build step that copies templates/ and values.yaml, but not crds/, gives a chart that lints and renders without its CRDs.";
  return loss
    ? [
        {
          ...loss,
          key: "packaging",
          why,
          advice: "Make the build copy the CRD files, or package the chart with `helm package`.",
        },
      ]
    : [];
}

/** CRDs that Helm has read and passes over. */
function passedOver(
  evidence: Evidence,
  crds: ChartObject[],
  cause: { key: string; by: string; why: string; advice: string; asked: boolean },
): Observation[] {
  const { trace } = evidence;
  const { key, by, why, advice, asked } = cause;
  const missing = new Set(crds.filter(({ object }) => !isSupplied(trace.mended, object)));
  if (missing.size === 0) return [];
  const failures = unknownKinds(evidence).filter(
    ({ obstacle: { subject } }) =>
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

function skipped(evidence: Evidence): Observation[] {
  const { scenario, objects } = evidence.trace;
  const { skipCrds, dryRun } = scenario.flags;
  if (scenario.operation !== "install" || (!skipCrds && !dryRun)) return [];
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
  return passedOver(evidence, crds, { ...cause, key: "skipped", asked: true });
}

function unknownHooks(evidence: Evidence): Observation[] {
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

function namedAndUndefined({ trace, failures, earlier }: Evidence): Observation[] {
  const named =
    trace.scenario.operation === "uninstall" ||
    earlier.some(({ rule }) => rule === "missing-dependency" || rule === "render-error")
      ? []
      : undefinedGroups(trace);
  const needed = new Set(subjectsOf(failures).map(({ ref }) => ref.apiVersion.split("/")[0]));
  const hinted = named.filter(({ group }) => !needed.has(group));
  if (hinted.length === 0) return [];
  return [
    {
      severity: "note",
      key: "named",
      message: `The chart's RBAC or webhooks name custom kinds of ${listed(hinted.map(({ group }) => group))} that nothing defines`,
      why: "The install passes, but a controller that watches these kinds fails without their CRDs. This is what a chart looks like once a build step has lost its crds/.",
      advice:
        "If the chart should bring these CRDs, compare it with its source. If they come from elsewhere, or are optional, there is nothing to do.",
      assumes: "that the cluster does not have these CRDs already",
      details: someOf(
        hinted.flatMap(({ group, resources }) => resources.map((resource) => `${resource}.${group}`)),
      ),
      subjects: [...new Set(hinted.map(({ subject }) => subject))],
    },
  ];
}

/** CRD files that Helm will not see: ignored, misnamed, skipped or lost in packaging. */
export const crdsDropped: Rule = {
  name: "crds-dropped",
  find(evidence) {
    if (evidence.trace.scenario.operation === "uninstall") return [];
    const found = [
      ...skipped(evidence),
      ...unknownHooks(evidence),
      ...unseenFiles(evidence),
      ...lostInPackaging(evidence),
    ];
    return found.length > 0 ? found : namedAndUndefined(evidence);
  },
};
