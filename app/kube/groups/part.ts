import { field as fieldOf, isObject, type Json, type JsonObject, listAt, textAt } from "../../json/value.ts";
import { QUANTITY } from "../decode/scalars.ts";
import type { Shape } from "../decode/shape.ts";
import { objectAt } from "../edit.ts";
import type { Field } from "../field.ts";
import type { NameRule } from "../names.ts";
import { canonicalQuantity, parseQuantity } from "../quantity.ts";
import type { FieldProblem } from "../types.ts";

/**
 * A part of a decoded, defaulted object under validation: its value, type and place. What is found wrong
 * with any part gathers in `problems`. As in Go, a part that is not set reads as zero.
 */
export class Part {
  constructor(
    readonly value: Json | undefined,
    readonly shape: Shape | undefined,
    readonly field: Field,
    readonly minor: number,
    readonly problems: FieldProblem[],
  ) {}

  get isSet(): boolean {
    return this.value !== undefined;
  }

  get text(): string {
    return textAt(this.value);
  }

  get number(): number {
    return typeof this.value === "number" ? this.value : 0;
  }

  get quantity(): bigint {
    return parseQuantity(this.value) ?? 0n;
  }

  get object(): JsonObject {
    return objectAt(this.value);
  }

  get list(): Json[] {
    return listAt(this.value);
  }

  has(key: string): boolean {
    return fieldOf(this.value, key) !== undefined;
  }

  get(key: string, ...deeper: string[]): Part {
    const child = this.like(fieldOf(this.value, key), this.shape?.fields?.get(key), this.field.next(key));
    return deeper.reduce((parent, step) => parent.get(step), child);
  }

  /** A field, if it is set. */
  find(key: string): Part | undefined {
    return this.has(key) ? this.get(key) : undefined;
  }

  /** A field, or a complaint that it is not set. */
  need(key: string, detail = ""): Part | undefined {
    return this.find(key) ?? this.get(key).required(detail);
  }

  /** The items of the list in a field. */
  items(key: string): Part[] {
    return this.find(key)?.each() ?? [];
  }

  each(): Part[] {
    return this.list.map((item, index) => this.like(item, this.shape?.element, this.field.next(index)));
  }

  entry(key: string): Part {
    return this.like(fieldOf(this.value, key), this.shape?.element, this.field.key(key));
  }

  /** The entries of the map in a field. */
  entries(key: string): [string, Part][] {
    const map = this.get(key);
    return Object.keys(map.object).map((name) => [name, map.entry(name)]);
  }

  /** The same part, under the name that the server's messages give it: that of another part, and steps from there. */
  namedAs(other: Part, ...steps: (string | number)[]): Part {
    return this.like(this.value, this.shape, this.field.renamed(other.field.child(...steps).name));
  }

  without(...keys: string[]): Part {
    const kept = Object.entries(this.object).filter(([key]) => !keys.includes(key));
    return this.withValue(Object.fromEntries(kept));
  }

  withValue(value: Json | undefined): Part {
    return this.like(value, this.shape, this.field);
  }

  private like(value: Json | undefined, shape: Shape | undefined, field: Field): Part {
    return new Part(value, shape, field, this.minor, this.problems);
  }

  report(...problems: FieldProblem[]): undefined {
    for (const problem of problems) this.problems.push(problem);
  }

  required(detail = ""): undefined {
    this.report(this.field.required(detail));
  }

  forbidden(detail: string): undefined {
    this.report(this.field.forbidden(detail));
  }

  invalid(detail: string, shown = this.shown): undefined {
    this.report(this.field.invalid(shown, detail));
  }

  duplicate(shown = this.shown): undefined {
    this.report(this.field.duplicate(shown));
  }

  notFound(): undefined {
    this.report(this.field.problem("Not found", JSON.stringify(this.text)));
  }

  private get shown(): Json | undefined {
    if (this.isSet && this.shape?.goName === QUANTITY.goName) return canonicalQuantity(this.value);
    if (this.isSet || this.shape?.keepsZero) return this.value;
    return this.shape?.type === "string" ? "" : this.shape?.type === "integer" ? 0 : null;
  }

  follows(rule: NameRule, text = this.text): void {
    for (const words of rule(text)) this.invalid(words, text);
  }

  /** Without a list, the one that OpenAPI gives the field. */
  oneOf(supported: readonly string[] | undefined = this.shape?.enumeration): void {
    if (supported && !supported.includes(this.text))
      this.report(this.field.unsupported(this.text, supported));
  }

  nonNegative(): void {
    if (this.number < 0) this.invalid("must be greater than or equal to 0");
  }

  between(least: number, most: number, detail = `must be between ${least} and ${most}, inclusive`): void {
    if (this.number < least || this.number > most) this.invalid(detail, this.number);
  }

  /** Complains of a value that has been seen, and notes it. */
  unique(seen: Set<string>): void {
    if (seen.has(this.text)) this.duplicate();
    seen.add(this.text);
  }

  /** What OpenAPI says of this struct's own fields: the texts and lists that are required, and the enumerations. */
  asDeclared(): this {
    const { required = [], fields } = this.shape ?? {};
    for (const key of required)
      if (["string", "array"].includes(fields?.get(key)?.type ?? "")) this.need(key);
    for (const key in this.object) {
      const { enumeration, element } = fields?.get(key) ?? {};
      if (enumeration)
        for (const part of element ? this.items(key) : [this.get(key)]) part.oneOf(enumeration);
    }
    return this;
  }

  /** Quantities are equal by amount, however they are spelt. */
  equals(other: Part): boolean {
    return isSame(this.value, other.value, this.shape);
  }

  immutable(old: Part, detail = "field is immutable"): void {
    if (!this.equals(old)) this.invalid(detail);
  }
}

function isSame(a: Json | undefined, b: Json | undefined, shape: Shape | undefined): boolean {
  if (a === b) return true;
  if (shape?.goName === QUANTITY.goName) {
    const zero = shape.keepsZero ? undefined : 0n;
    return (parseQuantity(a) ?? zero) === (parseQuantity(b) ?? zero);
  }
  if (Array.isArray(a) && Array.isArray(b))
    return a.length === b.length && a.every((item, index) => isSame(item, b[index], shape?.element));
  if (!isObject(a) || !isObject(b)) return false;
  return Object.keys({ ...a, ...b }).every((key) =>
    isSame(fieldOf(a, key), fieldOf(b, key), shape?.element ?? shape?.fields?.get(key)),
  );
}
