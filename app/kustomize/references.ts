// After a build, the fields that name an object follow it to its new name and namespace.
import { isObject, type Json, textAt } from "../json/value.ts";
import { mapFields, mapItems } from "../kube/edit.ts";
import { wordAt } from "../repository/documents.ts";
import type { Place } from "../repository/place.ts";
import type { Configuration, Reference } from "./configuration.ts";
import { changeFields, isOfKind } from "./fields.ts";
import { fieldAt } from "./replacements.ts";
import { idOf, idsOf, nameOf, type Resource, type Resources } from "./resources.ts";

export function followRenames(resources: Resources, { nameReference }: Configuration): void {
  const renamed = [...resources.all].flatMap(({ earlier }) => earlier);
  for (const { to, fields } of nameReference) {
    if (!renamed.some((id) => isOfKind(to, id))) continue;
    for (const referrer of resources.all) {
      const follow = (value: Json): Json => {
        if (Array.isArray(value)) return mapItems(value, follow);
        const target = referent(resources, referrer, to, value)?.object;
        if (!target) return value;
        if (!isObject(value)) return nameOf(target);
        const namespace = textAt(target, "metadata", "namespace");
        return { ...value, name: nameOf(target), ...(namespace && { namespace }) };
      };
      referrer.object = changeFields(referrer.object, fields, (value) => follow(value ?? null));
    }
  }
}

/** `value` is a name, or a map with a name and perhaps a namespace. */
function referent(
  resources: Resources,
  referrer: Resource,
  to: Reference["to"],
  value: Json,
): Resource | undefined {
  const name = isObject(value) ? textAt(value, "name") : wordAt(value);
  const [named, home] = [textAt(value, "namespace"), idOf(referrer.object).namespace];
  const roleKind = textAt(referrer.object, "roleRef", "kind");
  if (roleKind && to.kind?.endsWith("Role") && to.kind !== roleKind) return undefined;
  const candidates = resources.named(name).filter((each) => {
    if (!each.earlier.some((id) => id.name === name && isOfKind(to, id))) return false;
    const ids = idsOf(each);
    const namespace = ids.at(-1)?.namespace;
    if (named)
      return (
        (ids[0]?.namespace === named || namespace === named) &&
        (!home || namespace === home || to.kind === "ServiceAccount")
      );
    return !home || !namespace || namespace === home;
  });
  // Of several, the one that went through the same overlays.
  const alike = (allowsNone: boolean): Resource[] =>
    candidates.filter(
      ({ prefixes, suffixes }) =>
        endAlike(prefixes, referrer.prefixes, allowsNone) &&
        endAlike(suffixes, referrer.suffixes, allowsNone),
    );
  if (candidates.length <= 1) return candidates[0];
  return alike(alike(true).length <= 1)[0];
}

function endAlike(a: string[], b: string[], allowsNone: boolean): boolean {
  const shared = Math.min(a.length, b.length);
  if (shared === 0) return allowsNone || a.length === b.length;
  return a.slice(-shared).join("/") === b.slice(-shared).join("/");
}

/** An entry of `vars`, with the object that it named when it was declared. */
export interface Variable {
  name: string;
  source: Resource;
  path: string;
  at: Place;
}

export function fillInVariables(
  resources: Resources,
  variables: Variable[],
  { varReference }: Configuration,
): void {
  if (variables.length === 0) return;
  const values = new Map(
    variables.map(({ name, source, path, at }) => [name, fieldAt(source.object, path, at)]),
  );
  const fill = (value: Json): Json => {
    if (Array.isArray(value)) return mapItems(value, fill);
    if (isObject(value)) return mapFields(value, fill);
    if (typeof value !== "string") return value;
    const whole = values.get(/^\$\((.*)\)$/.exec(value)?.[1] ?? "");
    if (whole !== undefined) return whole;
    return value.replace(/\$\(([^()]+)\)/g, (written, name: string) => wordAt(values.get(name)) || written);
  };
  for (const resource of resources.all)
    resource.object = changeFields(resource.object, varReference, (value) => fill(value ?? null));
}
