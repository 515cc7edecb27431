import { at, isObject, listAt, textAt, type Json } from "../../json/value.ts";
import { isBetaCrd, readCrd } from "../../kube/crd.ts";
import { annotation } from "../../kube/objects.ts";
import type { FieldProblem, KubeObject } from "../../kube/types.ts";
import { remove, set, SourceText, type Edit, type NewValue, type Path } from "../text/edit.ts";
import { PRESERVE, schemaEdits, type Pruning } from "./crd-schema.ts";

/** Besides the schema, what v1beta1 says once for all versions. */
const SHARED_PARTS = ["subresources", "additionalPrinterColumns"];

/** Where a schema may be, within the spec or a version: where v1 wants it, and where a conversion by hand leaves it. */
const SCHEMA_PLACES = [
  ["schema", "openAPIV3Schema"],
  ["validation", "openAPIV3Schema"],
  ["openAPIV3Schema"],
  ["schema"],
  ["validation"],
];

/** Keys that a repair removes only to put their content elsewhere. */
export const MOVED_KEYS = new Set([
  ...SHARED_PARTS,
  ...SCHEMA_PLACES.flat(),
  "version",
  "preserveUnknownFields",
  "webhookClientConfig",
  "conversionReviewVersions",
]);

const APPROVAL = "api-approved.kubernetes.io";

export function hasBetaFields(crd: KubeObject): boolean {
  const keys = ["version", "validation", ...SHARED_PARTS];
  return isBetaCrd(crd) || keys.some((key) => at(crd, "spec", key) !== undefined);
}

/** The edits that make a CRD valid v1. `faults` are the fields that the server refused or dropped. */
export function crdEdits(crd: KubeObject, faults: FieldProblem[]): Edit[] {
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
  const rejected = faults.map(rejectedKey).filter((path) => path !== undefined);
  return [...edits, ...rejected.filter((path) => !isEdited(path)).map(remove)];
}

/** A key that a CRD does not have, a default that breaks its own schema, or a pattern that is not RE2. */
function rejectedKey({ path, message }: FieldProblem): Path | undefined {
  if (/unknown field|not declared in schema/.test(message)) return path;
  const index = path.findIndex(
    (step, depth) => (step === "default" || step === "pattern") && path[depth - 1] !== "properties",
  );
  return index < 0 ? undefined : path.slice(0, index + 1);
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

function schemaPlace(holder: Json | undefined): string[] | undefined {
  return SCHEMA_PLACES.find((place) =>
    place.includes("openAPIV3Schema")
      ? isObject(at(holder, ...place))
      : (at(holder, ...place, "type") ?? at(holder, ...place, "properties")),
  );
}

function versionEdits(crd: KubeObject): Edit[] {
  const { spec } = crd;
  const edits = [
    ...SHARED_PARTS,
    "validation",
    "schema",
    "openAPIV3Schema",
    "version",
    "preserveUnknownFields",
  ]
    .filter((key) => at(spec, key) !== undefined && at(spec, key) !== false)
    .map((key) => remove(["spec", key]));
  const place = schemaPlace(spec);
  const shared: Record<string, NewValue> = {
    schema: {
      openAPIV3Schema: place ? new SourceText(["spec", ...place]) : { type: "object", [PRESERVE]: true },
    },
    ...Object.fromEntries(
      SHARED_PARTS.filter((key) => at(spec, key)).map((key) => [key, new SourceText(["spec", key])]),
    ),
  };
  const versions = listAt(spec, "versions");
  if (versions.length === 0) {
    const only = { name: new SourceText(["spec", "version"]), served: true, storage: true, ...shared };
    return [...edits, set(["spec", "versions"], [only])];
  }
  const flagged = (flag: string): number => versions.findLastIndex((version) => at(version, flag) === true);
  const stored = flagged("storage") >= 0 ? flagged("storage") : Math.max(0, flagged("served"));
  return [
    ...edits,
    ...versions.flatMap((version, index) =>
      oneVersion(version, ["spec", "versions", index], index === stored, shared),
    ),
  ];
}

function oneVersion(version: Json, path: Path, stored: boolean, shared: Record<string, NewValue>): Edit[] {
  const edits: Edit[] = [];
  const served = at(version, "served");
  if (typeof served !== "boolean") edits.push(set([...path, "served"], served !== "false"));
  if (at(version, "storage") !== stored) edits.push(set([...path, "storage"], stored));
  const place = schemaPlace(version);
  if (place && place !== SCHEMA_PLACES[0]) {
    const [key = "schema"] = place;
    if (key !== "schema") edits.push(remove([...path, key]));
    edits.push(set([...path, "schema"], { openAPIV3Schema: new SourceText([...path, ...place]) }));
  }
  const lacking = Object.entries(shared).filter(([key]) => !(key === "schema" ? place : at(version, key)));
  return [...edits, ...lacking.map(([key, value]) => set([...path, key], value))];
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
  const holders: [Json | undefined, Path][] = [
    [crd.spec, ["spec"]],
    ...listAt(crd, "spec", "versions").map((version, index): [Json, Path] => [
      version,
      ["spec", "versions", index],
    ]),
  ];
  return holders.flatMap(([holder, path]) => {
    const place = schemaPlace(holder);
    const columns = listAt(holder, "additionalPrinterColumns").flatMap((column, index): Edit[] => {
      const key = [...path, "additionalPrinterColumns", index, "JSONPath"];
      return at(column, "JSONPath") === undefined ? [] : [{ op: "rename", path: key, key: "jsonPath" }];
    });
    return [
      ...(place ? schemaEdits(at(holder, ...place), [...path, ...place], pruningOf(crd)) : []),
      ...columns,
    ];
  });
}

/** A generated schema lists every field, so only its free-form objects need to stay open. */
function pruningOf(crd: KubeObject): Pruning {
  if (!readCrd(crd).preservesUnknownFields) return "as-written";
  return annotation(crd, "controller-gen.kubebuilder.io/version") ? "open-where-empty" : "open";
}
