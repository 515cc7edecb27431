import { unless } from "../../errors/unless.ts";
import { stringOf } from "../../gotemplate/bytes.ts";
import { GoError } from "../../gotemplate/functions.ts";
import { formatFloat, quote } from "../../gotemplate/strconv.ts";
import { fromUtf16 } from "../../goyaml/characters.ts";
import { readYaml } from "../../goyaml/read.ts";
import { ByIdentity } from "../../collections/by-identity.ts";
import { isObject, type Json, type JsonObject } from "../../json/value.ts";
import { parseVersion } from "../../sprig/semver-version.ts";
import type { HelmTraits } from "../versions.ts";
import { ChartError, loading, ShapeError } from "./chart-error.ts";
import type { ChartFile, Dependency, Maintainer, Metadata } from "./types.ts";

/** An unquoted `appVersion: 1.10` is a number, which Helm prints as a float32: "1.1". */
function numberText(value: number): string {
  if (Number.isSafeInteger(value)) return String(value);
  const shortest = [1, 2, 3, 4, 5, 6, 7, 8, 9]
    .map((digits) => Number(value.toPrecision(digits)))
    .find((rounded) => Math.fround(rounded) === Math.fround(value));
  return formatFloat(shortest ?? value, "g", -1);
}

function sanitize(text: string): string {
  return text.replace(/\p{White_Space}/gu, " ").replace(/\p{C}/gu, "");
}

/** Reads a YAML map into a Go struct: keys match in any case, and any scalar passes for a string. */
class Fields {
  private readonly byName: Map<string, Json | undefined>;

  constructor(
    json: JsonObject,
    /** Go's name for the struct, and the keys that lead to it. */
    private readonly prefix: string,
  ) {
    const keys = Object.keys(json).sort();
    this.byName = new Map(keys.map((key) => [key.toLowerCase(), json[key]]));
  }

  private get(key: string): Json {
    return this.byName.get(key.toLowerCase()) ?? null;
  }

  private unmarshalError(key: string, value: Json, type: string): ShapeError {
    return new ShapeError(value, `struct field ${this.prefix}.${key} of type ${type}`);
  }

  rawText(key: string, value = this.get(key)): string {
    if (value !== null && typeof value === "object") throw this.unmarshalError(key, value, "string");
    return typeof value === "number" ? numberText(value) : String(value ?? "");
  }

  text(key: string, value?: Json): string {
    return sanitize(this.rawText(key, value));
  }

  flag(key: string): boolean {
    const value = this.get(key) ?? false;
    if (typeof value !== "boolean") throw this.unmarshalError(key, value, "bool");
    return value;
  }

  list(key: string, itemType: string): Json[] | undefined {
    const value = this.get(key);
    if (value !== null && !Array.isArray(value)) throw this.unmarshalError(key, value, `[]${itemType}`);
    return value ?? undefined;
  }

  texts(key: string): string[] | undefined {
    return this.list(key, "string")?.map((item) => this.text(key, item));
  }

  textMap(key: string): Record<string, string> | undefined {
    const value = this.get(key);
    if (value === null) return undefined;
    if (!isObject(value)) throw this.unmarshalError(key, value, "map[string]string");
    return Object.fromEntries(
      Object.entries(value).map(([name, item]) => [name, this.rawText(key, item ?? null)]),
    );
  }

  structs<Struct>(key: string, type: string, read: (fields: Fields) => Struct): Struct[] | undefined {
    return this.list(key, `*chart.${type}`)?.map((item) => {
      if (item === null) throw new Invalid(`${key} must not contain empty or null nodes`);
      if (!isObject(item)) throw this.unmarshalError(key, item, `chart.${type}`);
      return read(new Fields(item, `${type}.${key}`));
    });
  }
}

class Invalid extends Error {}

function readMaintainer(fields: Fields): Maintainer {
  return { name: fields.text("name"), email: fields.text("email"), url: fields.text("url") };
}

