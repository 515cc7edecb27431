// The server's estimate of the most that an expression can cost.
import { itemsOf, type Schema, valuesOf } from "../schema.ts";
import { LIST_COST, LOOP_COSTS, MAP_COST, priceOf, scan } from "./prices.ts";
import { propertyNamed } from "./selections.ts";
import type { Expression } from "./syntax.ts";

interface Estimate {
  cost: number;
  size: number;
  schema: Schema;
  /** Whether it is a part of `self`. The server loses track of the sizes inside any other value. */
  isPart?: boolean;
  /** The size of an item, for a list that the expression has made. */
  itemSize?: number;
}

type Scope = ReadonlyMap<string, Estimate>;

export interface Sizes {
  of(schema: Schema): number;
  /** Of a string or list that the server can tell nothing about. */
  unknown: number;
}

const TEXT: Schema = { type: "string" };
const SCALAR: Schema = { type: "integer" };
const TEXTS: Schema = { type: "array", items: TEXT };
const NOTHING: Estimate = { cost: 0, size: 1, schema: SCALAR };

export function estimateCost(tree: Expression, self: Schema, sizes: Sizes): number {
  return new Estimator(self, sizes).of(tree, new Map()).cost;
}

const total = (parts: Estimate[]): number => parts.reduce((sum, { cost }) => sum + cost, 0);
const largest = (parts: Estimate[]): number => parts.reduce((most, { size }) => Math.max(most, size), 0);

class Estimator {
  constructor(
    private readonly self: Schema,
    private readonly sizes: Sizes,
  ) {}

  of(tree: Expression, scope: Scope): Estimate {
    const { form, word } = tree;
    if (form === "literal") return literal(word);
    if (form === "name") {
      const variable = scope.get(word) ?? (/^(self|oldSelf)$/.test(word) ? this.part(this.self) : NOTHING);
      return { ...variable, cost: 1 };
    }
    if (form === "method" && LOOP_COSTS.has(word)) return this.loop(tree, scope);
    const parts = tree.parts.map((part) => this.of(part, scope));
    const [first = NOTHING] = parts;
    if (form === "field") return { ...this.field(first, word), cost: first.cost + 1 };
    if (form === "list") {
      const schema = { type: "array", items: first.schema };
      return { cost: total(parts) + LIST_COST, size: parts.length, schema, itemSize: largest(parts) };
    }
    if (form === "map") {
      const schema = { type: "object", additionalProperties: parts[1]?.schema };
      return { cost: total(parts) + MAP_COST, size: parts.length / 2, schema, itemSize: largest(parts) };
    }
    return this.call(word, parts);
  }

  private part(schema: Schema): Estimate {
    return { cost: 0, size: this.sizes.of(schema), schema, isPart: true };
  }

  private unsized(schema: Schema): Estimate {
    const hasSize =
      schema.type === "array" || valuesOf(schema) || (schema.type === "string" && !schema.format);
    return { cost: 0, size: hasSize ? this.sizes.unknown : 1, schema };
  }

  private field({ schema, isPart }: Estimate, name: string): Estimate {
    const property = propertyNamed(schema, name.replace("?", ""));
    if (property && isPart && !name.startsWith("?")) return this.part(property);
    // In a list that the rule has made, the server looks the field up in `self`.
    const namesake = !isPart && propertyNamed(this.self, name);
    const inner = property ?? valuesOf(schema) ?? SCALAR;
    return namesake ? { ...this.part(namesake), schema: inner } : this.unsized(inner);
  }

  private item({ schema, isPart, itemSize }: Estimate): Estimate {
    const inner = itemsOf(schema) ?? valuesOf(schema) ?? SCALAR;
    if (isPart) return this.part(inner);
    // With no path to follow from `self`, the server takes the size of `self`.
    return { cost: 0, size: itemSize ?? this.sizes.of(this.self), schema: inner };
  }

