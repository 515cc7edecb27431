import { unless } from "../../errors/unless.ts";
import { at, type JsonObject, textAt } from "../../json/value.ts";
import { selects } from "../admission/selectors.ts";
import { objectAt } from "../edit.ts";
import { dnsLabel, domainPrefixedPath, qualifiedName } from "../names.ts";
import type { KubeObject } from "../types.ts";
import { validatePodTemplate } from "./core/pod-spec.ts";
import { scheduleFault } from "./cron.ts";
import type { Group } from "./group.ts";
import { validateSelector, validateSelectsTemplate } from "./labels.ts";
import type { Part } from "./part.ts";

/** Stands for the UID that the server would draw. */
const UID = "00000000-0000-0000-0000-000000000000";
const PREFIX = "batch.kubernetes.io/";

function jobDefaults(job: JsonObject): JsonObject {
  const spec = objectAt(job, "spec");
  const counts = spec.parallelism === undefined && { completions: 1, parallelism: 1 };
  const backoffLimit = spec.backoffLimitPerIndex === undefined ? 6 : 2 ** 31 - 1;
  return { ...job, spec: { ...counts, backoffLimit, completionMode: "NonIndexed", ...spec } };
}

/** A new Job gets a selector, and labels for its pods to match it. */
function prepareJob(job: KubeObject, live: KubeObject | undefined, minor: number): KubeObject {
  const spec = objectAt(job, "spec");
  // One read from a cluster has them.
  if (live || spec.manualSelector || (at(job, "metadata", "uid") && spec.selector)) return job;
  const [template, name] = [objectAt(spec, "template"), textAt(job, "metadata", "name")];
  const prefix = minor >= 27 ? PREFIX : "";
  const generated = {
    "controller-uid": UID,
    "job-name": name,
    [`${prefix}controller-uid`]: UID,
    [`${prefix}job-name`]: name,
  };
  const labels = { ...generated, ...objectAt(template, "metadata", "labels") };
  const matchLabels = { [`${prefix}controller-uid`]: UID, ...objectAt(spec, "selector", "matchLabels") };
  const metadata = { ...objectAt(template, "metadata"), labels };
  return {
    ...job,
    spec: {
      ...spec,
      selector: { ...objectAt(spec, "selector"), matchLabels },
      template: { ...template, metadata },
    },
  };
}

function validateJob(job: Part, old: Part | undefined): void {
  const [spec, name] = [job.get("spec"), job.get("metadata", "name")];
  const isManual = (each: Part): boolean => each.get("spec", "manualSelector").value === true;
  if (!isManual(job) && (!old || isManual(old))) validateGenerated(spec, name.text);
  validateJobSpec(spec);
  validateSelector(spec.need("selector"));
  validateSelectsTemplate(spec);
  const lastPod = `${name.text}-${spec.get("completions").number - 1}`;
  if (isIndexed(spec) && name.isSet && spec.get("completions").number > 0 && dnsLabel(lastPod).length > 0)
    name.invalid(`will not able to create pod with invalid DNS label: ${lastPod}`);
}

function validateGenerated(spec: Part, name: string): void {
  const labels = spec.get("template", "metadata", "labels");
  const generated = new Map<string, string>();
  for (const prefix of spec.minor >= 27 ? ["", PREFIX] : [""])
    generated.set(`${prefix}controller-uid`, UID).set(`${prefix}job-name`, name);
  for (const [key, value] of generated)
    if (name && labels.entry(key).text !== value)
      labels.entry(key).invalid(`must be '${value}'`, labels.value);
  const selector = spec.get("selector");
  if (!selects(selector.value, Object.fromEntries(generated)))
    selector.invalid("`selector` not auto-generated");
}

function isIndexed(spec: Part): boolean {
  return spec.get("completionMode").text === "Indexed";
}

const COUNTS = [
  "parallelism",
  "completions",
  "activeDeadlineSeconds",
  "backoffLimit",
  "ttlSecondsAfterFinished",
  "backoffLimitPerIndex",
  "maxFailedIndexes",
];

function validateJobSpec(spec: Part): void {
  for (const key of COUNTS) spec.find(key)?.nonNegative();
  spec.asDeclared().find("managedBy")?.follows(domainPrefixedPath);
  if (spec.has("maxFailedIndexes")) spec.need("backoffLimitPerIndex", "when maxFailedIndexes is specified");
  if (isIndexed(spec)) {
    const completions = spec.need("completions", "when completion mode is Indexed");
    if (completions)
      spec
        .find("maxFailedIndexes")
        ?.between(-Infinity, completions.number, "must be less than or equal to completions");
  } else
    for (const key of ["backoffLimitPerIndex", "maxFailedIndexes", "successPolicy"])
      spec.find(key)?.invalid("requires indexed completion mode");
  const template = spec.get("template");
  for (const rule of spec.get("podFailurePolicy").items("rules"))
    validateFailureRule(rule, template.get("spec"));
  if (spec.has("podFailurePolicy")) spec.find("podReplacementPolicy")?.oneOf(["Failed"]);
  validatePodTemplate(template);
  const restart = template.get("spec", "restartPolicy");
  if (!restart.isSet || restart.text === "Always") restart.required('valid values: "OnFailure", "Never"');
  else if (spec.has("podFailurePolicy") && restart.text !== "Never")
    restart.invalid('only "Never" is supported when podFailurePolicy is specified');
}

