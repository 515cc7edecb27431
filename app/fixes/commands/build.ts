// Commands that several fixes need.
import { crdsAmong, namespaceOn, type ChartObject } from "../../deployment/objects.ts";
import { fromJson } from "../../gotemplate/value.ts";
import { readYaml } from "../../goyaml/read.ts";
import { writeYaml } from "../../goyaml/write.ts";
import { withText } from "../../helm/render/documents.ts";
import { isObject, listAt, textsAt } from "../../json/value.ts";
import { readCrd, storageVersion } from "../../kube/crd.ts";
import { objectAt } from "../../kube/edit.ts";
import type { KubeObject, ObjectRef } from "../../kube/types.ts";
import { MANAGED_BY, RELEASE_NAME, RELEASE_NAMESPACE, RESOURCE_POLICY } from "../../release/ownership.ts";
import type { Command, VersionChange } from "../../sequence/command.ts";
import type { Trace } from "../../trace/trace.ts";
import { distinct, inPreviousRelease } from "../subjects.ts";
import { editYaml } from "../text/chart-editor.ts";
import { type Edit, set } from "../text/edit.ts";

/** An object as a YAML document of its own. */
export function textOf({ document, object, item }: ChartObject): string {
  return item === undefined ? document.text.replace(/^(\s*\n|---\s*\n)+/, "") : writeYaml(fromJson(object));
}

/** An object as it would be rendered after edits. */
export function edited(subject: ChartObject, edits: Edit[]): ChartObject {
  if (edits.length === 0) return subject;
  const text = editYaml(textOf(subject), edits);
  const document = withText(subject.document, text);
  return { ...subject, item: undefined, object: objectAt(readYaml(text)), document };
}

function targetsOf(objects: { ref: ObjectRef }[], { intended }: Trace): ObjectRef[] {
  return objects.map(({ ref }) => ({
    ...ref,
    namespace: ref.kind === "CustomResourceDefinition" ? "" : namespaceOn(intended.server, ref),
  }));
}

/** Creates or updates CRDs, first moving stored objects off any version that the new CRD lacks. */
export function applyCrds(crds: ChartObject[], trace: Trace): Command[] {
  if (crds.length === 0) return [];
  const all = distinct(crds);
  return [
    ...all.flatMap(({ ref, object }) => migrateStorage(trace.before.server.get(ref), object)),
    {
      run: "apply",
      manager: trace.deployer.fieldManager,
      documents: all.map((crd) => ({ object: crd.object, text: textOf(crd) })),
    },
  ];
}

export function absentFromCluster(crds: ChartObject[], { before }: Trace): ChartObject[] {
  return crds.filter(({ ref }) => !before.server.get(ref));
}

/** Gives objects the marks by which Helm knows them as the release's own. */
export function markAsOwned(objects: ChartObject[], trace: Trace): Command[] {
  if (objects.length === 0 || trace.deployer.onlyTemplates) return [];
  const { release, namespace } = trace.deployment;
  const targets = targetsOf(distinct(objects), trace);
  return [
    { run: "label", targets, entries: { [MANAGED_BY]: "Helm" } },
    { run: "annotate", targets, entries: { [RELEASE_NAME]: release, [RELEASE_NAMESPACE]: namespace } },
  ];
}

/** The keep policy on the live objects, which is where an upgrade reads it. */
export function keepLive(objects: { ref: ObjectRef }[], trace: Trace): Command[] {
  const exposed = objects.filter(({ ref }) => {
    const live = trace.before.server.get(ref);
    return live && !trace.deployer.keepsOnPrune(live);
  });
  if (exposed.length === 0) return [];
  return [{ run: "annotate", targets: targetsOf(exposed, trace), entries: { [RESOURCE_POLICY]: "keep" } }];
}

export function deleteLive(objects: ChartObject[], orphan: boolean, trace: Trace): Command[] {
  return objects.length > 0 ? [{ run: "delete", targets: targetsOf(objects, trace), orphan }] : [];
}

/** Keeps an upgrade from deleting CRDs that a fix takes out of the manifest. */
export function protectLeaving(leaving: ChartObject[], trace: Trace): Command[] {
  return keepLive(distinct(inPreviousRelease(crdsAmong(leaving), trace)), trace);
}

/** Empty unless objects are stored in a version that the next CRD lacks. */
export function migrateStorage(live: KubeObject | undefined, next: KubeObject): Command[] {
  const { versions } = readCrd(next);
  const stored = textsAt(live, "status", "storedVersions");
  if (!live || stored.every((name) => versions.some((version) => version.name === name))) return [];
  const target = storageVersion(readCrd(next));
  const { name: crd, versions: current } = readCrd(live);
  const changes = current.flatMap(({ name, storage, served }, index): VersionChange[] => [
    ...(storage === (name === target)
      ? []
      : [{ op: "flag" as const, index, name, flag: "storage" as const, on: !storage }]),
    ...(name === target && !served
      ? [{ op: "flag" as const, index, name, flag: "served" as const, on: true }]
      : []),
  ]);
  const entry = listAt(next, "spec", "versions").find(
    (version) => isObject(version) && version.name === target,
  );
  if (entry && !current.some(({ name }) => name === target)) {
    changes.push({ op: "add", index: current.length, name: target, entry });
  }
  return [
    ...(changes.length > 0 ? [{ run: "change-versions" as const, crd, changes }] : []),
    { run: "migrate-storage", crd, version: target },
  ];
}

export const KEEP = set(["metadata", "annotations", RESOURCE_POLICY], "keep");
