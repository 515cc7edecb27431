// `.Chart`, which each Helm builds in its own way.
import {
  type GoList,
  GoStruct,
  STRING_MAP,
  STRING_SLICE,
  type Value,
  fromJson,
  isList,
  typed,
} from "../../gotemplate/value.ts";
import type { Dependency, Maintainer, Metadata } from "../chart/types.ts";
import type { HelmTraits } from "../versions.ts";
import { Struct } from "./struct.ts";

type Fields = Record<string, Value>;

/** Keys as Chart.yaml has them; all may be left out. */
function optionalKey(field: string): string {
  return `${field.replace(/^(?:API|URL|.)/, (start) => start.toLowerCase())}?`;
}

function struct(name: string, fields: Fields, jsonKeys: Record<string, string> = {}): Struct {
  return new Struct({ name, jsonKey: (field) => jsonKeys[field] ?? optionalKey(field) }, fields);
}

function slice(name: string, items: Value[] | undefined): GoList {
  return typed({ name, nil: items === undefined }, [...(items ?? [])]);
}

function maintainer({ name, email, url }: Maintainer): Struct {
  return struct("*chart.Maintainer", { Name: name, Email: email, URL: url });
}

function dependency(entry: Dependency): Struct {
  const fields = {
    Name: entry.name,
    Version: entry.version,
    Repository: entry.repository,
    Condition: entry.condition,
    Tags: slice(STRING_SLICE.name, entry.tags),
    Enabled: entry.enabled,
    ImportValues: slice("[]interface {}", entry.importValues?.map(fromJson)),
    Alias: entry.alias,
  };
  return struct("*chart.Dependency", fields, {
    Name: "name",
    Repository: "repository",
    ImportValues: "import-values?",
  });
}

function fieldsOf(metadata: Metadata): Fields {
  const { annotations } = metadata;
  return {
    Name: metadata.name,
    Home: metadata.home,
    Sources: slice(STRING_SLICE.name, metadata.sources),
    Version: metadata.version,
    Description: metadata.description,
    Keywords: slice(STRING_SLICE.name, metadata.keywords),
    Maintainers: slice("[]*chart.Maintainer", metadata.maintainers?.map(maintainer)),
    Icon: metadata.icon,
    APIVersion: metadata.apiVersion,
    Condition: metadata.condition,
    Tags: metadata.tags,
    AppVersion: metadata.appVersion,
    Deprecated: metadata.deprecated,
    Annotations: typed({ ...STRING_MAP, nil: !annotations }, new Map(Object.entries(annotations ?? {}))),
    KubeVersion: metadata.kubeVersion,
    Dependencies: slice("[]*chart.Dependency", metadata.dependencies?.map(dependency)),
    Type: metadata.type,
  };
}

/** Helm 3 embeds the metadata, so its fields count as the struct's own. */
class EmbeddingStruct extends GoStruct {
  readonly typeName = "struct { chart.Metadata; IsRoot bool }";

  constructor(
    private readonly metadata: Struct,
    private readonly isRoot: boolean,
  ) {
    super();
  }

  fields(): ReadonlyMap<string, Value> {
    return new Map<string, Value>([
      ["Metadata", this.metadata],
      ["IsRoot", this.isRoot],
    ]);
  }

  override field(name: string): Value | undefined {
    return this.metadata.field(name) ?? super.field(name);
  }

  override marshal(): Value {
    return this.metadata.marshal().set("IsRoot", this.isRoot);
  }
}

/** Helm 4 turns every struct into a map, and every slice into a plain one. */
function withoutStructs(value: Value): Value {
  if (value instanceof GoStruct)
    return new Map(Array.from(value.fields(), ([name, field]) => [name, withoutStructs(field)]));
  return isList(value) ? value.map(withoutStructs) : value;
}

export function chartObject(
  metadata: Metadata,
  isRoot: boolean,
  form: HelmTraits["templates"]["chartObject"],
): Value {
  const fields = fieldsOf(metadata);
  if (form === "map") return withoutStructs(struct("", { ...fields, IsRoot: isRoot }));
  if (form === "struct") return new EmbeddingStruct(struct("chart.Metadata", fields), isRoot);
  const { APIVersion: ApiVersion = "", Dependencies: _dependencies, Type: _type, ...kept } = fields;
  return struct("*chart.Metadata", { ...kept, ApiVersion, Engine: "", TillerVersion: "" });
}
