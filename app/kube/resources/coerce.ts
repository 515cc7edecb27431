import { ByIdentity } from "../../collections/by-identity.ts";
import type { Json, JsonObject } from "../../json/value.ts";
import { mapFields, mapItems } from "../edit.ts";
import type { Field } from "../field.ts";
import { childOf, isTypeOrMetadata, itemsOf, type Schema } from "../schema.ts";

export interface Pruning {
  /** Collects the fields that are dropped. */
  dropped: Field[];
  /** The value is a whole resource, whose type and metadata need no schema. */
  isResource?: boolean;
  /** A list's `x-kubernetes-preserve-unknown-fields` reaches its items. */
  preserves?: boolean;
}

/** Drops the fields that the schema does not declare. */
export function prune(value: Json, schema: Schema, field: Field, pruning: Pruning): Json {
  if (typeof value !== "object" || value === null) return value;
  const { dropped } = pruning;
  const preserves = pruning.preserves || schema["x-kubernetes-preserve-unknown-fields"];
  if (Array.isArray(value))
    return mapItems(value, (item, index) =>
      prune(item, itemsOf(schema) ?? {}, field.next(index), { dropped, preserves }),
    );
  const isResource = pruning.isResource || schema["x-kubernetes-embedded-resource"];
  return mapFields(value, (child, key) => {
    if (isResource && isTypeOrMetadata(key)) return child;
    const declared = childOf(schema, key) ?? (schema.additionalProperties === undefined ? undefined : {});
    if (declared)
      return typeof child === "object" ? prune(child, declared, field.next(key), { dropped }) : child;
    if (preserves) return child;
    dropped.push(field.next(key));
    return undefined;
  });
}

/** What becomes of a null that the schema does not allow. A server before 1.20 leaves it, to be refused. */
export type Nulls = "left" | "defaulted" | "defaulted-or-dropped";

const defaultedProperties = new ByIdentity<Schema, [string, Schema][]>();

export function applyDefaults(value: Json, schema: Schema, nulls: () => Nulls): Json {
  if (typeof value !== "object" || value === null) return value;
  const fill = (child: Json, declared: Schema): Json | undefined => {
    if (child !== null || declared.nullable || nulls() === "left")
      return applyDefaults(child, declared, nulls);
    if (declared.default !== undefined) return applyDefaults(declared.default, declared, nulls);
    return nulls() === "defaulted" ? null : undefined;
  };
  if (Array.isArray(value)) return mapItems(value, (item) => fill(item, itemsOf(schema) ?? {}) ?? null);
  const filled = mapFields(value, (child, key) => {
    const declared = typeof child === "object" && childOf(schema, key);
    return declared ? fill(child, declared) : child;
  });
  const added = defaultedProperties
    .get(schema, () =>
      Object.entries(schema.properties ?? {}).filter(([, each]) => each.default !== undefined),
    )
    .filter(([key]) => !Object.hasOwn(filled, key))
    .map(([key, declared]) => [key, applyDefaults(declared.default ?? null, declared, nulls)]);
  return added.length === 0 ? filled : { ...filled, ...(Object.fromEntries(added) as JsonObject) };
}
