// The cases of `cases.ts` that are about Helm's flags and its way of writing.
import {
  about,
  configMap,
  crd,
  hook,
  namespace,
  onlyIf,
  operator,
  resource,
  version,
  webhook,
} from "../../deployment/testing/manifests.ts";

const lamp = crd("Lamp");
const usersLamp = resource("Lamp", { name: "users", namespace: "default" });
const filler = { "templates/settings.yaml": configMap() };
const onlyHelm4 = (...rules) => ({ 3: [], 4: rules });
const badHook = (event, name = "Bad") => configMap(name, { annotations: hook(event) });
const [deployment, service] = operator();
const deploymentWith = (spec) => ({ ...deployment, spec: { ...deployment.spec, ...spec } });
const switched = (values) => ({
  "values.yaml": values,
  "templates/crd.yaml": onlyIf(".Values.crds", lamp),
  ...filler,
});
const withSubchart = (values, rest = {}) => ({
  "Chart.yaml": about("shop", rest),
  "charts/light/values.yaml": values,
  "charts/light/templates/crd.yaml": onlyIf(".Values.crds", lamp),
  ...filler,
});
const declared = { dependencies: [{ name: "light", version: "1.0.0" }] };
const namesake = crd("Light", { spec: { names: { kind: "Light", plural: "lights", singular: "lamp" } } });

export const FLAG_CASES = {
  "--reset-then-reuse-values keeps the earlier values": {
    chart: switched("crds: false\n"),
    previous: "same",
    previousArgs: ["--set", "crds=true"],
    args: ["--reset-then-reuse-values", "--set", "tag=b"],
    rules: [],
  },
  "--reset-then-reuse-values takes the new defaults": {
    previous: switched("crds: true\n"),
    chart: switched("crds: false\n"),
    args: ["--reset-then-reuse-values"],
    rules: ["crd-deleted"],
  },
  "--reuse-values keeps a declared subchart's old defaults": {
    previous: withSubchart("crds: true\n", declared),
    chart: withSubchart("crds: false\n", declared),
    args: ["--reuse-values"],
    rules: [],
  },
  "--reuse-values takes an undeclared subchart's new defaults": {
    previous: withSubchart("crds: true\n"),
    chart: withSubchart("crds: false\n"),
    args: ["--reuse-values"],
    rules: ["crd-deleted"],
  },
  "a new value wins over a reused one, whichever flag gave each": {
    chart: switched("crds: false\n"),
    previous: "same",
    previousArgs: ["--set", "crds=true"],
    args: ["--reuse-values", "--set-json", "crds=false"],
    rules: ["crd-deleted"],
  },
  "a reused integer comes back as a float": {
    chart: { "templates/all.yaml": configMap("size-{{ .Values.size }}") },
    previous: "same",
    previousArgs: ["--set", "size=10000000"],
    rules: ["invalid-object"],
  },
  "--force on an upgrade": {
    chart: { "templates/all.yaml": [lamp, deployment, service] },
    previous: "same",
    args: ["--force"],
    rules: onlyHelm4("invalid-flags"),
  },
  "--force on a fresh install": { chart: filler, args: ["--force"], rules: [] },
  "--force fails the rollback too": {
    chart: filler,
    previous: "same",
    args: ["--force", "--atomic"],
    rules: onlyHelm4("invalid-flags"),
  },
  "--create-namespace beside a template of that Namespace": {
    chart: { "templates/namespace.yaml": namespace("fresh") },
    args: ["--namespace", "fresh", "--create-namespace"],
    rules: { 3: ["ownership-conflict"], 4: [] },
  },
  "a rollback to a CRD that lacks a stored version": {
    previous: { "templates/crd.yaml": lamp },
    chart: {
      "templates/crd.yaml": crd("Lamp", { versions: [version("v1", { storage: false }), version("v2")] }),
      "templates/hook.yaml": badHook("post-upgrade"),
    },
    args: ["--atomic"],
    cluster: [usersLamp],
    rules: ["invalid-object"],
  },
  "a rollback whose own hook fails": {
    previous: { ...filler, "templates/hook.yaml": badHook("pre-rollback", "Worse") },
    chart: { ...filler, "templates/hook.yaml": badHook("post-upgrade") },
    args: ["--atomic"],
    rules: ["invalid-object"],
  },
  "a rollback before the old objects have left": {
    previous: filler,
    chart: { "templates/all.yaml": [configMap("other"), badHook("pre-upgrade")] },
    args: ["--atomic"],
    rules: ["invalid-object"],
  },
  "an atomic install whose delete hook fails": {
    chart: { ...filler, "templates/hooks.yaml": [badHook("post-install"), badHook("pre-delete", "Worse")] },
    args: ["--atomic"],
    rules: ["invalid-object"],
  },
  "a resource leaves the chart, and a webhook refuses its deletion": {
    previous: { "crds/a.yaml": lamp, "templates/all.yaml": [configMap(), resource("Lamp")] },
    chart: { "crds/a.yaml": lamp, ...filler },
    cluster: [webhook(["lamps"], { operations: ["DELETE"] })],
    rules: onlyHelm4("webhook-not-ready"),
  },
  "a Deployment goes over to the Recreate strategy": {
    previous: { "templates/all.yaml": deployment },
    chart: { "templates/all.yaml": deploymentWith({ strategy: { type: "Recreate" } }) },
    rules: onlyHelm4("invalid-object"),
  },
  "a CRD of crds/ that is never established, with --wait": {
    chart: { "crds/a.yaml": namesake, ...filler },
    args: ["--wait"],
    cluster: [lamp],
    rules: ["invalid-crd"],
  },
  "a CRD of crds/ that is never established, without --wait": {
    chart: { "crds/a.yaml": namesake, ...filler },
    cluster: [lamp],
    rules: ["invalid-crd"],
  },
  "--hide-secret outside a dry run": { chart: filler, args: ["--hide-secret"], rules: ["invalid-flags"] },
  "a reserved release label": { chart: filler, args: ["--labels", "version=1"], rules: ["invalid-flags"] },
  "an invalid release label": { chart: filler, args: ["-l", "team=a/b"], rules: ["invalid-flags"] },
};
