import { at, field, isObject, listAt, type Json } from "../../json/value.ts";
import type { KubeObject } from "../../kube/types.ts";
import { set, type Edit, type Path } from "../text/edit.ts";

/** The edits that give a CRD back the versions and fields that the live one has. */
export function restorations(live: KubeObject | undefined, next: KubeObject): Edit[] {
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