function readDependency(fields: Fields): Dependency {
  return {
    name: fields.text("name"),
    version: fields.text("version"),
    repository: fields.text("repository"),
    condition: fields.text("condition"),
    tags: fields.texts("tags"),
    enabled: fields.flag("enabled"),
    importValues: fields.list("import-values", "interface {}"),
    alias: fields.rawText("alias"),
  };
}

function readFields(fields: Fields): Metadata {
  return {
    name: fields.text("name"),
    home: fields.text("home"),
    sources: fields.texts("sources"),
    version: fields.rawText("version"),
    description: fields.text("description"),
    keywords: fields.texts("keywords"),
    maintainers: fields.structs("maintainers", "Maintainer", readMaintainer),
    icon: fields.text("icon"),
    apiVersion: fields.rawText("apiVersion") || "v1",
    condition: fields.text("condition"),
    tags: fields.text("tags"),
    appVersion: fields.text("appVersion"),
    deprecated: fields.flag("deprecated"),
    annotations: fields.textMap("annotations"),
    kubeVersion: fields.text("kubeVersion"),
    dependencies: fields.structs("dependencies", "Dependency", readDependency),
    type: fields.rawText("type"),
  };
}

function isVersion(text: string): boolean {
  return unless(GoError, () => Boolean(parseVersion(text))) ?? false;
}

function validate({ name, version, type, dependencies = [] }: Metadata, traits: HelmTraits): void {
  if (name === "") throw new Invalid("chart.metadata.name is required");
  if (!traits.modernChartYaml) return;
  if (traits.strictChartYaml && /^\.\.?$/.test(name))
    throw new Invalid(`chart.metadata.name ${quote(name)} is not allowed`);
  if (name.includes("/")) throw new Invalid(`chart.metadata.name ${quote(name)} is invalid`);
  if (version === "") throw new Invalid("chart.metadata.version is required");
  if (!isVersion(version)) throw new Invalid(`chart.metadata.version ${quote(version)} is invalid`);
  if (!["", "application", "library"].includes(type))
    throw new Invalid("chart.metadata.type must be application or library");
  const seen = new Set<string>();
  for (const dependency of dependencies) {
    const key = dependency.alias || dependency.name;
    if (!/^[\w-]*$/.test(dependency.alias))
      throw new Invalid(`dependency ${quote(dependency.name)} has disallowed characters in the alias`);
    if (seen.has(key)) throw new Invalid(`more than one dependency with name or alias ${quote(key)}`);
    seen.add(key);
  }
}

const parsedFiles = new ByIdentity<Uint8Array, Json>();

/** Chart.yaml, requirements.yaml or a lock file. */
export function readMapFile(file: ChartFile, goType: string): JsonObject {
  return loading(file, () => {
    const json = parsedFiles.get(file.bytes, () => readYaml(fromUtf16(stringOf(file.bytes))) ?? {});
    if (!isObject(json)) throw new ShapeError(json, `value of type ${goType}`);
    return json;
  });
}

export function readMetadata(
  chartYaml: ChartFile,
  requirements: ChartFile | undefined,
  traits: HelmTraits,
): Metadata {
  const decode = (file: ChartFile, json: JsonObject): Metadata =>
    loading(file, () => readFields(new Fields(json, "Metadata")));
  try {
    const unknownToThisHelm = traits.modernChartYaml ? {} : { dependencies: null, type: null };
    const json = { ...readMapFile(chartYaml, "chart.Metadata"), ...unknownToThisHelm };
    const own = decode(chartYaml, json);
    const metadata = requirements
      ? decode(requirements, { ...json, ...readMapFile(requirements, "chart.Metadata") })
      : own;
    validate(metadata, traits);
    return metadata;
  } catch (error) {
    throw error instanceof Invalid ? new ChartError(chartYaml.file, `validation: ${error.message}`) : error;
  }
}
