import type { JsonObject } from "../../json/value.ts";
import { objectAt } from "../edit.ts";
import { dnsLabel, dnsSubdomain } from "../names.ts";
import { validateClaimSpec } from "./core/claims.ts";
import { validatePodTemplate } from "./core/pod-spec.ts";
import type { Group, Strategy } from "./group.ts";
import { validateSelector, validateSelectsTemplate, validateTemplateMetadata } from "./labels.ts";
import { countOrPercent, validateCountOrPercent } from "./numbers.ts";
import type { Part } from "./part.ts";

/** What all four workloads must have. `noun` is how messages call the selector's owner, and `kind` the template's. */
function validateWorkload(spec: Part, noun: string, kind: string): void {
  for (const key of ["replicas", "minReadySeconds"]) spec.find(key)?.nonNegative();
  const selector = spec.need("selector");
  validateSelector(selector);
  if (selector && Object.keys(selector.object).length === 0)
    selector.invalid(`empty selector is invalid for ${noun}`);
  validateSelectsTemplate(spec);
  const pod = spec.get("template", "spec");
  pod.find("restartPolicy")?.oneOf(["Always"]);
  pod.find("activeDeadlineSeconds")?.forbidden(`activeDeadlineSeconds in ${kind} is not Supported`);
}

function validateSelectorUpdate(workload: Part, old: Part): void {
  workload.get("spec", "selector").immutable(old.get("spec", "selector"));
}

const replicaSet: Strategy = {
  validate(set) {
    validateWorkload(set.get("spec"), "deployment", "ReplicaSet");
    validatePodTemplate(set.get("spec", "template"));
  },
  validateUpdate: validateSelectorUpdate,
};

function validateDeployment(deployment: Part): void {
  replicaSet.validate?.(deployment, undefined);
  const spec = deployment.get("spec");
  const strategy = spec.get("strategy");
  const rolling = strategy.asDeclared().find("rollingUpdate");
  if (strategy.get("type").text === "Recreate")
    rolling?.forbidden("may not be specified when strategy `type` is 'Recreate'");
  else if (rolling) {
    const [unavailable, surge] = [rolling.get("maxUnavailable"), rolling.get("maxSurge")];
    validateCountOrPercent(unavailable);
    validateCountOrPercent(surge, false);
    if (countOrPercent(unavailable) === 0 && countOrPercent(surge) === 0)
      unavailable.invalid("may not be 0 when `maxSurge` is 0");
  }
  spec.find("revisionHistoryLimit")?.nonNegative();
  const deadline = spec.find("progressDeadlineSeconds");
  deadline?.nonNegative();
  deadline?.between(spec.get("minReadySeconds").number + 1, Infinity, "must be greater than minReadySeconds");
}

function validateDaemonSet(set: Part): void {
  const spec = set.get("spec");
  validateWorkload(spec, "daemonset", "DaemonSet");
  validatePodTemplate(spec.get("template"));
  spec.find("revisionHistoryLimit")?.nonNegative();
  const strategy = spec.get("updateStrategy").asDeclared();
  if (strategy.get("type").text !== "RollingUpdate") return;
  const [unavailable, surge] = [
    strategy.get("rollingUpdate", "maxUnavailable"),
    strategy.get("rollingUpdate", "maxSurge"),
  ];
  for (const amount of [unavailable, surge]) validateCountOrPercent(amount);
  const [mayStop, maySurge] = [countOrPercent(unavailable) !== 0, countOrPercent(surge) !== 0];
  if (mayStop && maySurge) surge.invalid("may not be set when maxUnavailable is non-zero");
  if (!mayStop && !maySurge) unavailable.required("cannot be 0 when maxSurge is 0");
}

