// The functions that read and write YAML, JSON and TOML. Most hide a failure in their result.
import { type FunctionTable, GoError, type GoFunction, fn } from "../../gotemplate/functions.ts";
import { type Value, fromJson, isList, isMap, typed } from "../../gotemplate/value.ts";
import { YamlError, readYaml } from "../../goyaml/read.ts";
import { writePrettyYaml, writeYaml } from "../../goyaml/write.ts";
import { decodeJson } from "../../sprig/json-decode.ts";
import { encodeJson } from "../../sprig/json-encode.ts";
import type { HelmTraits } from "../versions.ts";
import { decodeToml, encodeToml } from "./toml.ts";

export const YAML_TO_JSON = "error converting YAML to JSON: ";
export const JSON_TO_GO = "error unmarshaling JSON: while decoding JSON: ";

const MAP = "map[string]interface {}";
const LIST = "[]interface {}";

/** As Go's errors name the type of a JSON value. */
export function jsonTypeOf(value: unknown): string {
  return Array.isArray(value) ? "array" : typeof value === "boolean" ? "bool" : typeof value;
}

function orElse(attempt: () => Value, fallback: (message: string) => Value): Value {
  try {
    return attempt();
  } catch (error) {
    if (error instanceof YamlError) return fallback(YAML_TO_JSON + error.message);
    if (error instanceof GoError) return fallback(error.message);
    throw error;
  }
}

function writer(write: (value: Value) => string): GoFunction {
  return fn(["any"], (value) =>
    orElse(
      () => write(value),
      () => "",
    ),
  );
}

function reader(type: typeof MAP | typeof LIST, read: (text: string) => Value, prefix = ""): GoFunction {
  const failure = (message: string): Value => (type === MAP ? new Map([["Error", message]]) : [message]);
  return fn(["string"], (text) =>
    orElse(() => {
      const value = read(text);
      if (value === null) return typed({ name: type, nil: true }, type === MAP ? new Map() : []);
      if (type === MAP ? isMap(value) : isList(value)) return value;
      return failure(`${prefix}json: cannot unmarshal ${jsonTypeOf(value)} into Go value of type ${type}`);
    }, failure),
  );
}

export function toYaml(value: Value): string {
  return writeYaml(value).replace(/\n$/, "");
}

export const FORMATS: FunctionTable = {
  toYaml: writer(toYaml),
  mustToYaml: fn(["any"], toYaml),
  toYamlPretty: writer((value) => writePrettyYaml(value).replace(/\n$/, "")),
  fromYaml: reader(MAP, (text) => fromJson(readYaml(text)) ?? new Map(), JSON_TO_GO),
  fromYamlArray: reader(LIST, (text) => fromJson(readYaml(text)) ?? [], JSON_TO_GO),

  toJson: writer(encodeJson),
  mustToJson: fn(["any"], (value) => encodeJson(value)),
  toPrettyJson: writer((value) => encodeJson(value, { pretty: true })),
  mustToPrettyJson: fn(["any"], (value) => encodeJson(value, { pretty: true })),
  toRawJson: fn(["any"], (value) => encodeJson(value, { raw: true })),
  mustToRawJson: fn(["any"], (value) => encodeJson(value, { raw: true })),
  fromJson: reader(MAP, decodeJson),
  fromJsonArray: reader(LIST, decodeJson),
  mustFromJson: fn(["string"], decodeJson),

  fromToml: reader(MAP, decodeToml),
};

/** Those that one Helm has in its own way. */
export function formatsOf({ tiller, tomlFloats }: HelmTraits["templates"]): FunctionTable {
  const toToml = (value: Value): string => encodeToml(value, tomlFloats);
  return {
    // Helm 2's keeps the final newline, and charts of its time count on that.
    ...(tiller && { toYaml: writer(writeYaml) }),
    // Its result is the error's text, but for nil, on which it panics.
    toToml: fn(["any"], (value) => (value === null ? toToml(value) : orElse(() => toToml(value), String))),
    mustToToml: fn(["any"], toToml),
  };
}
