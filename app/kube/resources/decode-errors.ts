import { isObject, type Json, type JsonObject } from "../../json/value.ts";
import { type DecodeError, whyKeyless } from "../decode/decode-error.ts";
import { Field } from "../field.ts";
import { itemStep, setStep } from "../fields/layout.ts";
import { childOf, isTypeOrMetadata, itemsOf, propertyOf, type Schema, typeOf } from "../schema.ts";
import type { KubeObject } from "../types.ts";

/** Server-side apply and the client each get a cut-down copy of a CRD's schema, cut in different ways. */
type Reader = "apply" | "client";

/** Where a custom resource lacks the shape of its schema. Its own metadata is not looked at. */
export function resourceDecodeErrors(object: KubeObject, schema: Schema, reader: Reader): DecodeError[] {
  const finder = new DecodeErrorFinder(reader);
  finder.visit(object, { ...schema, "x-kubernetes-embedded-resource": true }, Field.root, "");
  return finder.decodeErrors;
}

class DecodeErrorFinder {
  readonly decodeErrors: DecodeError[] = [];
  /** For apply, unlike for pruning, `x-kubernetes-preserve-unknown-fields` holds all the way down. */
  private preserving = false;

  constructor(private readonly reader: Reader) {}

  /** `owner` is the way to the schema, without indexes and keys. */
  visit(value: Json | undefined, schema: Schema, field: Field, owner: string): void {
    if (value === null || value === undefined || this.isUntyped(schema)) return;
    const expected = schema.type ?? "object";
    const found = typeOf(value);
    if (schema.type && found !== expected && !(found === "integer" && expected === "number"))
      this.decodeErrors.push({ fault: "type", field, value, expected, owner });
    else this.visitInside(value, schema, field, owner);
  }

  private visitInside(value: Json, schema: Schema, field: Field, owner: string): void {
    const { preserving } = this;
    this.preserving ||= schema["x-kubernetes-preserve-unknown-fields"] === true;
    if (Array.isArray(value)) this.visitList(value, schema, field, owner);
    else if (isObject(value)) this.visitObject(value, schema, field, owner);
    this.preserving = preserving;
  }

  private isUntyped(schema: Schema): boolean {
    if (schema["x-kubernetes-int-or-string"]) return true;
    if (this.reader === "client")
      return Boolean(schema.nullable || schema["x-kubernetes-preserve-unknown-fields"]);
    return schema.type === "string" && schema.format !== undefined && schema.format !== "byte";
  }

  private visitObject(object: JsonObject, schema: Schema, field: Field, owner: string): void {
    const isResource = schema["x-kubernetes-embedded-resource"];
    const isOpen =
      this.preserving ||
      (schema.additionalProperties ?? !(schema.properties || (isResource && this.reader === "apply")));
    for (const key of Object.keys(object).sort()) {
      const value = object[key] ?? null;
      const declared = childOf(schema, key);
      if (isResource && isTypeOrMetadata(key)) continue;
      if (typeof value === "string" && declared?.type === "string") continue;
      if (declared)
        this.visit(value, declared, field.next(key), schema.properties ? `${owner}.${key}` : owner);
      else if (!isOpen && (value !== null || this.reader === "apply"))
        this.decodeErrors.push({ fault: "unknown", field: field.next(key), value, expected: "", owner });
    }
    if (this.reader === "apply" || !schema.properties) return;
    for (const key of schema.required ?? []) {
      const isGiven = Object.hasOwn(object, key) && object[key] !== null;
      if (!isGiven && !propertyOf(schema, key)?.nullable)
        this.decodeErrors.push({
          fault: "missing",
          field: field.next(key),
          value: null,
          expected: "",
          owner,
        });
    }
  }

  private visitList(list: Json[], schema: Schema, field: Field, owner: string): void {
    const items = itemsOf(schema) ?? {};
    const listType = this.reader === "apply" ? schema["x-kubernetes-list-type"] : undefined;
    const keys = schema["x-kubernetes-list-map-keys"] ?? [];
    const seen = new Set<string>();
    const complain = (index: number, expected: string): void => {
      this.decodeErrors.push({
        fault: "list-key",
        field: field.next(index).renamed(field.name),
        value: null,
        expected,
        owner,
      });
    };
    for (const [index, item] of list.entries()) {
      if (listType !== "map" && listType !== "set") {
        this.visit(item, items, field.next(index), owner);
        continue;
      }
      const keyless = whyKeyless(item, keys) ?? whyKeysOmitted(item, keys, items);
      if (keyless) return complain(index, `element ${index}: ${keyless}`);
      const step =
        keys.length > 0 ? itemStep(item, keys, (key) => propertyOf(items, key)?.default) : setStep(item);
      if (seen.has(step)) complain(index, `duplicate entries for key ${step}`);
      seen.add(step);
      this.visit(item, items, field.next(index).renamed(field.name + step), owner);
    }
  }
}

function whyKeysOmitted(item: Json, keys: string[], items: Schema): string | undefined {
  if (keys.length === 0 || !isObject(item)) return undefined;
  const omitted = keys.filter(
    (key) => !Object.hasOwn(item, key) && propertyOf(items, key)?.default === undefined,
  );
  if (omitted.length < keys.length) return undefined;
  const quoted = keys.map((key) => JSON.stringify(key)).join(" ");
  return `associative list with keys has an element that omits all key fields [${quoted}] (and doesn't have default values for any key fields)`;
}
