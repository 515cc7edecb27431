import { at, field, isObject, listAt, type Json } from "../../input/json.ts";
import type { KubeObject } from "../../kube/types.ts";
import { migrateStorage } from "../commands/build.ts";
import type { Fixer } from "../fixer.ts";
import { crdsOf, named } from "../subjects.ts";
import { set, type Edit, type Path } from "../text/edit.ts";

export const keepOldSchema: Fixer = {
  id: "keep-old-schema",
  *propose(problem, { trace }) {
    const repairs = crdsOf(problem, trace)
      .map((crd) => ({ crd, edits: restorations(trace.before.server.get(crd.ref), crd.object) }))
      .filter(({ edits }) => edits.length > 0);
    if (repairs.length === 0) return;
    const versionsOnly = repairs.every(({ edits }) => edits.every(({ path }) => path.length === 3));
    yield {
      title: `Keep the ${versionsOnly ? "versions" : "fields"} that ${named(repairs.map(({ crd }) => crd))} would lose`,
      cost: "The chart carries them until every cluster has migrated its objects, which is still to be done.",
      edit: (editor) => repairs.forEach(({ crd, edits }) => editor.editObject(crd, edits)),
    };
  },
};

export const migrateStoredObjects: Fixer = {
  id: "migrate-storage",
  *propose(problem, { scenario, trace }) {
    const crds = crdsOf(problem, trace);
    const before = crds.flatMap(({ ref, object }) => migrateStorage(trace.before.server.get(ref), object));
    if (before.length === 0) return;
    const title = "Move the stored objects to the new storage version first";
    const cost =
      "Every object of the kind is rewritten, in all namespaces, and clients of the old version stop working. Back the objects up first.";
    yield { title, cost, before };
    // The patch makes kubectl the manager of the list of versions.
    if (scenario.helm === 4) yield { title, cost, before, flags: { forceConflicts: true } };
  },
};

function restorations(live: KubeObject | undefined, next: KubeObject): Edit[] {
  const versions = listAt(next, "spec", "versions");
  let end = versions.length;
  return listAt(live, "spec", "versions")
    .filter(isObject)
    .flatMap((old) => {
      const index = versions.findIndex((version) => at(version, "name") === old.name);
      if (index < 0)
        return set(["spec", "versions", end++], {
          name: old.name,
          served: old.served,
          ...old,
          storage: false,
        });
      const schema = ["schema", "openAPIV3Schema"];
      return lostFields(at(old, ...schema), at(versions[index], ...schema), [
        "spec",
        "versions",
        index,
        ...schema,
      ]);
    });
}

function lostFields(old: Json | undefined, next: Json | undefined, path: Path): Edit[] {
  if (!isObject(old) || !isObject(next)) return [];
  const own = Object.entries(isObject(old.properties) ? old.properties : {}).flatMap(([name, schema]) => {
    const kept = field(next.properties, name);
    return kept
      ? lostFields(schema, kept, [...path, "properties", name])
      : set([...path, "properties", name], schema ?? null);
  });
  return [
    ...own,
    ...["items", "additionalProperties"].flatMap((key) => lostFields(old[key], next[key], [...path, key])),
  ];
}
