import { canonicalJson, field, type Json } from "../../json/value.ts";
import { OBJECT_META } from "../decode/object-meta.ts";
import type { Shape } from "../decode/shape.ts";
import { childOf, itemsOf, propertyOf, type Schema } from "../schema.ts";

/** How a value is divided among field managers, and so how two versions of it merge. */
export interface Layout {
  /** A map that is owned and replaced as a whole. */
  atomic?: boolean;
  /** A struct whose fields exclude each other: a patch that changes it drops those that the manifest lacks. */
  retainsKeys?: boolean;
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

/** For a list of a built-in type, where the one key with a default is a port's protocol. */
export function stepOfItem(item: Json, keys: string[]): string {
  if (keys.length === 0) return setStep(item);
  // An explicit null is a key like any other.
  return itemStep(item, keys, (key) =>
    key === "protocol" && field(item, key) !== null ? "TCP" : field(item, key),
  );
}

/** The types that Kubernetes tags with the patch strategy `retainKeys`. */
const RETAINS_KEYS = /^\w+\.(DeploymentStrategy|Volume|PodResourceClaim)$/;

export function shapeLayout(shape: Shape | undefined): Layout {
  if (!shape) return PLAIN;
  const { atomic, keys, element } = shape;
  return {
    atomic,
    retainsKeys: RETAINS_KEYS.test(shape.goName),
    stepOf: keys && ((item) => stepOfItem(item, keys)),
    child: (key) => shapeLayout(element ?? shape.fields?.get(key)),
  };
}

export function resourceLayout(schema: Schema | undefined): Layout {
  return {
    child: (key) => (key === "metadata" ? shapeLayout(OBJECT_META) : schemaLayout(schema).child(key)),
  };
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
