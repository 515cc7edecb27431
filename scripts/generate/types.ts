// Writes app/kube/decode/built-in-types.generated.ts from the OpenAPI documents of real API servers.
//   kubectl get --raw /openapi/v2 > DIR/34.json   once for each minor
//   npm run generate:types -- DIR GO              GO holds the modules api and apimachinery, as vendor/k8s.io does
import { readdirSync, readFileSync, writeFileSync } from "node:fs";
import { join } from "node:path";
import { KUBE_VERSIONS, builtInKinds } from "../../app/kube/built-in.ts";
import { GoStructs } from "./go-structs.ts";

interface Definition {
  $ref?: string;
  type?: string;
  format?: string;
  enum?: string[];
  items?: Definition;
  properties?: Record<string, Definition>;
  additionalProperties?: Definition;
  required?: string[];
  "x-kubernetes-group-version-kind"?: { group: string; version: string; kind: string }[];
  "x-kubernetes-list-type"?: string;
  "x-kubernetes-list-map-keys"?: string[];
  "x-kubernetes-map-type"?: string;
  "x-kubernetes-patch-strategy"?: string;
  "x-kubernetes-patch-merge-key"?: string;
}
type Definitions = Record<string, Definition>;
/** Each struct's fields, and their types in the table's notation. */
type Structs = Map<string, Map<string, string>>;

const MINORS = KUBE_VERSIONS.map((version) => Number(version.slice(2))).toReversed();

/** Types that read themselves from a scalar, whatever OpenAPI calls them. */
const SCALARS: Record<string, string> = {
  Quantity: "quantity",
  IntOrString: "intOrString",
  Time: "time",
  MicroTime: "time",
};
const FORMATS: Record<string, string> = { byte: "bytes", double: "float64", int32: "int32", int64: "int64" };
const TYPES: Record<string, string> = { string: "string", boolean: "bool" };

const shortName = (name: string): string => name.replace(/^io\.k8s\.(api\.)?/, "");
const packageOf = (name: string): string => name.slice(0, name.lastIndexOf(".") + 1);

/** The list type decides, and failing that the strategy of a merge patch. */
function listKeys(list: Definition): string {
  const type = list["x-kubernetes-list-type"];
  if (type) return type === "set" ? "=" : (list["x-kubernetes-list-map-keys"]?.toSorted().join(",") ?? "");
  const merges = list["x-kubernetes-patch-strategy"]?.includes("merge");
  return merges ? (list["x-kubernetes-patch-merge-key"] ?? "=") : "";
}

/** The values that any record allows a field, by `struct field`: only some servers publish them. */
const enumerations = new Map<string, Set<string>>();

function noteEnumeration(name: string, key: string, property: Definition): void {
  const values = (property.items ?? property).enum;
  // The table has no way to write a space, which only the uses of a certificate have.
  if (!values || /(Status|Condition)$/.test(name) || values.join().includes(" ")) return;
  const known = enumerations.get(`${name} ${key}`) ?? [];
  enumerations.set(`${name} ${key}`, new Set([...known, ...values]));
}

/** Gathers the structs that one server's kinds are made of. */
class Reader {
  readonly structs: Structs = new Map();

  constructor(private readonly definitions: Definitions) {}

  addStruct(name: string): void {
    if (this.structs.has(shortName(name))) return;
    const fields = new Map<string, string>();
    this.structs.set(shortName(name), fields);
    const { properties = {}, required = [] } = this.definitions[name] ?? {};
    for (const [key, property] of Object.entries(properties)) {
      const type = this.notation(property, packageOf(name));
      noteEnumeration(shortName(name), key, property);
      fields.set(key, required.includes(key) ? `${type}!` : type);
    }
  }

  private notation(property: Definition, home: string): string {
    const { $ref, items, additionalProperties, format = "", type = "" } = property;
    const name = $ref?.replace("#/definitions/", "") ?? "";
    const target = this.definitions[name];
    const mapType = property["x-kubernetes-map-type"] ?? target?.["x-kubernetes-map-type"];
    const atomic = mapType === "atomic" ? "=" : "";
    if (items) return `[${listKeys(property)}]${this.notation(items, home)}`;
    if (additionalProperties) return `${atomic}{}${this.notation(additionalProperties, home)}`;
    if (!target) return FORMATS[format] ?? TYPES[type] ?? "any";
    if (!target.properties) return SCALARS[name.slice(packageOf(name).length)] ?? "any";
    this.addStruct(name);
    return atomic + (packageOf(name) === home ? name.slice(home.length) : shortName(name));
  }
}

