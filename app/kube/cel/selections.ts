import type { RuledNode } from "../crds/schema-survey.ts";
import { itemsOf, type Schema, valuesOf } from "../schema.ts";
import { celNamesOf, COMPREHENSIONS, isFieldName, type Token } from "./tokens.ts";

/** Why a rule does not compile, and where in its text. */
export interface Slip {
  at: number;
  words: string;
}

/** A variable and the fields taken from it, such as `self.ports` or `port.name`. */
export interface Selection {
  /** The indexes of its first token and of the first after it. */
  start: number;
  end: number;
  /** Missing where the type cannot be told. */
  schema?: Schema;
  slip?: Slip;
}

interface Scope {
  variable?: string;
  list?: Schema;
}

/** Follows each use of `self`, and of the variables of loops over its lists, through the schema. */
export function selectionsIn(tokens: Token[], node: RuledNode): Selection[] {
  const self = node.isResource ? asResource(node.schema) : node.schema;
  const selections: Selection[] = [];
  const scopes: Scope[] = [];
  const text = (index: number): string => tokens[index]?.text ?? "";
  for (const index of tokens.keys()) {
    const word = text(index);
    if (word === ")") scopes.pop();
    if (word === "(") scopes.push(scopeAt(index, text, selections.at(-1)));
    const scope = scopes.findLast(({ variable }) => variable === word);
    const schema = scope ? scope.list && itemsOf(scope.list) : word === "self" ? self : undefined;
    if (schema && !isFieldName(tokens, index))
      selections.push({ start: index, ...follow(tokens, index, schema) });
  }
  return selections;
}

function scopeAt(bracket: number, text: (index: number) => string, receiver: Selection | undefined): Scope {
  if (!COMPREHENSIONS.has(text(bracket - 1)) || text(bracket - 2) !== ".") return {};
  // With two variables, the first is an index.
  const isOverItems = receiver?.end === bracket - 2 && receiver.schema?.items && text(bracket + 4) !== ",";
  return { variable: text(bracket + 1), list: isOverItems ? receiver.schema : undefined };
}

const TEXT: Schema = { type: "string" };

/** A rule sees the type of a resource, and of its metadata only the name, unless the schema spells out more. */
export function asResource(schema: Schema): Schema {
  const declared = schema.properties?.metadata?.properties;
  const metadata: Schema = { type: "object", properties: { name: TEXT, generateName: TEXT, ...declared } };
  return { ...schema, properties: { apiVersion: TEXT, kind: TEXT, ...schema.properties, metadata } };
}

function follow(tokens: Token[], start: number, from: Schema): Pick<Selection, "end" | "schema" | "slip"> {
  let schema = from;
  for (let end = start + 1; ; end += 2) {
    const [dot, name, next] = [tokens[end], tokens[end + 1], tokens[end + 2]];
    if (dot?.text !== "." || !name || !/^\w+$/.test(name.text) || next?.text === "(") return { end, schema };
    const slip = (words: string): { end: number; slip: Slip } => ({ end, slip: { at: dot.at, words } });
    const type = celTypeOf(schema);
    if (type) return slip(`type '${type}' does not support field selection`);
    if (schema.type !== "object" || schema.additionalProperties === true) return { end };
    const inner = valuesOf(schema) ?? propertyNamed(schema, name.text);
    if (!inner) return slip(`undefined field '${name.text}'`);
    schema = inner["x-kubernetes-embedded-resource"] ? asResource(inner) : inner;
  }
}

export function propertyNamed({ properties = {} }: Schema, name: string): Schema | undefined {
  if (Object.hasOwn(properties, name)) return properties[name];
  return Object.entries(properties).find(([key]) => celNamesOf(key).includes(name))?.[1];
}

const CEL_TYPES = new Map([
  ["integer", "int"],
  ["number", "double"],
  ["boolean", "bool"],
  ["string", "string"],
]);

/** The type of a plain scalar. A format may turn a string into a timestamp, a duration or bytes. */
export function celTypeOf(schema: Schema | undefined): string | undefined {
  if (!schema || schema["x-kubernetes-int-or-string"] || schema.nullable) return undefined;
  return schema.type === "string" && schema.format ? undefined : CEL_TYPES.get(schema.type ?? "");
}
