// Fits values to the parameter types that a function declares, or says in Go's words why they do not fit.
import type { Result } from "./frame.ts";
import type { Constant } from "./nodes.ts";
import { retyped } from "./retype.ts";
import {
  GoStruct,
  STRING_SLICE,
  SizedInt,
  isList,
  isMap,
  typeName,
  typed,
  type ParameterType,
} from "./value.ts";

/** Stands for an argument that does not fit. */
export const WRONG_TYPE = Symbol("wrong type");

const GO_NAMES: Partial<Record<ParameterType, string>> = {
  map: "map[string]interface {}",
  list: "[]interface {}",
};

const CONSTANT_NAMES: Partial<Record<ParameterType, string>> = {
  string: "string",
  bool: "bool",
  int: "integer",
  int64: "integer",
  uint32: "unsigned integer",
  float64: "float",
};

function goName(type: ParameterType): string {
  return GO_NAMES[type] ?? type.replace("struct:", "");
}

export function fitValue(value: Result, type: ParameterType): unknown {
  switch (type) {
    case "any":
      return value ?? null;
    case "reflected":
      return value;
    case "string":
      return typeof value === "string" ? value : WRONG_TYPE;
    case "int":
      return typeof value === "bigint" ? Number(value) : WRONG_TYPE;
    case "bool":
      return typeof value === "boolean" ? value : WRONG_TYPE;
    case "float64":
      return typeof value === "number" ? value : WRONG_TYPE;
    case "map":
      if (value === undefined) return typed({ name: goName(type), nil: true }, new Map());
      if (!isMap(value) || value.type?.zero !== undefined) return WRONG_TYPE;
      return value.type?.methods ? retyped(value) : value;
    case "list":
    case "[]string":
      if (value === undefined) return typed({ name: goName(type), nil: true }, []);
      return isList(value) && isAssignable(typeName(value), type) ? value : WRONG_TYPE;
    case "int64":
    case "uint32":
      if (!(value instanceof SizedInt) || value.typeName !== type) return WRONG_TYPE;
      return type === "int64" ? value.value : Number(value.value);
    default:
      // Go follows a pointer where a struct is wanted.
      return value instanceof GoStruct &&
        value.typeName.replace(/^\*/, "") === goName(type).replace(/^\*/, "")
        ? value
        : WRONG_TYPE;
  }
}

/** The only named slices that templates meet are slices of strings. */
function isAssignable(name: string, type: "list" | "[]string"): boolean {
  return (name.startsWith("[]") ? name : STRING_SLICE.name) === goName(type);
}

export function wrongValueMessage(value: Result, type: ParameterType): string {
  if (value === undefined) return `invalid value; expected ${goName(type)}`;
  return `wrong type for value; expected ${goName(type)}; got ${value === null ? "interface {}" : typeName(value)}`;
}

export function fitConstant({ value, asInteger, asFloat }: Constant, type: ParameterType): unknown {
  if (value === null) return fitValue(undefined, type);
  if (type === "float64") return asFloat ?? WRONG_TYPE;
  if (type === "int64") return asInteger ?? WRONG_TYPE;
  if (type === "int") return asInteger === undefined ? WRONG_TYPE : Number(asInteger);
  if (type === "uint32")
    return asInteger === undefined || asInteger < 0n ? WRONG_TYPE : Number(BigInt.asUintN(32, asInteger));
  return value === undefined ? WRONG_TYPE : fitValue(value, type);
}

export function wrongConstantMessage({ value, text }: Constant, type: ParameterType): string {
  if (value === null) return `cannot assign nil to ${goName(type)}`;
  if (type === "any" || type === "reflected") return `${text} overflows int`;
  const expected = CONSTANT_NAMES[type];
  return expected
    ? `expected ${expected}; found ${text}`
    : `can't handle ${text} for arg of type ${goName(type)}`;
}
