import { isObject, type Json, type JsonObject } from "../../json/value.ts";
import { mapFields, mapItems } from "../edit.ts";
import type { Field } from "../field.ts";
import { stepOfItem } from "../fields/layout.ts";
import { type DecodeError, whyKeyless } from "./decode-error.ts";
import { type Shape, STRING } from "./shape.ts";

export interface Decoded {
  /** As the server would write it back: without nulls, empty values, and whatever did not fit. */
  value: JsonObject;
  decodeErrors: DecodeError[];
}

/** Reads an object into a Go type. What needs no change keeps its identity. */
export function decode(object: Json, shape: Shape, field: Field): Decoded {
  const decoder = new Decoder(field);
  const value = decoder.read(object, shape);
  return { value: isObject(value) ? value : {}, decodeErrors: decoder.decodeErrors };
}

const ZERO: Record<Shape["type"], Json> = {
  string: "",
  boolean: false,
  integer: 0,
  number: 0,
  array: [],
  object: {},
  scalar: "",
  any: null,
};

class Decoder {
  readonly decodeErrors: DecodeError[] = [];
  // The way from the root, in three stacks: each step, the type that it was taken in, and the value that it led to.
  private readonly steps: (string | number)[] = [];
  private readonly owners: Shape[] = [];
  private readonly values: Json[] = [];

  constructor(private readonly root: Field) {}

  read(value: Json, shape: Shape): Json | undefined {
    if (value === null) return undefined;
    if (!fits(value, shape)) {
      const other = shape.alternatives?.find((each) => fits(value, each));
      if (other) return other.type === "any" ? undefined : this.read(value, { ...other, alternatives: [] });
      this.report("type", value, shape);
      // An apply takes an integer that is too large, and cuts off what does not fit.
      return shape.goName === "int32" && Number.isInteger(value) ? Number(value) | 0 : undefined;
    }
    if (typeof value !== "object" || shape.type === "any") return value;
    const { element } = shape;
    if (!element) return this.readStruct(value as JsonObject, shape);
    const readElement = (item: Json, step: string | number): Json => {
      if (typeof item === "string" && fits(item, element)) return item;
      const isStrayNull = item === null && element.type !== "any";
      return this.descend(item, isStrayNull ? "null" : element, step, shape) ?? ZERO[element.type];
    };
    if (!Array.isArray(value)) return mapFields(value, readElement);
    if (shape.keys) this.checkKeys(value, shape.keys, shape);
    return mapItems(value, readElement);
  }

  private checkKeys(list: Json[], keys: string[], shape: Shape): void {
    const seen = new Set<string>();
    for (const [index, item] of list.entries()) {
      const keyless = whyKeyless(item, keys);
      if (keyless) return this.reportKey(index, `element ${index}: ${keyless}`, shape);
      if (list.length === 1) return;
      const step = stepOfItem(item, keys);
      // What an omitted key defaults to varies with the server.
      if (seen.has(step) && step !== "[]") this.reportKey(index, `duplicate entries for key ${step}`, shape);
      seen.add(step);
    }
  }

  private reportKey(index: number, complaint: string, shape: Shape): void {
    const error = this.errorAt("list-key", null, shape);
    this.decodeErrors.push({ ...error, field: error.field.next(index), expected: complaint });
  }

  private readStruct(object: JsonObject, shape: Shape): JsonObject {
    if (holdsOnlyText(object, shape)) return object;
    const known = shape.known?.get(object);
    if (known) return known;
    const decodeErrorsBefore = this.decodeErrors.length;
    shape.required?.forEach(
      (key) => (object[key] ?? null) === null && this.descend(null, "missing", key, shape),
    );
    const read = mapFields(object, (value, key) => {
      const declared = shape.fields?.get(key);
      // By far the most common field: a type or a description.
      if (declared === STRING && typeof value === "string") return value || undefined;
      const child = this.descend(value, declared ?? "unknown", key, shape);
      return declared?.keepsZero || !isZero(child) ? child : undefined;
    });
    if (this.decodeErrors.length === decodeErrorsBefore) shape.known?.set(object, read);
    return read;
  }

  private descend(
    value: Json,
    shape: Shape | "unknown" | "missing" | "null",
    step: string | number,
    owner: Shape,
  ): Json | undefined {
    this.steps.push(step);
    this.owners.push(owner);
    this.values.push(value);
    const read = typeof shape === "string" ? this.report(shape, value, owner) : this.read(value, shape);
    this.steps.pop();
    this.owners.pop();
    this.values.pop();
    return read;
  }

  private report(fault: DecodeError["fault"], value: Json, shape: Shape): undefined {
    this.decodeErrors.push(this.errorAt(fault, value, shape));
  }

  private errorAt(fault: DecodeError["fault"], value: Json, shape: Shape): DecodeError {
    const inStructs = this.steps.filter((_, index) => this.owners[index]?.fields);
    const owner = this.owners.findLast(({ fields }) => fields);
    return {
      fault,
      field: this.root.child(...this.steps),
      keyedName: this.keyedName(),
      value,
      expected: shape.type,
      owner: owner?.goName ?? "",
      hidden: shape.alternatives !== undefined || this.owners.some(({ alternatives }) => alternatives),
      go: {
        type: shape.goName,
        path: [...this.root.path, ...inStructs].join("."),
        complaint: shape.complaint?.(value),
        model: fault === "type" && shape.fields ? shape.model : owner?.model,
        isStruct: shape.fields !== undefined,
      },
    };
  }

  private keyedName(): string {
    const keyed = this.steps.reduce<Field>((parent, step, index) => {
      const [keys, item = null] = [this.owners[index]?.keys, this.values[index]];
      return keys ? parent.next(step).renamed(parent.name + stepOfItem(item, keys)) : parent.next(step);
    }, this.root);
    return keyed.name;
  }
}

function fits(value: Json, { type, takes, complaint }: Shape): boolean {
  if (complaint?.(value)) return false;
  if (takes) return takes(value);
  if (type === "scalar") return typeof value !== "object";
  if (type === "object") return isObject(value);
  if (type === "array") return Array.isArray(value);
  if (type === "integer") return Number.isInteger(value);
  return type === "any" || typeof value === type;
}

/** Such as a schema of a type and a description, which half of a CRD's are. */
function holdsOnlyText(object: JsonObject, { fields, required }: Shape): boolean {
  for (const key in object) {
    const value = object[key];
    if (typeof value !== "string" || !value || fields?.get(key) !== STRING) return false;
  }
  return !required?.length;
}

function isZero(value: Json | undefined): boolean {
  if (!value) return true;
  if (typeof value !== "object") return false;
  for (const _ in value) return false;
  return true;
}
