// What differs between Helm's two YAML writers.
import { bytesOf, toBinary, toValidUtf8 } from "../gotemplate/bytes.ts";
import { GoError } from "../gotemplate/functions.ts";
import { GoStruct, SizedInt, isExported, type GoList, type GoMap, type Value } from "../gotemplate/value.ts";
import { compareKeys } from "./key-order.ts";
import { floatText, resolvePlain } from "./scalars.ts";

/** A scalar that needs no quotes. */
export class Verbatim {
  constructor(private readonly text: string) {}

  at(indent: number): string {
    return this.text.replaceAll("\n", `\n${" ".repeat(indent)}`);
  }
}

export type Node = string | Verbatim | GoList | GoMap;

export interface Dialect {
  width: number;
  indentsLists: boolean;
  tabsInBlocks: boolean;
  /** The outermost level of a value, in the terms that YAML has. */
  simplify(value: Value): Node;
  keys(map: GoMap): string[];
  key(text: string): string;
}

export const V2: Dialect = {
  width: 80,
  indentsLists: false,
  tabsInBlocks: false,
  simplify: throughJson,
  keys: (map) => [...map.keys()].sort((a, b) => compareKeys(a, b, "v2")),
  key: keyThroughJson,
};

/** Maps that stand for structs, whose fields stay in their order. */
const structs = new WeakSet<GoMap>();

export const V3: Dialect = {
  width: Infinity,
  indentsLists: true,
  tabsInBlocks: true,
  simplify: byReflection,
  keys: (map) =>
    structs.has(map) ? [...map.keys()] : [...map.keys()].sort((a, b) => compareKeys(a, b, "v3")),
  key: (text) => text,
};

function throughJson(value: Value): Node {
  if (typeof value === "string") return stringThroughJson(value);
  if (typeof value === "number") return new Verbatim(numberThroughJson(value));
  if (typeof value !== "object" || value === null) return new Verbatim(String(value));
  if (value instanceof SizedInt) return new Verbatim(String(value.value));
  if (value instanceof GoStruct) return throughJson(value.marshal());
  if (value instanceof Uint8Array) return btoa(toBinary(value));
  return value.type?.nil ? new Verbatim("null") : value;
}

/** JSON leaves these characters as they are, and YAML then refuses them or takes one for a line break. */
function stringThroughJson(text: string): string {
  if (!/[\x7f-\x9f\ud800-\udfff\ufffe\uffff]/.test(text)) return text;
  if (/[\x7f-\x84\x86-\x9f\ufffe\uffff]/.test(text))
    throw new GoError("yaml: control characters are not allowed");
  return toValidUtf8(text).replace(
    /(?<! ) *\x85[ \x85]*/g,
    (run) => "\n".repeat(run.split("\x85").length - 2) || " ",
  );
}

/** YAML looks for a key's colon on the same line, within 1,024 characters. */
function keyThroughJson(text: string): string {
  if (text.length > 1022 || text.includes("\x85"))
    throw new GoError("yaml: did not find expected ',' or '}'");
  return stringThroughJson(text);
}

/** JSON writes a whole number without an exponent, so it comes back as an integer if it fits one. */
function numberThroughJson(value: number): string {
  if (!Number.isFinite(value)) throw new GoError(`json: unsupported value: ${value}`);
  const isInteger = Number.isSafeInteger(value) || typeof resolvePlain(String(value)) === "bigint";
  return isInteger ? String(value) : floatText(value);
}

function byReflection(value: Value): Node {
  if (typeof value === "string") return toValidUtf8(value) === value ? value : binary(value);
  if (typeof value === "number") return new Verbatim(floatText(value));
  if (typeof value !== "object" || value === null) return new Verbatim(String(value));
  if (value instanceof SizedInt)
    return value.typeName === "time.Duration" && value.text
      ? value.text()
      : new Verbatim(String(value.value));
  if (value instanceof Uint8Array) return Array.from(value, BigInt);
  return value instanceof GoStruct ? struct(value) : value;
}

function struct(value: GoStruct): Node {
  const marshalled = value.marshal();
  if (typeof marshalled === "string")
    return value.typeName === "time.Time" ? new Verbatim(marshalled) : marshalled;
  const fields = [...value.fields()].filter(([name]) => isExported(name));
  const map = new Map(fields.map(([name, field]) => [name.toLowerCase(), field]));
  structs.add(map);
  return map;
}

function binary(text: string): Verbatim {
  const letters = btoa(toBinary(bytesOf(text)));
  return new Verbatim(
    `!!binary ${letters.length < 70 ? letters : `|${letters.replace(/.{1,70}/g, "\n$&")}`}`,
  );
}