function validateFailureRule(rule: Part, pod: Part): void {
  const [codes, conditions] = [
    rule.asDeclared().find("onExitCodes")?.asDeclared(),
    rule.items("onPodConditions"),
  ];
  const container = codes?.find("containerName");
  const containers = [...pod.items("containers"), ...pod.items("initContainers")];
  if (container && !containers.some((each) => each.get("name").equals(container)))
    container.invalid("must be one of the container or initContainer names in the pod template");
  const values = codes?.items("values") ?? [];
  if (codes?.get("operator").text === "In")
    values.find(({ number }) => number === 0)?.invalid("must not be 0 for the In operator");
  for (const [index, value] of values.entries()) {
    const earlier = values[index - 1]?.number ?? -Infinity;
    if (value.number === earlier) value.duplicate();
    if (value.number < earlier) codes?.get("values").invalid("must be ordered");
  }
  for (const condition of conditions) {
    condition.get("type").follows(qualifiedName);
    condition.get("status").oneOf(["False", "True", "Unknown"]);
  }
  if (codes && conditions.length > 0)
    rule.invalid("specifying both OnExitCodes and OnPodConditions is not supported");
  if (!codes && conditions.length === 0)
    rule.invalid("specifying one of OnExitCodes and OnPodConditions is required");
}

/** A template without what may change while its Job is suspended. */
function withoutPlacement(template: Part): Part {
  const pod = template.get("spec");
  const spec = pod.without("nodeSelector", "tolerations", "schedulingGates").object;
  spec.affinity = pod.get("affinity").without("nodeAffinity").object;
  for (const list of template.minor >= 36 ? ["containers", "initContainers"] : [])
    spec[list] = pod.items(list).map((container) => container.without("resources").object);
  return template.withValue({ spec });
}

function validateJobUpdate(job: Part, old: Part): void {
  const [spec, before] = [job.get("spec"), old.get("spec")];
  const completions = spec.get("completions");
  if (!isIndexed(spec) || job.minor < 27) completions.immutable(before.get("completions"));
  else if (!completions.equals(spec.get("parallelism")))
    completions.immutable(before.get("completions"), "can only be modified in tandem with spec.parallelism");
  const isWaiting =
    before.get("suspend").value &&
    job.minor >= 23 &&
    (job.minor >= 36 || !old.get("status").has("startTime"));
  const fixedPart = (each: Part): Part =>
    isWaiting ? withoutPlacement(each.get("template")) : each.get("template");
  if (!fixedPart(spec).equals(fixedPart(before))) spec.get("template").invalid("field is immutable");
  for (const key of [
    "selector",
    "completionMode",
    "podFailurePolicy",
    "backoffLimitPerIndex",
    "managedBy",
    "successPolicy",
  ])
    spec.get(key).immutable(before.get(key));
}

function validateCronJob(cron: Part, old: Part | undefined): void {
  const spec = cron.get("spec").asDeclared();
  const schedule = spec.get("schedule");
  const fault = schedule.isSet && scheduleFault(schedule.text);
  if (fault) schedule.invalid(fault);
  if (schedule.text.includes("TZ") && cron.minor >= 29 && !old?.get("spec", "schedule").text.includes("TZ"))
    schedule.invalid("cannot use TZ or CRON_TZ in schedule, use timeZone field instead");
  for (const key of ["startingDeadlineSeconds", "successfulJobsHistoryLimit", "failedJobsHistoryLimit"])
    spec.find(key)?.nonNegative();
  const zone = spec.find("timeZone");
  if (zone?.text === "") zone.invalid("timeZone must be nil or non-empty string");
  else if (zone && !isTimeZone(zone.text)) zone.invalid(`unknown time zone ${zone.text}`);
  const job = spec.get("jobTemplate", "spec");
  validateJobSpec(job);
  job.find("selector")?.invalid("`selector` will be auto-generated");
  if (job.get("manualSelector").value)
    job.report(job.get("manualSelector").field.unsupported(true, ["nil", "false"]));
  // Its Jobs are named after it, with eleven characters more.
  const name = cron.get("metadata", "name");
  if (!old && name.text.length > 52) name.invalid("must be no more than 52 characters");
}

function isTimeZone(timeZone: string): boolean {
  return !!unless(RangeError, () => new Intl.DateTimeFormat("en", { timeZone }));
}

export const batch: Group = {
  kinds: {
    Job: { prepare: prepareJob, validate: validateJob, validateUpdate: validateJobUpdate },
    CronJob: { validate: validateCronJob },
  },
  defaults: { Job: jobDefaults, PodFailurePolicyOnPodConditionsPattern: { status: "True" } },
};
