import { at } from "../../json/value.ts";
import { readCrd } from "../crd.ts";
import { objectAt } from "../edit.ts";
import type { KubeObject } from "../types.ts";
import { validateCrd } from "./validate.ts";

/** An invalid CRD cut down to what it means to serve, so that its faults do not show again in its resources. */
export function withoutBrokenSchemas(object: KubeObject, kubeVersion: string): KubeObject {
  if (validateCrd(object, kubeVersion).length === 0) return object;
  const { group, plural, scope, versions } = readCrd(object);
  const spec = {
    group,
    scope,
    names: { ...objectAt(object, "spec", "names"), plural },
    versions: versions.map(({ name }) => ({ name, served: isMeantToBeServed(object, name), storage: false })),
  };
  return { ...object, spec };
}

function isMeantToBeServed(object: KubeObject, name: string): boolean {
  const listed = at(object, "spec", "versions");
  return (
    !Array.isArray(listed) ||
    !listed.some((each) => at(each, "name") === name && at(each, "served") === false)
  );
}
