import { at, listAt, textAt, type Json } from "../../json/value.ts";
import type { KubeObject } from "../../kube/types.ts";
import { remove, set, SourceText, type Edit, type NewValue, type Path } from "../text/edit.ts";

type Migration = (object: KubeObject) => Edit[];

const indexed = (owner: Json | undefined, path: Path, ...keys: string[]): [Json, Path][] =>
  listAt(owner, ...keys).map((item, index) => [item, [...path, ...keys, index]]);

/** Spells out each default that the newer version changes or drops. */
const unlessSet = (owner: Json | undefined, path: Path, defaults: Record<string, NewValue>): Edit[] =>
  Object.entries(defaults).flatMap(([key, value]) =>
    at(owner, key) === undefined ? set([...path, key], value) : [],
  );

const removeIfSet = (owner: Json | undefined, path: Path, ...keys: string[]): Edit[] =>
  keys.flatMap((key) => (at(owner, key) === undefined ? [] : remove([...path, key])));

const workload: Migration = ({ spec }) => [
  ...unlessSet(spec, ["spec"], {
    selector: { matchLabels: new SourceText(["spec", "template", "metadata", "labels"]) },
  }),
  ...removeIfSet(spec, ["spec"], "rollbackTo", "templateGeneration"),
];

function backend(old: Json | undefined, path: Path): Edit[] {
  const port = at(old, "servicePort");
  if (port === undefined) return [];
  return [
    ...removeIfSet(old, path, "serviceName", "servicePort"),
    set([...path, "service"], {
      name: new SourceText([...path, "serviceName"]),
      port: { [typeof port === "number" ? "number" : "name"]: new SourceText([...path, "servicePort"]) },
    }),
  ];
}

const ingress: Migration = ({ spec }) => [
  ...(at(spec, "backend")
    ? [{ op: "rename" as const, path: ["spec", "backend"], key: "defaultBackend" }]
    : []),
  ...backend(at(spec, "backend"), ["spec", "backend"]),
  ...indexed(spec, ["spec"], "rules")
    .flatMap(([rule, path]) => indexed(rule, path, "http", "paths"))
    .flatMap(([route, path]) => [
      ...unlessSet(route, path, { pathType: "ImplementationSpecific" }),
      ...backend(at(route, "backend"), [...path, "backend"]),
    ]),
];

const webhooks: Migration = (object) =>
  indexed(object, [], "webhooks").flatMap(([webhook, path]) => [
    ...unlessSet(webhook, path, {
      admissionReviewVersions: ["v1beta1"],
      failurePolicy: "Ignore",
      matchPolicy: "Exact",
    }),
    ...(textAt(webhook, "sideEffects").startsWith("None")
      ? []
      : [set([...path, "sideEffects"], "NoneOnDryRun")]),
  ]);

const TARGETS = Object.entries({
  targetAverageUtilization: { type: "Utilization", key: "averageUtilization" },
  targetAverageValue: { type: "AverageValue", key: "averageValue" },
  targetValue: { type: "Value", key: "value" },
});

/** In an object metric, `target` used to name the object. */
function objectMetric(source: Json | undefined, path: Path): Edit[] {
  const old = (key: string): SourceText | undefined =>
    at(source, key) === undefined ? undefined : new SourceText([...path, key]);
  if (!old("metricName")) return [];
  const target = old("averageValue")
    ? { type: "AverageValue", averageValue: old("averageValue") }
    : { type: "Value", value: old("targetValue") };
  const metric = { name: old("metricName"), selector: old("selector") };
  return [set(path, { describedObject: old("target"), metric, target })];
}

const autoscaler: Migration = ({ spec }) =>
  indexed(spec, ["spec"], "metrics").flatMap(([metric, place]) =>
    ["resource", "containerResource", "pods", "external", "object"].flatMap((source) => {
      const path = [...place, source];
      if (source === "object") return objectMetric(at(metric, source), path);
      const old = (key: string): SourceText | undefined =>
        at(metric, source, key) === undefined ? undefined : new SourceText([...path, key]);
      const [oldKey, target] = TARGETS.find(([key]) => old(key)) ?? [];
      if (!oldKey || !target) return [];
      const named = { name: old("metricName"), selector: old("metricSelector") ?? old("selector") };
      return [
        ...removeIfSet(at(metric, source), path, oldKey, "metricName", "metricSelector", "selector"),
        ...(named.name ? [set([...path, "metric"], named)] : []),
        set([...path, "target"], { type: target.type, [target.key]: old(oldKey) }),
      ];
    }),
  );

/** Kinds whose fields changed with their version. For the others, the version alone changes. */
const MIGRATIONS = new Map<string, Migration>([
  ["Deployment", workload],
  ["DaemonSet", workload],
  ["ReplicaSet", workload],
  ["StatefulSet", workload],
  ["Ingress", ingress],
  ["MutatingWebhookConfiguration", webhooks],
  ["ValidatingWebhookConfiguration", webhooks],
  ["HorizontalPodAutoscaler", autoscaler],
]);

/** The edits that carry an object of a built-in kind over to the version that replaced its own. */
export function builtInEdits(object: KubeObject, apiVersion: string): Edit[] {
  return [set(["apiVersion"], apiVersion), ...(MIGRATIONS.get(textAt(object, "kind"))?.(object) ?? [])];
}
