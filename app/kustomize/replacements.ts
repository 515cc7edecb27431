import { readYaml } from "../goyaml/read.ts";
import { at, field, isObject, type Json, listAt, textAt, textsAt } from "../json/value.ts";
import { withField } from "../kube/edit.ts";
import type { KubeObject } from "../kube/types.ts";
import { wordAt } from "../repository/documents.ts";
import { type Place, RepositoryError } from "../repository/place.ts";
import { nameOf, type Resources } from "./resources.ts";
import { isSelected, matchesWhole, select } from "./select.ts";

/** One entry of `replacements`: copies a field of one object into fields of others. */
export function applyReplacement(resources: Resources, entry: Json, place: Place): void {
  const value = at(entry, "sourceValue") ?? sourceValue(resources, at(entry, "source") ?? {}, place);
  if (value === undefined) return;
  for (const target of listAt(entry, "targets")) {
    const [paths, options] = [textsAt(target, "fieldPaths"), at(target, "options")];
    for (const resource of select(resources, at(target, "select") ?? {}, place)) {
      if (listAt(target, "reject").some((reject) => isSelected(resource, reject, place))) continue;
      for (const path of paths.length > 0 ? paths : ["metadata.name"]) {
        let isFound = false;
        const changed = changeAt(
          resource.object,
          stepsOf(path),
          at(options, "create") === true,
          place,
          (old) => {
            isFound = true;
            return replaced(old, value, options);
          },
        );
        if (!isFound)
          throw new RepositoryError(place, `${nameOf(resource.object)} has no field ${path} to replace`);
        resources.update(resource, changed as KubeObject);
      }
    }
  }
}

function sourceValue(resources: Resources, source: Json, place: Place): Json | undefined {
  const found = select(resources, source, place);
  if (found.length === 0 && resources.isPartial) return undefined;
  if (!found[0] || found.length > 1)
    throw new RepositoryError(
      place,
      `the source of this replacement must be one object, and is ${found.length}`,
    );
  const path = textAt(source, "fieldPath") || "metadata.name";
  const value = fieldAt(found[0].object, path, place);
  const delimiter = textAt(source, "options", "delimiter");
  const part = delimiter
    ? wordAt(value).split(delimiter)[Number(at(source, "options", "index") ?? 0)]
    : value;
  if (part === undefined) throw new RepositoryError(place, `the source of this replacement has no ${path}`);
  return part;
}

export function fieldAt(object: KubeObject, path: string, place: Place): Json | undefined {
  let found: Json | undefined;
  changeAt(object, stepsOf(path), false, place, (value) => (found ??= value) ?? null);
  return found;
}

/** `a.[name=b.c].[d.e].0` has four steps. */
function stepsOf(path: string): string[] {
  const steps = path.match(/\[[^\]]*\]|(?:\\\.|[^.[])+/g) ?? [];
  return steps.map((step) => (step.includes("=") ? step : step.replace(/^\[|\]$|\\/g, "")));
}

function changeAt(
  value: Json | undefined,
  [step, ...rest]: string[],
  create: boolean,
  place: Place,
  change: (old: Json | undefined) => Json,
): Json | undefined {
  if (value === undefined && !create) return undefined;
  if (step === undefined) return change(value);
  const deeper = (child: Json | undefined): Json | undefined => changeAt(child, rest, create, place, change);
  const [, key, wanted = ""] = /^\[(.*?)=(.*)\]$/.exec(step) ?? [];
  // A path may go on into JSON or YAML that a string holds.
  if (typeof value === "string") {
    const inner = readYaml(value);
    if (typeof inner !== "object") return value;
    return JSON.stringify(changeAt(inner, [step, ...rest], create, place, change));
  }
  if (isObject(value) || (key === undefined && !/^(?:\d+|\*)$/.test(step))) {
    const map = isObject(value) ? value : {};
    const child = deeper(field(map, step));
    return child === undefined ? value : withField(map, step, child);
  }
  const list = Array.isArray(value) ? value : [];
  const isMeant = (item: Json, index: number): boolean =>
    key === undefined
      ? step === "*" || Number(step) === index
      : matchesWhole(wanted, key ? wordAt(item, key) : wordAt(item), place);
  if (list.some(isMeant))
    return list.map((item, index) => (isMeant(item, index) ? (deeper(item) ?? item) : item));
  return create && step !== "*" ? [...list, deeper(key ? { [key]: wanted } : undefined) ?? null] : value;
}

/** A scalar keeps the type of the field that it goes into. */
function replaced(old: Json | undefined, value: Json, options: Json | undefined): Json {
  const delimiter = textAt(options, "delimiter");
  if (delimiter) {
    const [parts, index] = [wordAt(old).split(delimiter), Number(at(options, "index") ?? 0)];
    return parts.toSpliced(Math.max(index, 0), index < 0 ? 0 : 1, wordAt(value)).join(delimiter);
  }
  if (typeof value === "object" || (typeof old === "object" && old !== null)) return value;
  if (typeof old === "string") return String(value);
  return /^(?:-?\d+(?:\.\d+)?|true|false)$/.test(String(value)) ? readYaml(String(value)) : value;
}
