import {
  at,
  canonicalJson,
  isObject,
  listAt,
  sameJson,
  textAt,
  textsAt,
  type Json,
  type JsonObject,
} from "../json/value.ts";
import { objectAt } from "./edit.ts";

export interface SchemaChange {
  /** Such as `spec.ports[].name`; `*` stands for a map's keys, and "" for the root. */
  path: string;
  change: "added" | "removed" | "changed";
  detail?: string;
  /** Whether an object that fitted the old schema may be refused, or lose fields, under the new one. */
  narrows: boolean;
}

type Maybe = Json | undefined;

/** How two `openAPIV3Schema`s differ, apart from their documentation. */
export function diffSchemas(before: JsonObject | undefined, after: JsonObject | undefined): SchemaChange[] {
  // Most are the same, which is far quicker to tell than how they differ.
  return sameJson(before, after) ? [] : diffAt("", before ?? {}, after ?? {});
}

function diffAt(path: string, before: JsonObject, after: JsonObject): SchemaChange[] {
  if (before === after) return [];
  const [was, now] = [childrenOf(path, before), childrenOf(path, after)];
  const keepsUnknown =
    after["x-kubernetes-preserve-unknown-fields"] === true || (!path && !after.type && now.size === 0);
  const inChildren = [...new Set([...was.keys(), ...now.keys()])].flatMap((inner): SchemaChange[] => {
    const [old, current] = [was.get(inner), now.get(inner)];
    if (old && current) return diffAt(inner, old, current);
    if (old) return [{ path: inner, change: "removed", narrows: !keepsUnknown }];
    return [
      {
        path: inner,
        change: "added",
        ...(current?.type && { detail: textAt(current.type) }),
        narrows: false,
      },
    ];
  });
  return [...diffKeywords(path, before, after), ...diffRequired(path, before, after), ...inChildren];
}

function join(path: string, key: string): string {
  return path ? `${path}.${key}` : key;
}

function childrenOf(path: string, schema: JsonObject): Map<string, JsonObject> {
  const children = new Map(
    Object.entries(objectAt(schema, "properties")).map(([key, child]) => [join(path, key), objectAt(child)]),
  );
  if (isObject(schema.items)) children.set(`${path}[]`, schema.items);
  if (isObject(schema.additionalProperties)) children.set(join(path, "*"), schema.additionalProperties);
  return children;
}

function diffRequired(path: string, before: JsonObject, after: JsonObject): SchemaChange[] {
  const [was, now] = [textsAt(before, "required"), textsAt(after, "required")];
  const change = (key: string, detail: string, narrows: boolean): SchemaChange => ({
    path: join(path, key),
    change: "changed",
    detail,
    narrows,
  });
  return [
    ...now
      .filter((key) => !was.includes(key))
      .map((key) => change(key, "now required", at(after, "properties", key, "default") === undefined)),
    ...was
      .filter((key) => !now.includes(key) && at(after, "properties", key))
      .map((key) => change(key, "no longer required", false)),
  ];
}

const isSet = (_: Maybe, now: Maybe): boolean => Boolean(now);
const isUnset = (was: Maybe, now: Maybe): boolean => Boolean(was) && !now;
const isRaised = (was: Maybe, now: Maybe): boolean => Number(now ?? -Infinity) > Number(was ?? -Infinity);
const isLowered = (was: Maybe, now: Maybe): boolean => Number(now ?? Infinity) < Number(was ?? Infinity);
const never = (): boolean => false;

/** The keywords that matter, each with whether a change to it narrows the schema. */
const KEYWORDS: [keyword: string, narrows: (was: Maybe, now: Maybe) => boolean][] = [
  ["type", (was, now) => Boolean(now) && !(was === "integer" && now === "number")],
  ["format", (_, now) => Boolean(now) && !/^(int32|int64|float|double|password)$/.test(textAt(now))],
  ["default", never],
  ["nullable", isUnset],
  ["pattern", isSet],
  ["multipleOf", isSet],
  ["minimum", isRaised],
  ["minLength", isRaised],
  ["minItems", isRaised],
  ["minProperties", isRaised],
  ["maximum", isLowered],
  ["maxLength", isLowered],
  ["maxItems", isLowered],
  ["maxProperties", isLowered],
  ["exclusiveMinimum", isSet],
  ["exclusiveMaximum", isSet],
  ["x-kubernetes-preserve-unknown-fields", isUnset],
  ["x-kubernetes-int-or-string", isUnset],
  ["x-kubernetes-embedded-resource", isSet],
  ["x-kubernetes-list-type", (_, now) => now === "set" || now === "map"],
  ["x-kubernetes-list-map-keys", isSet],
  ["x-kubernetes-map-type", never],
];

function diffKeywords(path: string, before: JsonObject, after: JsonObject): SchemaChange[] {
  const changes: SchemaChange[] = [];
  const note = (detail: string, narrows: boolean): void => {
    changes.push({ path, change: "changed", detail, narrows });
  };
  for (const [keyword, narrows] of KEYWORDS) {
    const [was, now] = [before[keyword], after[keyword]];
    if (!sameJson(was ?? false, now ?? false))
      note(`${keyword}: ${show(was)} → ${show(now)}`, narrows(was, now));
  }
  for (const keyword of ["allOf", "anyOf", "oneOf", "not"]) {
    const widensToIntOrString = after["x-kubernetes-int-or-string"] === true && keyword === "anyOf";
    if (!sameJson(before[keyword], after[keyword]))
      note(`${keyword} changed`, Boolean(after[keyword]) && !widensToIntOrString);
  }
  if (before.enum ?? after.enum) {
    const [gone, added] = differences(listAt(before.enum).map(show), listAt(after.enum).map(show));
    if (!after.enum) note("any value is now allowed", false);
    else if (!before.enum) note(`now only ${added.join(", ")}`, true);
    else if (gone.length > 0) note(`no longer allows ${gone.join(", ")}`, true);
    if (before.enum && added.length > 0) note(`also allows ${added.join(", ")}`, false);
  }
  const [dropped, added] = differences(rulesOf(before), rulesOf(after));
  for (const rule of dropped) note(`rule removed: ${rule}`, false);
  for (const rule of added) note(`new rule: ${rule}`, true);
  return changes;
}

function rulesOf(schema: JsonObject): string[] {
  return listAt(schema, "x-kubernetes-validations").map((each) =>
    textAt(each, "rule").replace(/\s+/g, " ").trim(),
  );
}

function differences(was: string[], now: string[]): [gone: string[], added: string[]] {
  return [was.filter((each) => !now.includes(each)), now.filter((each) => !was.includes(each))];
}

function show(value: Maybe): string {
  if (value === undefined) return "none";
  return typeof value === "string" && value ? value : canonicalJson(value);
}
