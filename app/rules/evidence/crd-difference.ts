import { ByIdentity } from "../../collections/by-identity.ts";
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
  const oldSettings = settingsOf(before);
  const settings = [...settingsOf(after)].flatMap(([name, value]) => {
    const old = oldSettings.get(name) ?? value;
    return old === value ? [] : [`${name}: ${old} → ${value}`];
  });
  const versions = {
    added: now.filter((name) => !was.includes(name)),
    removed: was.filter((name) => !now.includes(name)),
  };
  return { versions, fields, settings };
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
