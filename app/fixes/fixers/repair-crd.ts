import { crdsAmong, type ChartObject } from "../../deployment/objects.ts";
import type { Problem } from "../../rules/rule.ts";
import type { Trace } from "../../trace/trace.ts";
import { applyCrds, edited, protectLeaving } from "../commands/build.ts";
import type { Fixer } from "../fixer.ts";
import { PRESERVE } from "../migrations/crd-schema.ts";
import { crdEdits, hasBetaFields, MOVED_KEYS } from "../migrations/crd.ts";
import { folderOf, named, causesOf, withFileMates } from "../subjects.ts";
import type { Edit } from "../text/edit.ts";
import { crdsFolderCost, frozen, hasCertificate, writeAsFiles } from "./move-to-crds.ts";

export const repairCrd: Fixer = {
  id: "repair-crd",
  *propose(problem, { deployment, trace }) {
    const repairs = repairsOf(problem, trace);
    const crds = [...repairs.keys()];
    if (crds.length === 0) return;
    const title = crds.some(({ object }) => hasBetaFields(object))
      ? `Convert ${named(crds)} to valid apiextensions.k8s.io/v1`
      : `Repair ${named(crds)}`;
    const cost = costOf(repairs);
    yield { title, cost, edit: (editor) => editor.editObjects(repairs) };

    // Where helpers or values build the part at fault, the rendered CRD can still be mended.
    const templated = withFileMates(crds, trace);
    if (
      templated.some((crd) => crd.delivery === "crds" || hasCertificate(crd)) ||
      !trace.deployer.installsCrdsFolder
    )
      return;
    const mend = (crd: ChartObject): Edit[] => repairs.get(crd) ?? [];
    yield {
      title: `${title}, as rendered, in crds/`,
      cost: [cost, crdsFolderCost(trace), ...frozen(templated, trace)].join(" "),
      edit: (editor) => writeAsFiles(editor, templated, trace, (file) => `${folderOf(file)}crds/`, mend),
      before: () => [
        ...applyCrds(
          deployment.operation === "upgrade" ? templated.map((crd) => edited(crd, mend(crd))) : [],
          trace,
        ),
        ...protectLeaving(templated, trace),
      ],
    };
  },
};

/** For a user who cannot edit the chart, and whose broken CRDs are in crds/. */
export const applyRepairedCrd: Fixer = {
  id: "apply-repaired-crd",
  *propose(problem, { trace }) {
    const repairs = repairsOf(problem, trace);
    if (repairs.size === 0 || [...repairs.keys()].some(({ delivery }) => delivery !== "crds")) return;
    const crds = crdsAmong(trace.objects).filter(({ delivery }) => delivery === "crds");
    yield {
      title: "Apply repaired copies of the CRDs with kubectl, and pass --skip-crds",
      cost: `The chart stays broken, and you keep the copies up to date. ${costOf(repairs)}`,
      flags: { skipCrds: true },
      before: () =>
        applyCrds(
          crds.map((crd) => edited(crd, repairs.get(crd) ?? [])),
          trace,
        ),
    };
  },
};

function repairsOf(problem: Problem, trace: Trace): Map<ChartObject, Edit[]> {
  const refusals = new Map(causesOf(problem, "refused").map(({ subject, refusal }) => [subject, refusal]));
  const results = new Map(
    trace.steps.flatMap(({ touches }) => touches.map(({ subject, result }) => [subject, result])),
  );
  const repairs = crdsAmong(problem.subjects).map((crd): [ChartObject, Edit[]] => {
    const faults = [...(refusals.get(crd)?.fields ?? []), ...(results.get(crd)?.dropped ?? [])];
    return [crd, crdEdits(crd.object, faults)];
  });
  return new Map(repairs.filter(([, edits]) => edits.length > 0));
}

function costOf(repairs: Map<ChartObject, Edit[]>): string {
  const edits = [...repairs.values()].flat();
  const inSchema = edits.filter(({ path }) => path.includes("openAPIV3Schema"));
  const keys = edits.flatMap(({ op, path }) => (op === "remove" ? String(path.at(-1)) : []));
  const removed = [...new Set(keys)].filter((key) => !MOVED_KEYS.has(key));
  const sets = (key: string, among = edits): boolean =>
    among.some(({ op, path }) => op === "set" && path.at(-1) === key);
  const costs = [
    sets("apiVersion") && "v1 needs Kubernetes 1.16 or later.",
    sets("type", inSchema) && "The missing types are inferred from the keywords beside them; check them.",
    edits.some((edit) => JSON.stringify(edit).includes(PRESERVE)) &&
      "Objects that the schema leaves open keep unknown fields, unchecked.",
    removed.length > 0 && `The CRD loses what Kubernetes does not accept: ${removed.slice(0, 5).join(", ")}.`,
    sets("scope") && "The scope cannot be changed once the CRD exists; check it.",
    sets("name") && "Whatever refers to the CRD by its old name must follow.",
  ];
  const cost = costs.filter(Boolean).join(" ");
  return (
    cost || "The cluster enforces the schema from now on. If a tool generates this file, fix its input too."
  );
}