function validateStatefulSet(set: Part, old: Part | undefined): void {
  const spec = set.get("spec");
  const [management, strategy] = [spec.find("podManagementPolicy"), spec.get("updateStrategy")];
  if (management && !["OrderedReady", "Parallel"].includes(management.text))
    management.invalid("must be 'OrderedReady' or 'Parallel'");
  const type = strategy.get("type").text;
  if (type === "OnDelete")
    strategy.find("rollingUpdate")?.invalid("only allowed for updateStrategy 'RollingUpdate'");
  else if (type === "RollingUpdate") strategy.get("rollingUpdate", "partition").nonNegative();
  else if (type) strategy.invalid("must be 'RollingUpdate' or 'OnDelete'");
  for (const key of ["whenDeleted", "whenScaled"])
    spec.get("persistentVolumeClaimRetentionPolicy").find(key)?.oneOf(["Retain", "Delete"]);
  spec.get("ordinals", "start").nonNegative();
  validateWorkload(spec, "statefulset", "StatefulSet");
  // Older servers leave the rest to the controller, which then fails to make the pods.
  if (!old && set.minor >= 33) spec.find("serviceName")?.follows(dnsLabel);
  if (set.minor < 34) return validateTemplateMetadata(spec.get("template"));
  const claims = spec.items("volumeClaimTemplates");
  for (const claim of old ? [] : claims) validateClaimSpec(claim.get("spec"));
  const names = claims.map((claim) => claim.get("metadata", "name"));
  for (const [index, name] of names.entries()) {
    const asVolume = name.namedAs(spec, "template", "spec", "volumes", index, "name");
    if (name.isSet) asVolume.follows(dnsLabel);
    else asVolume.required();
  }
  validatePodTemplate(
    spec.get("template"),
    names.map(({ text }) => text),
  );
}

/** The fields of a StatefulSet that may change, each with the first minor in which it may. */
const MUTABLE = Object.entries({
  replicas: 0,
  ordinals: 26,
  template: 0,
  updateStrategy: 0,
  revisionHistoryLimit: 33,
  persistentVolumeClaimRetentionPolicy: 23,
  minReadySeconds: 22,
});

function validateStatefulSetUpdate(set: Part, old: Part): void {
  const mutable = MUTABLE.filter(([, since]) => set.minor >= since).map(([key]) => key);
  const fixedPart = (spec: Part): Part => {
    const claims = spec
      .items("volumeClaimTemplates")
      .map((claim) => claim.without("apiVersion", "kind", "status").object);
    return spec.withValue({ ...spec.without(...mutable).object, volumeClaimTemplates: claims });
  };
  const [spec, before] = [fixedPart(set.get("spec")), fixedPart(old.get("spec"))];
  const changed = Object.keys({ ...spec.object, ...before.object }).find(
    (key) => !spec.get(key).equals(before.get(key)),
  );
  if (!changed) return;
  const quoted = mutable.map((key) => `'${key}'`);
  const words = `${quoted.slice(0, -1).join(", ")} and ${quoted.at(-1)}`;
  spec
    .get(changed)
    .namedAs(spec)
    .forbidden(`updates to statefulset spec for fields other than ${words} are forbidden`);
}

function rollingByDefault(rolling: JsonObject): (strategy: JsonObject) => JsonObject {
  return (strategy) =>
    (strategy.type ?? "RollingUpdate") === "RollingUpdate"
      ? { type: "RollingUpdate", rollingUpdate: { ...rolling, ...objectAt(strategy, "rollingUpdate") } }
      : strategy;
}

export const apps: Group = {
  kinds: {
    Deployment: { validate: validateDeployment, validateUpdate: validateSelectorUpdate },
    DaemonSet: { validate: validateDaemonSet, validateUpdate: validateSelectorUpdate },
    ReplicaSet: replicaSet,
    StatefulSet: {
      nameRule: (minor) => (minor >= 27 ? dnsLabel : dnsSubdomain),
      validate: validateStatefulSet,
      validateUpdate: validateStatefulSetUpdate,
    },
  },
  defaults: {
    DeploymentSpec: { replicas: 1, strategy: {}, revisionHistoryLimit: 10, progressDeadlineSeconds: 600 },
    DeploymentStrategy: rollingByDefault({ maxUnavailable: "25%", maxSurge: "25%" }),
    DaemonSetSpec: { updateStrategy: {}, revisionHistoryLimit: 10 },
    DaemonSetUpdateStrategy: rollingByDefault({ maxUnavailable: 1 }),
    StatefulSetSpec: {
      replicas: 1,
      podManagementPolicy: "OrderedReady",
      updateStrategy: {},
      revisionHistoryLimit: 10,
    },
    // A chart that names the type gets no block.
    StatefulSetUpdateStrategy: (strategy) => (strategy.type ? strategy : rollingByDefault({})(strategy)),
    RollingUpdateStatefulSetStrategy: { partition: 0 },
  },
};
