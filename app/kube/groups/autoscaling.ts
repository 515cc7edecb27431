import { pathSegment } from "../names.ts";
import type { Group } from "./group.ts";
import type { Part } from "./part.ts";

const POSITIVE = "must be greater than 0";

function validate(autoscaler: Part): void {
  const spec = autoscaler.get("spec");
  const [least, most] = [spec.get("minReplicas"), spec.get("maxReplicas")];
  if (least.isSet) least.between(1, Infinity, "must be greater than or equal to 1");
  most.between(1, Infinity, POSITIVE);
  most.between(least.number, Infinity, "must be greater than or equal to `minReplicas`");
  const target = spec.get("scaleTargetRef");
  validateReference(target);
  const version = target.get("apiVersion");
  if (
    spec.minor >= 34 &&
    target.get("kind").text !== "ReplicationController" &&
    !/^[^/]+\//.test(version.text)
  )
    version.invalid("apiVersion must specify API group");
  const utilization = spec.find("targetCPUUtilizationPercentage");
  utilization
    ?.namedAs(spec, "metrics", 0, "resource", "target", "averageUtilization")
    .between(1, Infinity, POSITIVE);
  // The first beta gave each source fields of its own.
  if (autoscaler.get("apiVersion").text !== "autoscaling/v2beta1")
    spec.items("metrics").forEach(validateMetric);
  for (const direction of ["scaleUp", "scaleDown"]) validateBehavior(spec.get("behavior", direction));
}

function validateReference(reference: Part): void {
  for (const key of ["kind", "name"]) reference.need(key)?.follows(pathSegment);
}

const SOURCES = new Map([
  ["ContainerResource", "containerResource"],
  ["External", "external"],
  ["Object", "object"],
  ["Pods", "pods"],
  ["Resource", "resource"],
]);

function validateMetric(metric: Part): void {
  const type = metric.need("type", "must specify a metric source type");
  type?.oneOf([...SOURCES.keys()]);
  const key = SOURCES.get(type?.text ?? "");
  const source = key && metric.need(key, "must populate information for the given metric source");
  if (!source) return;
  for (const other of SOURCES.values())
    if (other !== key) metric.find(other)?.forbidden("must populate the given metric source only");
  const isResource = key === "resource" || key === "containerResource";
  if (isResource) source.need("name", "must specify a resource name");
  else source.get("metric").need("name", "must specify a metric name")?.follows(pathSegment);
  if (key === "containerResource") source.need("container", "must specify a container");
  if (key === "object") validateReference(source.get("describedObject"));
  validateTarget(source.get("target"), key, isResource);
}

function validateTarget(target: Part, source: string, isResource: boolean): void {
  const type = target.need("type", "must specify a metric target type");
  if (type && !["Utilization", "Value", "AverageValue"].includes(type.text))
    type.invalid("must be either Utilization, Value, or AverageValue");
  const [value, average, utilization] = [
    target.get("value"),
    target.get("averageValue"),
    target.get("averageUtilization"),
  ];
  for (const amount of [value, average])
    if (amount.isSet && amount.quantity <= 0n) amount.invalid("must be positive");
  if (utilization.isSet) utilization.between(1, Infinity, POSITIVE);
  if (isResource) {
    if (!utilization.isSet && !average.isSet)
      utilization.required("must set either a target raw value or a target utilization");
    if (utilization.isSet && average.isSet)
      average.forbidden("may not set both a target raw value and a target utilization");
  } else if (source === "pods") target.need("averageValue", "must specify a positive target averageValue");
  else if (!value.isSet && !average.isSet)
    average.required(
      source === "object"
        ? "must set either a target value or averageValue"
        : "must set either a target value for metric or a per-pod target",
    );
  else if (source === "external" && value.isSet && average.isSet)
    value.forbidden("may not set both a target value for metric and a per-pod target");
}

function validateBehavior(rules: Part): void {
  const window = rules.get("stabilizationWindowSeconds");
  window.between(0, Infinity, "must be greater than or equal to zero");
  window.between(-Infinity, 3600, "must be less than or equal to 3600");
  rules.find("selectPolicy")?.oneOf(["Disabled", "Max", "Min"]);

  for (const policy of rules.items("policies")) {
    policy.get("type").oneOf(["Percent", "Pods"]);
    for (const key of ["value", "periodSeconds"])
      policy.get(key).between(1, Infinity, "must be greater than zero");
    policy.get("periodSeconds").between(-Infinity, 1800, "must be less than or equal to 1800");
  }
}

export const autoscaling: Group = { kinds: { HorizontalPodAutoscaler: { validate } } };