/** The structs of one minor. Adds the struct of each kind to `roots`. */
function readRecord(file: string, minor: number, roots: Map<string, string>): Structs {
  const { definitions }: { definitions: Definitions } = JSON.parse(readFileSync(file, "utf8"));
  const served = new Set(
    builtInKinds(minor)
      .filter(({ scope, kind }) => scope !== "subresource" && kind !== "CustomResourceDefinition")
      .map(({ apiVersion, kind }) => `${apiVersion}/${kind}`),
  );
  const reader = new Reader(definitions);
  for (const [name, definition] of Object.entries(definitions)) {
    for (const { group, version, kind } of definition["x-kubernetes-group-version-kind"] ?? []) {
      const key = [group, version, kind].filter(Boolean).join("/");
      if (!served.has(key)) continue;
      roots.set(key, shortName(name));
      reader.addStruct(name);
    }
  }
  return reader.structs;
}

/** For a minor with no record: a type that accepts whatever the records on either side accept. */
function lenient(before: string | undefined, after: string | undefined): string | undefined {
  if (before === after) return before;
  const [a, b] = [before ?? after, after ?? before].map((type) => type?.replace("!", ""));
  if (a === b) return a;
  const [plainA, plainB] = [a, b].map((type) => type?.replace(/\[.*?\]/g, "[]").replaceAll("=", ""));
  return plainA === plainB ? plainA : "any";
}

function typeIn(records: Map<number, Structs>, minor: number, name: string, key: string): string | undefined {
  const having = MINORS.filter((each) => records.get(each)?.has(name));
  // Where a struct is not in use, any answer will do, and the nearest makes the shortest table.
  const before = having.findLast((each) => each <= minor) ?? having[0];
  const after = having.find((each) => each >= minor) ?? before;
  const [a, b] = [before, after].map((each) =>
    records
      .get(each ?? 0)
      ?.get(name)
      ?.get(key),
  );
  return lenient(a, b);
}

/** One entry for each run of minors in which the field has one type. */
function entries(key: string, types: (string | undefined)[]): string[] {
  if (types.every((type) => type === types[0])) return [`${key}:${types[0]}`];
  return types.flatMap((type, first) => {
    if (!type || type === types[first - 1]) return [];
    const end = types.findIndex((other, index) => index > first && other !== type);
    return `${key}:${type}@${MINORS[first]}-${end < 0 ? "" : MINORS[end - 1]}`;
  });
}

/** Adds what holds for all minors: whether the field is a pointer, and its enumeration. */
function annotated(type: string, name: string, key: string, go: GoStructs): string {
  const isPointer = !/[[{]|^any/.test(type) && !go.isPlain(name, key);
  const values = enumerations.get(`${name} ${key}`);
  return `${isPointer ? "*" : ""}${type}${values ? `(${[...values].sort().join("|")})` : ""}`;
}

function structRows(records: Map<number, Structs>, go: GoStructs): string[] {
  const all = [...records.values()];
  const names = new Set(all.flatMap((structs) => [...structs.keys()]));
  return [...names].map((name) => {
    const keys = new Set(all.flatMap((structs) => [...(structs.get(name)?.keys() ?? [])]));
    const typesOf = (key: string): (string | undefined)[] =>
      MINORS.map((minor) => typeIn(records, minor, name, key)).map(
        (type) => type && annotated(type, name, key, go),
      );
    return [name, ...[...keys].sort().flatMap((key) => entries(key, typesOf(key)))].join(" ");
  });
}

function writeTable(folder: string, go: GoStructs): void {
  const roots = new Map<string, string>();
  const records = new Map(
    readdirSync(folder)
      .filter((file) => file.endsWith(".json"))
      .map((file) => [parseInt(file), readRecord(join(folder, file), parseInt(file), roots)]),
  );
  const rows = [...[...roots].map((root) => root.join(" ")), ...structRows(records, go)].sort();
  const recorded = [...records.keys()].map((minor) => `1.${minor}`).join(" ");
  const source = [
    "// Generated by scripts/generate/types.ts; built-in-shape.ts explains the notation. From the OpenAPI of",
    `// ${recorded}.`,
    `export const BUILT_IN_TYPES: string = \`${rows.join("\n")}\`;\n`,
  ];
  const target = new URL("../../app/kube/decode/built-in-types.generated.ts", import.meta.url);
  writeFileSync(target, source.join("\n"));
}

const [folder, modules] = process.argv.slice(2);
if (!folder || !modules) throw new Error("usage: generate-types DIR GO");
writeTable(folder, new GoStructs(modules));
