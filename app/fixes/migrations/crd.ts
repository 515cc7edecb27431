import { at, isObject, listAt, textAt, type Json } from "../../input/json.ts";
import { isBetaCrd, readCrd } from "../../kube/crd.ts";
import { annotation } from "../../kube/objects.ts";
import type { KubeObject } from "../../kube/types.ts";
import { remove, set, SourceText, type Edit, type NewValue, type Path } from "../text/edit.ts";
import { PRESERVE, schemaEdits, type Pruning } from "./crd-schema.ts";

/** What v1beta1 says once for all versions, and its name within a version. */
const SHARED_PARTS = Object.entries({
  validation: "schema",
  subresources: "subresources",
  additionalPrinterColumns: "additionalPrinterColumns",
});

const APPROVAL = "api-approved.kubernetes.io";

export function hasBetaFields(crd: KubeObject): boolean {
  const keys = ["version", ...SHARED_PARTS.map(([key]) => key)];
  return isBetaCrd(crd) || keys.some((key) => at(crd, "spec", key) !== undefined);
}

/** The edits that make a CRD valid v1. `faults` are the fields that the server refused or dropped. */
export function crdEdits(crd: KubeObject, faults: { refused: Path[]; unknown: Path[] }): Edit[] {
  const edits = [
    ...(isBetaCrd(crd) ? [set(["apiVersion"], "apiextensions.k8s.io/v1")] : []),
    ...nameEdits(crd),
    ...versionEdits(crd),
    ...conversionEdits(crd),
    ...partEdits(crd),
  ];
  const edited = new Set(edits.map(({ path }) => JSON.stringify(path)));
  const isEdited = (path: Path): boolean =>
    path.some((_, index) => edited.has(JSON.stringify(path.slice(0, index + 1))));
  const rejected = faults.refused.flatMap((path) => rejectedKeyword(path) ?? []);
  const rest = [...rejected, ...faults.unknown.map((path) => ({ path }))].filter(
    ({ path }) => !isEdited(path),
  );
  return [...edits, ...rest.map(({ path }) => remove(path))];
}

/** A default that breaks its own schema, or a pattern that is not RE2. */
function rejectedKeyword(path: Path): { path: Path } | undefined {
  const index = path.findIndex(
    (step, at) => (step === "default" || step === "pattern") && path[at - 1] !== "properties",
  );
  return index < 0 ? undefined : { path: path.slice(0, index + 1) };
}

function nameEdits(crd: KubeObject): Edit[] {
  const { name, group, plural, scope } = readCrd(crd);
  const names = ["spec", "names"];
  const wanted: [Path, Json | undefined, string][] = [
    [["spec", "group"], at(crd, "spec", "group"), group.toLowerCase()],
    [[...names, "plural"], at(crd, ...names, "plural"), plural.toLowerCase()],
    [
      [...names, "singular"],
      textAt(crd, ...names, "singular"),
      textAt(crd, ...names, "singular").toLowerCase(),
    ],
    [["spec", "scope"], at(crd, "spec", "scope"), /^cluster/i.test(scope) ? "Cluster" : "Namespaced"],
    ...listAt(crd, ...names, "shortNames").map((short, index): [Path, Json, string] => [
      [...names, "shortNames", index],
      short,
      String(short).toLowerCase(),
    ]),
  ];
  const edits = wanted
    .filter(([, found, value]) => found !== value)
    .map(([path, , value]) => set(path, value));
  const fullName = `${plural}.${group}`.toLowerCase();
  if (name !== fullName) {
    // Built from the chart's own text, the name follows a plural or a group that is templated.
    const asWritten = !edits.some(({ path }) => path.at(-1) === "plural" || path.at(-1) === "group");
    edits.push(
      set(
        ["metadata", "name"],
        asWritten ? new SourceText([...names, "plural"], ".", ["spec", "group"]) : fullName,
      ),
    );
  }
  if (
    /(^|\.)(k8s|kubernetes)\.io$/.test(group) &&
    !/^(unapproved|https?:)/.test(annotation(crd, APPROVAL) ?? "")
  ) {
    edits.push(set(["metadata", "annotations", APPROVAL], "unapproved, not submitted for review"));
  }
  return edits;
}

