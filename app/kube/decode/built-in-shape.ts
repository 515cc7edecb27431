// The table has a row for each kind, which names its struct, and a row for each struct, with an entry
// for each field: `name:type`, then `!` if it is required, then `(a|b)` if it is an enumeration, then
// `@first-last` unless all minors have it so.
//   *T  a pointer, so that its zero value differs from none
//   []T  a list      [a,b]T  a list with keys      [=]T  a set      {}T  a map      =T  owned as a whole
// A struct of the same package goes by its bare name.
import { getOrInsert } from "../../collections/get-or-insert.ts";
import { partitionPoint } from "../../collections/partition-point.ts";
import type { JsonObject } from "../../json/value.ts";
import { BUILT_IN_TYPES } from "./built-in-types.generated.ts";
import { BYTES, INT_OR_STRING, QUANTITY, TIME } from "./scalars.ts";
import { ANY, BOOLEAN, FLOAT, INT32, INT64, kept, listOf, mapOf, type Shape, STRING } from "./shape.ts";

const SCALARS = new Map(
  Object.entries({
    any: ANY,
    bool: BOOLEAN,
    bytes: BYTES,
    float64: FLOAT,
    int32: INT32,
    int64: INT64,
    intOrString: INT_OR_STRING,
    quantity: QUANTITY,
    string: STRING,
    time: TIME,
  }),
);

type Members = Required<Pick<Shape, "fields" | "required">>;

const shapes = new Map<string, Shape>();
const rows = BUILT_IN_TYPES.split("\n");

/** The type of a built-in kind in one minor of Kubernetes. Only the structs that an object uses are ever parsed. */
export function builtInShape(apiVersion: string, kind: string, minor: number): Shape | undefined {
  const key = `${apiVersion}/${kind} ${minor}`;
  const [name] = shapes.has(key) ? [] : rowOf(`${apiVersion}/${kind}`);
  if (name) shapes.set(key, structShape(name, minor));
  return shapes.get(key);
}

function rowOf(name: string): string[] {
  const start = `${name} `;
  // The rows are sorted.
  const row = rows[partitionPoint(rows, (each) => each < start)];
  return row?.startsWith(start) ? row.slice(start.length).split(" ") : [];
}

function structShape(name: string, minor: number, atomic = false, isPointer = false): Shape {
  const key = `${name} ${minor} ${atomic} ${isPointer}`;
  return getOrInsert(shapes, key, () => new LazyStruct(name, minor, atomic, isPointer));
}

class LazyStruct implements Shape {
  readonly type = "object";
  /** A write reads its object more than once. */
  readonly known = new WeakMap<JsonObject, JsonObject>();
  private members?: Members;

  constructor(
    private readonly name: string,
    private readonly minor: number,
    readonly atomic: boolean,
    readonly keepsZero: boolean,
  ) {}

  get goName(): string {
    return this.name.split(".").slice(-2).join(".");
  }

  get model(): string {
    return `io.k8s.${this.name.includes(".pkg.") ? "" : "api."}${this.name}`;
  }

  get fields(): Members["fields"] {
    return this.parsed().fields;
  }

  get required(): string[] {
    return this.parsed().required;
  }

  private parsed(): Members {
    return (this.members ??= parseMembers(this.name, this.minor));
  }
}

function parseMembers(name: string, minor: number): Members {
  const home = name.slice(0, name.lastIndexOf(".") + 1);
  const members: Members = { fields: new Map(), required: [] };
  for (const entry of rowOf(name)) {
    const [, key = "", type = "", required, values, first, last] =
      /^(.+):([^!(@]+)(!)?(?:\((.*)\))?(?:@(\d+)-(\d+)?)?$/.exec(entry) ?? [];
    if (minor < Number(first ?? minor) || minor > Number(last ?? minor)) continue;
    const shape = parseType(type, home, minor);
    members.fields.set(key, values ? { ...shape, enumeration: values.split("|") } : shape);
    if (required) members.required.push(key);
  }
  return members;
}

function parseType(type: string, home: string, minor: number): Shape {
  const [, pointer, whole, keys, map, rest = ""] = /^(\*)?(=)?(?:\[(.*?)\]|(\{\}))?(.+)$/.exec(type) ?? [];
  const atomic = whole !== undefined;
  if (map) return { ...mapOf(parseType(rest, home, minor)), atomic };
  if (keys === undefined) {
    const scalar = SCALARS.get(rest);
    if (scalar) return pointer ? kept(scalar) : scalar;
    return structShape(rest.includes(".") ? rest : home + rest, minor, atomic, !!pointer);
  }
  const listKeys = keys === "=" ? [] : keys ? keys.split(",") : undefined;
  return listOf(parseType(rest, home, minor), listKeys);
}
