import { groupBy } from "../../collections/group-by.ts";
import { crdsAmong, type ChartObject } from "../../deployment/objects.ts";
import { at, isObject } from "../../json/value.ts";
import { readCrd } from "../../kube/crd.ts";
import type { Trace } from "../../trace/trace.ts";
import { applyCrds, protectLeaving, textOf } from "../commands/build.ts";
import type { Fixer } from "../fixer.ts";
import { crdsOf, distinct, folderOf, named, withFileMates } from "../subjects.ts";
import { editYaml, type ChartEditor } from "../text/chart-editor.ts";
import { remove, type Edit } from "../text/edit.ts";
import { yamlFile } from "../text/spell.ts";
import { removeObjects } from "../text/whole-objects.ts";

export function crdsFolderCost({ deployer }: Trace): string {
  return (
    deployer.crdsFolderCost ??
    "Helm never upgrades or deletes what is in crds/, so later changes must be applied with kubectl."
  );
}

/** Also the migration of a `crd-install` hook, or of any hook that is a CRD. */
export const moveToCrds: Fixer = {
  id: "move-to-crds",
  *propose(problem, { deployment, trace }) {
    const crds = withFileMates(crdsOf(problem, trace), trace).filter(({ delivery }) => delivery !== "crds");
    if (crds.length === 0 || !trace.deployer.installsCrdsFolder || crds.some(hasCertificate)) return;
    const unread =
      deployment.operation === "upgrade" ||
      (deployment.flags.skipCrds && problem.rule !== "skip-crds-ignored");
    yield {
      title: `Move ${named(crds)} to crds/`,
      cost: [crdsFolderCost(trace), ...frozen(crds, trace)].join(" "),
      edit: (editor) => writeAsFiles(editor, crds, trace, (file) => `${folderOf(file)}crds/`),
      before: [...(unread ? applyCrds(crds, trace) : []), ...protectLeaving(crds, trace)],
      omits: problem.rule === "skip-crds-ignored" ? crds : [],
    };
  },
};

/** A CRD that is a hook collides with what its last run left. */
export const moveHookToCrds: Fixer = {
  id: moveToCrds.id,
  propose: (problem, situation) =>
    crdsOf(problem, situation.trace).some(({ hook }) => hook) ? moveToCrds.propose(problem, situation) : [],
};

/** A certificate may be made anew for each release, and one that a plan makes is not real. */
export function hasCertificate({ object }: ChartObject): boolean {
  return !!readCrd(object).conversionWebhook?.caBundle;
}

/** What is lost when templates become plain files. */
export function frozen(crds: ChartObject[], trace: Trace): string[] {
  const files = new Set(crds.map(({ document }) => document.file));
  const templated = [...files].some((file) => hasActions(trace.source.files.get(file)));
  return [
    ...(templated
      ? [
          "The templates are rendered once, with this release's name and values. After that, values no longer change them.",
        ]
      : []),
    ...(crds.some(({ delivery }) => delivery === "crd-install") ? ["Helm 2 does not read crds/."] : []),
  ];
}

const BRACE = 0x7b;

function hasActions(bytes: Uint8Array | undefined): boolean {
  return !!bytes?.some((byte, index) => byte === BRACE && bytes[index + 1] === BRACE);
}

/** Replaces templated CRDs with what they render to, a file for each template. */
export function writeAsFiles(
  editor: ChartEditor,
  crds: ChartObject[],
  trace: Trace,
  folderFor: (template: string) => string,
  mend: (crd: ChartObject) => Edit[] = () => [],
): void {
  const moving = new Set(crds);
  const staying = trace.objects.filter((subject) => !moving.has(subject));
  const shared = new Set(staying.map(({ document }) => document.file));
  const supplied = new Set(
    crdsAmong(staying).flatMap(({ delivery, label }) => (delivery === "crds" ? label : [])),
  );
  const rewritten: ChartObject[] = [];
  for (const [file, own] of groupBy(crds, ({ document }) => document.file)) {
    const path = folderFor(file) + file.replace(/^.*\//, "").replace(/\.\w+$/, "");
    const wanted = distinct(own).filter(({ label }) => !supplied.has(label));
    const plain =
      !hasActions(trace.source.files.get(file)) && own.every((crd) => !crd.hook && mend(crd).length === 0);
    if (plain && !shared.has(file) && wanted.length > 0) {
      editor.move(file, path + (file.endsWith(".json") ? ".json" : ".yaml"));
      continue;
    }
    rewritten.push(...own);
    const texts = wanted.map((crd) => editYaml(textOf(crd), [...hookRemoval(crd), ...mend(crd)]));
    if (texts.length > 0) editor.create(`${path}.yaml`, yamlFile(texts));
  }
  removeObjects(editor, rewritten, trace.objects);
}

export function hookRemoval({ object }: ChartObject): Edit[] {
  const path = ["metadata", "annotations"];
  const annotations = at(object, ...path);
  const keys = Object.keys(isObject(annotations) ? annotations : {});
  const hooks = keys.filter((key) => key.startsWith("helm.sh/hook"));
  return hooks.length > 0 && hooks.length === keys.length
    ? [remove(path)]
    : hooks.map((key) => remove([...path, key]));
}
