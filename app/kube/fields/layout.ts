import { field, type Json } from "../../input/json.ts";
import { canonicalJson, childOf, itemsOf, propertyOf, type Schema } from "../schema.ts";

/** How a value is divided among field managers, and so how two versions of it merge. */
export interface Layout {
  /** A map that is owned and replaced as a whole. */
  atomic?: boolean;
  /** Names an item of a list. A list without this is owned and replaced as a whole. */
  stepOf?: (item: Json) => string;
  /** Of a field; any key stands for a list's items. */
  child(key: string): Layout;
}

/** Such as `[name="web",protocol="TCP"]`. */
export function itemStep(item: Json, keys: string[], defaultOf?: (key: string) => Json | undefined): string {
  const parts = keys.toSorted().flatMap((key) => {
    const value = field(item, key) ?? defaultOf?.(key);
    return value === undefined ? [] : [`${key}=${canonicalJson(value)}`];
  });
  return `[${parts.join(",")}]`;
}

export function setStep(item: Json): string {
  return `[=${canonicalJson(item)}]`;
}

const PLAIN: Layout = { child: () => PLAIN };

function keyedBy(...keys: string[]): Layout {
  const stepOf = (item: Json): string =>
    itemStep(item, keys, (key) => (key === "protocol" ? "TCP" : undefined));
  return { stepOf, child: () => BUILT_IN_LAYOUT };
}

/** Across the built-in kinds a field's name is enough to tell how it merges. */
const BUILT_IN_FIELDS = new Map<string, Layout>([
  ...[
    "containers",
    "initContainers",
    "env",
    "volumes",
    "imagePullSecrets",
    "secrets",
    "webhooks",
    "matchConditions",
  ].map((name): [string, Layout] => [name, keyedBy("name")]),
  ["volumeMounts", keyedBy("mountPath")],
  ["ports", keyedBy("containerPort", "port", "protocol")],
  ["ownerReferences", keyedBy("uid")],
  ["finalizers", { ...PLAIN, stepOf: setStep }],
  ...["selector", "nodeSelector", "namespaceSelector", "objectSelector", "roleRef"].map(
    (name): [string, Layout] => [name, { ...PLAIN, atomic: true }],
  ),
]);

export const BUILT_IN_LAYOUT: Layout = { child: (key) => BUILT_IN_FIELDS.get(key) ?? BUILT_IN_LAYOUT };

export function resourceLayout(schema: Schema | undefined): Layout {
  return { child: (key) => (key === "metadata" ? BUILT_IN_LAYOUT : schemaLayout(schema).child(key)) };
}

function schemaLayout(schema: Schema | undefined): Layout {
  if (!schema) return PLAIN;
  const items = itemsOf(schema);
  const keys = schema["x-kubernetes-list-map-keys"];
  const keyed =
    keys && ((item: Json) => itemStep(item, keys, (key) => propertyOf(items ?? {}, key)?.default));
  return {
    atomic: schema["x-kubernetes-map-type"] === "atomic",
    stepOf: schema["x-kubernetes-list-type"] === "set" ? setStep : keyed,
    child: (key) => schemaLayout(items ?? childOf(schema, key)),
  };
}
