// CRD files that Helm does not see, or that the chart no longer has.
import { crdsAmong, definedKind } from "../../../deployment/objects.ts";
import type { Trace } from "../../../trace/trace.ts";
import { counted } from "../../../report/counted.ts";
import { crdTextsIn, defines, type CrdText } from "../../evidence/crd-texts.ts";
import { byCause, subjectsOf, unknownKinds } from "../../evidence/failures.ts";
import { listed, needing, someOf } from "../../evidence/phrases.ts";
import { crdsDefining } from "../../evidence/suppliers.ts";
import type { Evidence, NewProblem } from "../../rule.ts";
import { unseenCrds, type Blindness } from "./unseen-crds.ts";

const BLINDNESS: Record<Blindness, { where: string; why: string; advice: string }> = {
  ignored: {
    where: "which .helmignore hides",
    why: "Helm leaves out whatever .helmignore matches, both when it installs a folder and when it packages one.",
    advice: "Remove the pattern from .helmignore.",
  },
  ending: {
    where: "which does not have the extension of a manifest",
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

/** Whether neither the chart as configured nor the cluster has a CRD. */
function lacking(trace: Trace): (crd: CrdText) => boolean {
  const defined = new Set(crdsAmong(trace.objects).map(({ object }) => definedKind(object)));
  const served = trace.intended.server.apiVersions();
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
): Pick<NewProblem, "severity" | "message" | "subjects" | "failures" | "details"> | undefined {
  const failures = unknownKinds(evidence.failures).filter(
    ({ cause: { subject } }) =>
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

export function unseenFiles(evidence: Evidence): NewProblem[] {
  const needs = subjectsOf(unknownKinds(evidence.failures));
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

export function lostInPackaging(evidence: Evidence): NewProblem[] {
  const { builtFrom } = evidence.trace.deployment;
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
