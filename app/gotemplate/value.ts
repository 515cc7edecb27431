import type { Json, JsonObject } from "../json/value.ts";

/**
 * A Go value: `null` is nil, a number is a float64, a bigint is an int, a Uint8Array is a []byte.
 * Strings may hold invalid UTF-8: see bytes.ts.
 */
export type Value =
  null | boolean | number | bigint | string | SizedInt | Uint8Array | GoList | GoMap | GoStruct;

/** What sets a slice or map apart from a plain `[]interface {}` or `map[string]interface {}`. */
export interface CollectionType {
  /** As `%T` prints it: `[]string`, `chartutil.Values`. */
  name: string;
  /** What a missing key gives, where that is not nil: "" for a `map[string]string`. */
  zero?: Value;
  /** A nil slice or map, which is empty but marshals as null. */
  nil?: boolean;
  /** Each takes the collection as its first argument. */
  methods?: ReadonlyMap<string, Method>;
}

export interface GoList extends Array<Value> {
  type?: CollectionType;
}

export interface GoMap extends Map<string, Value> {
  type?: CollectionType;
  /** Where this map is in the input, if reads of its entries are to be traced. */
  origin?: Origin;
  /** Set if it is one of the roots of a render's inputs. */
  rootName?: string;
}

/** A path, from its last key back. The root has no parent, and its key is no part of the path. */
export interface Origin {
  parent: Origin | undefined;
  key: string | number;
  /** The whole path as text, once it has been asked for. */
  path?: string;
}

/** Go's parameter types, and what each arrives as. The engine checks them, with Go's errors. */
export interface Parameters {
  /** `interface {}`; a missing value arrives as null. */
  any: Value;
  /** `reflect.Value`, which tells a missing value from nil. */
  reflected: Value | undefined;
  string: string;
  bool: boolean;
  int: number;
  int64: bigint;
  uint32: number;
  float64: number;
  /** `map[string]interface {}`, or a type named after it. Nil arrives as an empty map whose `type.nil` is set. */
  map: GoMap;
  /** `[]interface {}`; nil arrives as for a map. */
  list: GoList;
  "[]string": string[];
}

/** A struct parameter is declared by its type's name: `struct:time.Time`. */
export type ParameterType = keyof Parameters | `struct:${string}`;

export interface Method {
  parameters: readonly ParameterType[];
  variadic: ParameterType | undefined;
  call(...args: unknown[]): Value;
}

export type IntType =
  "int" | "int8" | "int16" | "int32" | "int64" | "uint" | "uint8" | "uint16" | "uint32" | "uint64";

/** An integer of any type but `int`. A named one, such as time.Duration, overrides the rest. */
export class SizedInt {
  readonly methods: ReadonlyMap<string, Method> | undefined = undefined;

  constructor(
    readonly value: bigint,
    readonly kind: IntType,
  ) {}

  get typeName(): string {
    return this.kind;
  }

  /** Its `String` method, if it has one. */
  text?(): string;
}

/** A struct, or a pointer to one if `typeName` starts with `*`. */
export abstract class GoStruct {
  /** As `%T` prints it: `time.Time`, `*semver.Version`. */
  abstract readonly typeName: string;
  /** Each takes the struct as its first argument. */
  readonly methods: ReadonlyMap<string, Method> | undefined = undefined;

  /** In order of declaration. Templates reach those that start with a capital. */
  abstract fields(): ReadonlyMap<string, Value>;

  /** Its `String` method, if it has one. */
  text?(): string;

  field(name: string): Value | undefined {
    return this.fields().get(name);
  }

  /** What encoding/json makes of it; the entries of a map stay in their order. */
  marshal(): Value {
    return new Map([...this.fields()].filter(([name]) => isExported(name)));
  }
}

export function isExported(name: string): boolean {
  return /^\p{Lu}/u.test(name);
}

/** Wraps around as Go does. */
export function int64(value: bigint): SizedInt {
  return new SizedInt(BigInt.asIntN(64, value), "int64");
}

export const STRING_SLICE: CollectionType = { name: "[]string" };
export const INT_SLICE: CollectionType = { name: "[]int" };
export const STRING_MAP: CollectionType = { name: "map[string]string", zero: "" };

/** Marks a new list or map as being of a type. */
export function typed<Collection extends GoList | GoMap>(
  type: CollectionType,
  collection: Collection,
): Collection {
  collection.type = type;
  return collection;
}

export function isMap(value: Value | undefined): value is GoMap {
  return typeof value === "object" && value instanceof Map;
}

export function isList(value: Value | undefined): value is GoList {
  return Array.isArray(value);
}

/** What a path of keys leads to. */
export function valueAt(from: Value | undefined, keys: readonly string[]): Value | undefined {
  return keys.reduce<Value | undefined>((map, key) => (isMap(map) ? map.get(key) : undefined), from);
}

/** The value of an integer of any type. */
export function integerOf(value: Value | undefined): bigint | undefined {
  if (typeof value === "bigint") return value;
  return value instanceof SizedInt ? value.value : undefined;
}

/** As `%T` prints it. */
export function typeName(value: Value): string {
  if (value === null) return "<nil>";
  if (typeof value !== "object") return kindOf(value);
  if (isList(value)) return value.type?.name ?? "[]interface {}";
  if (isMap(value)) return value.type?.name ?? "map[string]interface {}";
  return value instanceof Uint8Array ? "[]uint8" : value.typeName;
}

/** The name of its `reflect.Kind`. */
export function kindOf(value: Value): string {
  if (typeof value === "string") return "string";
  if (typeof value === "boolean") return "bool";
  if (typeof value === "number") return "float64";
  if (typeof value === "bigint") return "int";
  if (value === null) return "invalid";
  if (isMap(value)) return "map";
  if (value instanceof SizedInt) return value.kind;
  if (value instanceof GoStruct) return value.typeName.startsWith("*") ? "ptr" : "struct";
  return "slice";
}

/** As `if` sees it. */
export function isTrue(value: Value | undefined): boolean {
  if (typeof value === "number") return value !== 0;
  if (typeof value !== "object" || value === null) return Boolean(value);
  if (isMap(value)) return value.size > 0;
  if (value instanceof SizedInt) return value.value !== 0n;
  return value instanceof GoStruct || value.length > 0;
}

/** A fresh copy, which templates may change. */
export function fromJson(json: JsonObject): GoMap;
export function fromJson(json: Json | undefined): Value;
export function fromJson(json: Json | undefined): Value {
  if (typeof json !== "object" || json === null) return json ?? null;
  if (Array.isArray(json)) return json.map(fromJson);
  const map: GoMap = new Map();
  for (const key of Object.keys(json)) map.set(key, fromJson(json[key]));
  return map;
}

/** Integers become numbers, so those past 2^53 lose digits. */
export function toJson(value: Value): Json {
  if (typeof value === "bigint") return Number(value);
  if (typeof value !== "object" || value === null) return value;
  if (isMap(value)) return Object.fromEntries(Array.from(value, ([key, item]) => [key, toJson(item)]));
  if (value instanceof SizedInt) return Number(value.value);
  if (value instanceof GoStruct) return toJson(value.marshal());
  return Array.from<Value, Json>(value, toJson);
}
