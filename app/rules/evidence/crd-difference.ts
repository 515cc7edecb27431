import { ByIdentity } from "../../collections/by-identity.ts";
import { at, type Json, listAt, textAt, textsAt } from "../../json/value.ts";
import { readCrd } from "../../kube/crd.ts";
import { diffSchemas, type SchemaChange } from "../../kube/schema-diff.ts";
import type { KubeObject } from "../../kube/types.ts";

/** How two copies of a CRD differ in what they accept. Descriptions and metadata do not count. */
interface CrdDifference {
  /** Served versions. */
  versions: { added: string[]; removed: string[] };
  fields: (SchemaChange & { version: string })[];
  /** Scope, storage version, conversion and subresources, in words. */
  settings: string[];
}

const differences = new ByIdentity<KubeObject, CrdDifference>();

export function crdDifference(before: KubeObject, after: KubeObject): CrdDifference {
  return differences.get(after, () => compare(before, after), before);
}

function compare(before: KubeObject, after: KubeObject): CrdDifference {
  const served = (crd: KubeObject): string[] =>
    readCrd(crd)
      .versions.filter((version) => version.served)
      .map(({ name }) => name);
  const [was, now] = [served(before), served(after)];
  const fields = readCrd(after).versions.flatMap(({ name, schema }) => {
    const old = readCrd(before).versions.find((version) => version.name === name);
    return old ? diffSchemas(old.schema, schema).map((change) => ({ ...change, version: name })) : [];
  });
  const settings = changesBetween(settingsOf(before), settingsOf(after));
  const versions = {
    added: now.filter((name) => !was.includes(name)),
    removed: was.filter((name) => !now.includes(name)),
  };
  return { versions, fields, settings };
}

function changesBetween(before: Map<string, string>, after: Map<string, string>): string[] {
  return [...after].flatMap(([name, value]) => {
    const old = before.get(name) ?? value;
    return old === value ? [] : [`${name}: ${old} → ${value}`];
  });
}

/** Changes to how a CRD's resources are named, listed and scaled. No rule minds them, but a comparison shows them. */
export function otherChanges(before: KubeObject, after: KubeObject): string[] {
  return changesBetween(otherSettingsOf(before), otherSettingsOf(after));
}

function otherSettingsOf({ spec }: KubeObject): Map<string, string> {
  const listed = (texts: string[]): string => texts.join(", ") || "none";
  const ofVersion = (version: Json): [string, string][] => {
    // A v1beta1 CRD may say it once for all versions.
    const each = (list: string, key: string): string[] =>
      [...listAt(version, list), ...listAt(spec, list)].map((item) => textAt(item, key));
    const name = textAt(version, "name");
    const scale = at(version, "subresources", "scale") ?? at(spec, "subresources", "scale");
    return [
      [`printer columns of ${name}`, listed(each("additionalPrinterColumns", "name"))],
      [`selectable fields of ${name}`, listed(each("selectableFields", "jsonPath"))],
      [`scale subresource of ${name}`, scale ? "on" : "off"],
      [`deprecation of ${name}`, at(version, "deprecated") === true ? "on" : "off"],
    ];
  };
  return new Map([
    ["kind", textAt(spec, "names", "kind")],
    ["short names", listed(textsAt(spec, "names", "shortNames").toSorted())],
    ["categories", listed(textsAt(spec, "names", "categories").toSorted())],
    ...listAt(spec, "versions").flatMap(ofVersion),
  ]);
}

function settingsOf(object: KubeObject): Map<string, string> {
  const { scope, versions, conversionWebhook } = readCrd(object);
  return new Map([
    ["scope", scope],
    ["storage version", versions.find(({ storage }) => storage)?.name ?? "none"],
    ["conversion", conversionWebhook ? "Webhook" : "None"],
    ...versions.map(({ name, hasStatusSubresource }): [string, string] => [
      `status subresource of ${name}`,
      hasStatusSubresource ? "on" : "off",
    ]),
  ]);
}

/** The difference as lines of a diff. */
export function differenceLines({ versions, fields, settings }: CrdDifference): string[] {
  const signs = { added: "+", removed: "-", changed: "~" };
  return [
    ...versions.removed.map((name) => `- version ${name}`),
    ...versions.added.map((name) => `+ version ${name}`),
    ...settings.map((setting) => `~ ${setting}`),
    ...fields.map(
      ({ change, version, path, detail }) =>
        `${signs[change]} ${version}: ${path || "(root)"}${detail ? ` (${detail})` : ""}`,
    ),
  ];
}

export function differs({ versions, fields, settings }: CrdDifference): boolean {
  return versions.added.length + versions.removed.length + fields.length + settings.length > 0;
}

/** Whether the later copy has a version or field that the earlier one lacks. */
export function gains({ versions, fields }: CrdDifference): boolean {
  return versions.added.length > 0 || fields.some(({ change }) => change === "added");
}
