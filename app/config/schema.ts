// What `.stowage.yaml` may hold. public/config.schema.json is made from this.
import * as v from "valibot";
import { DEPLOYER_HELMS } from "../deployment/deployment.ts";
import { SEVERITIES } from "../report/severity.ts";
import { MANUAL } from "../rules/manual.ts";

const DEPLOYERS = [...Object.keys(DEPLOYER_HELMS), "helm2", "helm3", "helm4"];

function choice<Choice extends string>(choices: readonly Choice[]): v.GenericSchema<Choice> {
  return v.picklist(choices, ({ received }) => `is one of ${choices.join(", ")}, not ${received}`);
}

function described<Value>(description: string, schema: v.GenericSchema<Value>): v.GenericSchema<Value> {
  return v.pipe(schema, v.description(description));
}

function listOf<Item>(item: v.GenericSchema<Item>): v.GenericSchema<Item[]> {
  return v.array(item, "must be a list");
}

const text = v.pipe(v.string("must be text"), v.regex(/\S/, "must not be empty"));
const texts = listOf(text);

const VERSION_FAULT = 'must be a version in quotes, such as "1.30"';
const kubeVersion = v.pipe(v.string(VERSION_FAULT), v.regex(/^v?1\.\d+(\.\d+)?$/, VERSION_FAULT));

const prerequisite = v.strictObject({
  path: described("A chart, or a folder or file of CRDs.", text),
  set: v.optional(described("Values that switch the chart's CRDs on, as for --set.", texts)),
});

const SETTINGS = {
  deployers: v.optional(described("Each chart is checked under each of these.", listOf(choice(DEPLOYERS)))),
  kubeVersions: v.optional(described("Each chart is checked on each of these.", listOf(kubeVersion))),
  cluster: v.optional(described("Files that say what the cluster holds, as for --cluster.", texts)),
  prerequisites: v.optional(described("Where the cluster's CRDs come from.", listOf(prerequisite))),
  apiVersions: v.optional(described("APIs that are assumed to be served, without a schema.", texts)),
};

const override = v.strictObject({
  paths: described("The charts that these settings are for. * matches any text.", texts),
  ...SETTINGS,
});

// No list in the JSON Schema: an editor's copy of that may be older than the command.
const rule = v.pipe(
  text,
  v.check(
    (given) => MANUAL.some(({ name }) => name === given),
    ({ received }) => `is the name of a rule, such as crd-too-late, not ${received}`,
  ),
);

const acceptance = v.strictObject({
  chart: described(
    "The chart's name, or the stack's path. * matches any text, here and in id and objects.",
    text,
  ),
  rule: described("The rule's name, as a finding shows it.", rule),
  id: v.optional(described("Only the finding with this id, as --format json gives it.", text)),
  objects: v.optional(described("Only while the finding is about no other objects: Kind/name.", texts)),
  severity: v.optional(described("Only while the finding is no worse than this.", choice(SEVERITIES))),
  operation: v.optional(described("Only on this operation, such as upgrade.", text)),
  reason: described("Why the team lives with it.", text),
});

export const CONFIG_DOCUMENT = v.strictObject({
  ...SETTINGS,
  exclude: v.optional(described("Paths that --all passes over. * matches any text.", texts)),
  overrides: v.optional(described("Settings for some of the charts.", listOf(override))),
  accepted: v.optional(described("Known findings, which then fail no check.", listOf(acceptance))),
});

export type ConfigDocument = v.InferOutput<typeof CONFIG_DOCUMENT>;
export type Acceptance = v.InferOutput<typeof acceptance>;
export type Prerequisite = v.InferOutput<typeof prerequisite>;
