import * as v from "valibot";
import { readDocuments, type YamlDocument } from "../repository/documents.ts";
import { readText, resolvePath } from "../repository/files.ts";
import { MissingFile, type Place, RepositoryError, topOf } from "../repository/place.ts";
import { type Repository, exists, parentOf } from "../repository/repository.ts";
import { type AcceptedEntry, matches } from "./accepted.ts";
import { CONFIG_DOCUMENT, type ConfigDocument, type Prerequisite } from "./schema.ts";

/** What a config says about one chart. Paths start at the repository's root. Plain data. */
export interface ChartConfig {
  file: string;
  excluded: boolean;
  deployers: string[];
  kubeVersions: string[];
  apiVersions: string[];
  cluster: string[];
  prerequisites: Prerequisite[];
  accepted: AcceptedEntry[];
}

/** Reads the file, and gives the way to each chart's settings. */
export function readConfig(repository: Repository, file: string): (chart: string) => ChartConfig {
  const [document, second] = readDocuments(readText(repository, file, topOf(file)));
  if (second) throw new RepositoryError(second.placeOf(), "the file must be one YAML document");
  const placeOf: YamlDocument["placeOf"] = document?.placeOf ?? (() => topOf(file));
  const { exclude = [], overrides = [], accepted = [], ...common } = validated(document);

  const resolved = (written: string, at: Place): string => resolvePath(parentOf(file), written, at);
  const existing = (written: string, at: Place): string => {
    const path = resolved(written, at);
    if (!exists(repository, path)) throw new MissingFile(at, `there is no file or folder ${path}`);
    return path;
  };
  const layers = [{ ...common, paths: ["*"] }, ...overrides].map((layer, index) => {
    const at = (...path: (string | number)[]): Place =>
      placeOf(...(index > 0 ? ["overrides", index - 1] : []), ...path);
    return {
      ...layer,
      paths: index > 0 ? layer.paths.map((pattern) => resolved(pattern, at("paths"))) : layer.paths,
      cluster: layer.cluster?.map((path, item) => existing(path, at("cluster", item))),
      prerequisites: layer.prerequisites?.map((entry, item) => ({
        ...entry,
        path: existing(entry.path, at("prerequisites", item)),
      })),
    };
  });
  const excluded = exclude.map((pattern) => resolved(pattern, placeOf("exclude")));
  const entries = accepted.map((entry, index) => ({ ...entry, line: placeOf("accepted", index).line }));

  return (chart) => {
    const own = layers.filter(({ paths }) => isAmong(chart, paths));
    return {
      file,
      excluded: isAmong(chart, excluded),
      deployers: own.findLast(({ deployers }) => deployers)?.deployers ?? [],
      kubeVersions: own.findLast(({ kubeVersions }) => kubeVersions)?.kubeVersions ?? [],
      apiVersions: own.flatMap(({ apiVersions = [] }) => apiVersions),
      cluster: own.flatMap(({ cluster = [] }) => cluster),
      // The chart that brings the CRDs is checked on a cluster without them.
      prerequisites: own
        .flatMap(({ prerequisites = [] }) => prerequisites)
        .filter(({ path }) => !isAmong(path, [chart])),
      accepted: entries,
    };
  };
}

/** A folder's pattern covers all that is below it. */
function isAmong(path: string, patterns: string[]): boolean {
  return patterns.some((pattern) => matches(pattern, path) || matches(`${pattern}/*`, path));
}

function validated(document: YamlDocument | undefined): ConfigDocument {
  if (!document) return {};
  const { success, output, issues } = v.safeParse(CONFIG_DOCUMENT, document.content);
  if (success) return output;
  // A misspelt key also leaves a required one missing, and is the cause.
  const issue = issues.find(({ expected }) => expected === "never") ?? issues[0];
  const path = (issue.path ?? []).map(({ key }) => key as string | number);
  throw new RepositoryError(document.placeOf(...path), faultOf(issue, path));
}

function faultOf({ type, expected, message }: v.BaseIssue<unknown>, path: (string | number)[]): string {
  const name = path.findLast((key) => typeof key === "string") ?? "the file";
  const subject = typeof path.at(-1) === "number" ? `each entry of ${name}` : name;
  if (type !== "strict_object") return `${subject} ${message}`;
  if (expected === "never") return `unknown key "${name}"; the keys here are ${keysAt(path.slice(0, -1))}`;
  return expected === "Object"
    ? `${subject} must be a map, whose keys are ${keysAt(path)}`
    : `the entry needs the key "${name}"`;
}

interface Nested {
  entries?: Record<string, Nested>;
  wrapped?: Nested;
  item?: Nested;
}

function keysAt(path: (string | number)[]): string {
  const schema = path.reduce<Nested | undefined>(
    (parent, key) => (typeof key === "number" ? parent?.wrapped?.item : parent?.entries?.[key]),
    CONFIG_DOCUMENT as Nested,
  );
  return Object.keys(schema?.entries ?? {}).join(", ");
}
