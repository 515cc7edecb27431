import { isObject, type Json, type JsonObject } from "../../input/json.ts";
import { mapFields, mapItems } from "../edit.ts";
import type { Field } from "../field.ts";
import { base64Fault, type Misfit } from "./misfit.ts";
import { BYTES, type Shape, STRING } from "./shape.ts";

export interface Decoded {
  /** As the server would write it back: without nulls, empty values, and whatever did not fit. */
  value: JsonObject;
  misfits: Misfit[];
}

/** Reads an object into a Go type. What needs no change keeps its identity. */
export function decode(object: Json, shape: Shape, field: Field): Decoded {
  const decoder = new Decoder(field);
  const value = decoder.read(object, shape);
  return { value: isObject(value) ? value : {}, misfits: decoder.misfits };
}

const ZERO: Record<Shape["type"], Json> = {
  string: "",
  boolean: false,
  integer: 0,
  number: 0,
  array: [],
  object: {},
  any: null,
};

class Decoder {
  readonly misfits: Misfit[] = [];
  // The way from the root, in two stacks: each step, and the type that it was taken in.
  private readonly steps: (string | number)[] = [];
  private readonly owners: Shape[] = [];

  constructor(private readonly root: Field) {}

  read(value: Json, shape: Shape): Json | undefined {
    if (value === null) return undefined;
    if (!fits(value, shape)) {
      const other = shape.alternatives?.find((each) => fits(value, each));
      if (other) return other.type === "any" ? undefined : this.read(value, { ...other, alternatives: [] });
      this.report("type", value, shape);
      return undefined;
    }
    if (typeof value !== "object" || shape.type === "any") return value;
    const { element } = shape;
    if (!element) return this.readStruct(value as JsonObject, shape);
    const readElement = (item: Json, step: string | number): Json =>
      this.descend(item, element, step, shape) ?? ZERO[element.type];
    return Array.isArray(value) ? mapItems(value, readElement) : mapFields(value, readElement);
  }

  private readStruct(object: JsonObject, shape: Shape): JsonObject {
    const known = shape.known?.get(object);
    if (known) return known;
    const misfitsBefore = this.misfits.length;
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
    if (this.misfits.length === misfitsBefore) shape.known?.set(object, read);
    return read;
  }

  private descend(
    value: Json,
    shape: Shape | "unknown" | "missing",
    step: string | number,
    owner: Shape,
  ): Json | undefined {
    this.steps.push(step);
    this.owners.push(owner);
    const read = typeof shape === "string" ? this.report(shape, value, owner) : this.read(value, shape);
    this.steps.pop();
    this.owners.pop();
    return read;
  }

  private report(fault: Misfit["fault"], value: Json, shape: Shape): undefined {
    const inStructs = this.steps.filter((_, index) => this.owners[index]?.fields);
    this.misfits.push({
      fault,
      field: this.root.child(...this.steps),
      value,
      expected: shape.type,
      owner: this.owners.findLast(({ fields }) => fields)?.goName ?? "",
      hidden: shape.alternatives !== undefined || this.owners.some(({ alternatives }) => alternatives),
      go: { type: shape.goName, path: [...this.root.path, ...inStructs].join(".") },
    });
  }
}

function fits(value: Json, shape: Shape): boolean {
  const { type } = shape;
  if (shape === BYTES) return typeof value === "string" && base64Fault(value) === undefined;
  if (type === "object") return isObject(value);
  if (type === "array") return Array.isArray(value);
  if (type === "integer") return Number.isInteger(value);
  return type === "any" || typeof value === type;
}

function isZero(value: Json | undefined): boolean {
  if (!value) return true;
  if (typeof value !== "object") return false;
  for (const _ in value) return false;
  return true;
}