  private loop({ word, parts: [source, ...rest] }: Expression, scope: Scope): Estimate {
    const range = source ? this.of(source, scope) : NOTHING;
    const hasTwo = word.startsWith("transform") || (word !== "map" && rest.length === 3);
    const item = this.item({ ...range, itemSize: undefined });
    const key: Estimate =
      range.schema.type === "array" ? NOTHING : { cost: 0, size: range.isPart ? 0 : item.size, schema: TEXT };
    const variables = hasTwo ? [key, item] : [range.schema.type === "array" ? item : key];
    const inner = new Map([
      ...scope,
      ...variables.map((each, index) => [rest[index]?.word ?? "", each] as const),
    ]);
    const steps = rest.slice(variables.length).map((step) => this.of(step, inner));
    const cost = range.cost + 1 + range.size * ((LOOP_COSTS.get(word) ?? 0) + total(steps));
    if (/^(all|exists)/.test(word)) return { ...NOTHING, cost: cost + Number(/one$/i.test(word)) };
    const made = (/^(filter|sortBy)$/.test(word) ? variables[0] : steps.at(-1)) ?? NOTHING;
    return {
      cost: cost + LIST_COST,
      size: range.size,
      schema: { type: "array", items: made.schema },
      itemSize: made.size,
    };
  }

  private call(name: string, parts: Estimate[]): Estimate {
    const [first = NOTHING, second = NOTHING, third = NOTHING] = parts;
    if (name === "has") return { ...NOTHING, cost: first.cost - 1 };
    if (name === "&&" || name === "||") return { ...NOTHING, cost: total(parts) };
    if (name === "?:")
      return {
        cost: first.cost + Math.max(second.cost, third.cost),
        size: largest([second, third]),
        schema: second.schema,
      };
    const result = this.resultOf(name, first, second, third);
    const operands = parts.map(({ size, schema }) => ({
      size,
      type: schema.format ? undefined : schema.type,
    }));
    const comparesTexts =
      /^(isSorted|min|max|indexOf|lastIndexOf)$/.test(name) && itemsOf(first.schema)?.type === "string";
    const price = name === "join" ? scan(result.size) : priceOf(name, operands);
    return { ...result, cost: total(parts) + price * (comparesTexts ? 1 + scan(this.item(first).size) : 1) };
  }

  private resultOf(name: string, first: Estimate, second: Estimate, third: Estimate): Estimate {
    const sized = (size: number, schema: Schema): Estimate => ({ cost: 0, size, schema });
    switch (name) {
      case "[]":
        return this.item(first);
      case "[?]":
        return this.unsized(this.item(first).schema);
      case "dyn":
        return first;
      case "+":
        return /^(string|array)$/.test(first.schema.type ?? "")
          ? sized(first.size + second.size, first.schema)
          : NOTHING;
      case "lowerAscii":
      case "upperAscii":
      case "substring":
      case "trim":
      case "find":
        return sized(first.size, TEXT);
      case "replace":
        return sized(
          third.size <= second.size ? first.size : Math.ceil(first.size / (second.size || 1)) * third.size,
          TEXT,
        );
      case "split":
      case "findAll":
        // A limit on the number of pieces is not followed, so it is taken to be small.
        return sized(third === NOTHING ? first.size : 1, TEXTS);
      case "join":
        return sized(
          first.size * this.item(first).size + (second === NOTHING ? 0 : (first.size - 1) * second.size),
          TEXT,
        );
      case "string":
      case "format":
        return this.unsized(TEXT);
      case "value":
      case "orValue":
        return this.unsized(first.schema);
      default:
        return NOTHING;
    }
  }
}

function literal(text: string): Estimate {
  const [, raw, , body] = /^[bB]?([rR]?)("""|'''|"|')([^]*)\2$/.exec(text) ?? [];
  if (body === undefined) return { ...NOTHING };
  const unescaped = raw ? body : body.replace(/\\(x..|u.{4}|U.{8}|\d{3}|.)/g, "_");
  return { cost: 0, size: Array.from(unescaped).length, schema: TEXT };
}