function versionEdits(crd: KubeObject): Edit[] {
  const shared = SHARED_PARTS.filter(([key]) => at(crd, "spec", key) !== undefined);
  const edits = [...shared.map(([key]) => key), "version", "preserveUnknownFields"]
    .filter((key) => ![undefined, false].some((value) => at(crd, "spec", key) === value))
    .map((key) => remove(["spec", key]));
  const parts: Record<string, NewValue> = {
    schema: { openAPIV3Schema: { type: "object", [PRESERVE]: true } },
    ...Object.fromEntries(
      shared
        .filter(([key]) => at(crd, "spec", key) !== null)
        .map(([key, name]) => [name, new SourceText(["spec", key])]),
    ),
  };
  const versions = listAt(crd, "spec", "versions");
  if (versions.length === 0) {
    const only = { name: new SourceText(["spec", "version"]), served: true, storage: true, ...parts };
    return [...edits, set(["spec", "versions"], [only])];
  }
  const flagged = (flag: string): number => versions.findLastIndex((version) => at(version, flag) === true);
  const stored = flagged("storage") >= 0 ? flagged("storage") : Math.max(0, flagged("served"));
  for (const [index, version] of versions.entries()) {
    const place = (key: string): Path => ["spec", "versions", index, key];
    if (typeof at(version, "served") !== "boolean")
      edits.push(set(place("served"), at(version, "served") !== "false"));
    if (at(version, "storage") !== (index === stored)) edits.push(set(place("storage"), index === stored));
    const misnamed = schemaKey(version) === "validation";
    if (misnamed) edits.push({ op: "rename", path: place("validation"), key: "schema" });
    for (const [name, value] of Object.entries(parts)) {
      if (!at(version, name) && !(misnamed && name === "schema")) edits.push(set(place(name), value));
    }
  }
  return edits;
}

/** A conversion by hand often moves `validation` into the version under its old name. */
function schemaKey(version: Json): string {
  return at(version, "schema") === undefined && isObject(at(version, "validation")) ? "validation" : "schema";
}

function conversionEdits(crd: KubeObject): Edit[] {
  const path = ["spec", "conversion"];
  const [config, reviews] = ["webhookClientConfig", "conversionReviewVersions"];
  const has = (...keys: string[]): boolean => at(crd, ...path, ...keys) !== undefined;
  if (!has(config)) {
    return has("webhook") && !has("webhook", reviews)
      ? [set([...path, "webhook", reviews], ["v1", "v1beta1"])]
      : [];
  }
  return [
    ...[config, reviews].filter((key) => has(key)).map((key) => remove([...path, key])),
    set([...path, "webhook"], {
      clientConfig: new SourceText([...path, config]),
      [reviews]: has(reviews) ? new SourceText([...path, reviews]) : ["v1beta1"],
    }),
  ];
}

/** Schemas and printer columns, where they stand now. */
function partEdits(crd: KubeObject): Edit[] {
  const holders: [Json | undefined, Path, string][] = [
    [crd.spec, ["spec"], "validation"],
    ...listAt(crd, "spec", "versions").map((version, index): [Json, Path, string] => [
      version,
      ["spec", "versions", index],
      schemaKey(version),
    ]),
  ];
  return holders.flatMap(([holder, path, key]) => [
    ...(at(holder, key)
      ? schemaEdits(at(holder, key, "openAPIV3Schema"), [...path, key, "openAPIV3Schema"], pruningOf(crd))
      : []),
    ...listAt(holder, "additionalPrinterColumns").flatMap((column, index): Edit[] => {
      const place = [...path, "additionalPrinterColumns", index, "JSONPath"];
      return at(column, "JSONPath") === undefined ? [] : [{ op: "rename", path: place, key: "jsonPath" }];
    }),
  ]);
}

/** A generated schema lists every field, so only its free-form objects need to stay open. */
function pruningOf(crd: KubeObject): Pruning {
  if (!readCrd(crd).preservesUnknownFields) return "as-written";
  return annotation(crd, "controller-gen.kubebuilder.io/version") ? "open-where-empty" : "open";
}
