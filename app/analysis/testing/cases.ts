// Situations that combine Helm's mechanisms. What real Helm did in each is in ../fixtures/recorded.json;
// `rules` are the model-labelled errors and warnings that Stowage should report, and no others.
import {
  about,
  clusterRole,
  configMap,
  crd,
  GROUP,
  hook,
  KEEP,
  list,
  namespace,
  onlyIf,
  operator,
  OPERATOR_SERVICE,
  ownedBy,
  resource,
  version,
  webhook,
  yamlOf,
} from "../../deployment/testing/manifests.ts";
import { FLAG_CASES } from "./flag-cases.ts";

const lamp = crd("Lamp");
const aLamp = resource("Lamp");
const usersLamp = resource("Lamp", { name: "users", namespace: "default" });
const widerLamp = crd("Lamp", { fields: { size: { type: "integer" }, hue: { type: "string" } } });
const redLamp = resource("Lamp", { spec: { hue: "red" } });
const twoVersions = [version("v1"), version("v2", { storage: false })];
const conversion = {
  strategy: "Webhook",
  webhook: { conversionReviewVersions: ["v1"], clientConfig: OPERATOR_SERVICE },
};
const filler = { "templates/settings.yaml": configMap() };

const mayCreateCrds = clusterRole(
  { apiGroups: ["apiextensions.k8s.io"], resources: ["customresourcedefinitions"], verbs: ["create"] },
  { apiGroups: [GROUP], resources: ["*"], verbs: ["*"] },
);

const INSTALLS = {
  "a resource in crds/ beside its CRD": {
    chart: { "crds/a.yaml": lamp, "crds/b.yaml": aLamp, ...filler },
    rules: { 3: ["crd-too-late"], 4: [] },
  },
  "a resource in the same crds/ file as its CRD": {
    chart: { "crds/a.yaml": [lamp, aLamp], ...filler },
    rules: ["crd-too-late"],
  },
  "a crds/ file with only comments": {
    chart: { "crds/a.yaml": "# moved\n", ...filler },
    rules: ["invalid-crd"],
  },
  "a kustomization in crds/": {
    chart: {
      "crds/a.yaml": lamp,
      "crds/kustomization.yaml":
        "apiVersion: kustomize.config.k8s.io/v1beta1\nkind: Kustomization\nresources: [a.yaml]\n",
      ...filler,
    },
    rules: ["invalid-crd"],
  },
  "a template in a quoted label of crds/": {
    chart: { "crds/a.yaml": crd("Lamp", { labels: { release: "{{ .Release.Name }}" } }), ...filler },
    rules: ["templated-crds-dir"],
  },
  "a template in a quoted annotation of crds/": {
    chart: {
      "crds/a.yaml": crd("Lamp", {
        annotations: { "cert-manager.io/inject-ca-from": "{{ .Release.Namespace }}/cert" },
      }),
      ...filler,
    },
    rules: ["templated-crds-dir"],
  },
  "a crds/ file wrapped in an if": {
    chart: { "crds/a.yaml": onlyIf(".Values.crds", lamp), "templates/lamp.yaml": aLamp },
    rules: ["templated-crds-dir"],
  },
  "a CRD file with the wrong ending": {
    chart: { "crds/lamp.yaml.txt": lamp, "templates/lamp.yaml": aLamp },
    rules: ["crds-dropped"],
  },
  "a CRD in files/ that a template reads": {
    chart: { "files/lamp.yaml": lamp, "templates/crds.yaml": '{{ .Files.Get "files/lamp.yaml" }}\n' },
    rules: [],
  },
  "a CRD in files/ that a template reads behind a switch": {
    chart: {
      "files/lamp.yaml": lamp,
      "templates/crds.yaml": onlyIf(".Values.crds.install", '{{ .Files.Get "files/lamp.yaml" }}\n'),
      "values.yaml": "crds: {install: false}\n",
      "templates/lamp.yaml": aLamp,
    },
    rules: ["provider-disabled"],
  },
  "a CRD behind a tag and a switch of a nested subchart": {
    chart: {
      "Chart.yaml": about("shop", { dependencies: [{ name: "light", version: "1.0.0", tags: ["extras"] }] }),
      "values.yaml": "tags: {extras: false}\n",
      "charts/light/charts/kinds/values.yaml": "enabled: false\n",
      "charts/light/values.yaml": "{}\n",
      "charts/light/charts/kinds/templates/crd.yaml": onlyIf(".Values.enabled", lamp),
      "templates/lamp.yaml": aLamp,
    },
    rules: ["provider-disabled"],
  },
  "--skip-crds when a resource needs them": {
    chart: { "crds/a.yaml": lamp, "templates/lamp.yaml": aLamp },
    args: ["--skip-crds"],
    rules: ["crds-dropped"],
  },
  "a server dry run of a chart with crds/": {
    chart: { "crds/a.yaml": lamp, "templates/lamp.yaml": aLamp },
    args: ["--dry-run=server"],
    rules: ["crds-dropped"],
  },
  "a client dry run of a chart with crds/": {
    chart: { "crds/a.yaml": lamp, "templates/lamp.yaml": aLamp },
    args: ["--dry-run=client"],
    rules: { 3: ["crds-dropped"], 4: [] },
  },
  "hooks in the right order of weight": {
    chart: {
      "templates/crd.yaml": crd("Lamp", { annotations: hook("pre-install", -1) }),
      "templates/wait.yaml": configMap("pause", { annotations: hook("pre-install", 0) }),
      "templates/lamp.yaml": resource("Lamp", { annotations: hook("post-install", 1) }),
      ...filler,
    },
    rules: [],
  },
  "hooks of one weight, ordered by name": {
    chart: {
      "templates/crd.yaml": crd("Lamp", { annotations: hook("pre-install") }),
      "templates/lamp.yaml": resource("Lamp", {
        name: "a",
        annotations: hook("pre-install", 0, "hook-failed"),
      }),
    },
    rules: ["hook-order"],
  },
  "--no-hooks with a hook CRD and a hook resource": {
    chart: {
      "templates/crd.yaml": crd("Lamp", { annotations: hook("pre-install") }),
      "templates/lamp.yaml": resource("Lamp", { annotations: hook("post-install") }),
      ...filler,
    },
    args: ["--no-hooks"],
    rules: [],
  },
  "a test hook of an unknown kind": {
    chart: { "templates/lamp.yaml": resource("Lamp", { annotations: hook("test") }), ...filler },
    rules: [],
  },
  "a hook that is both crd-install and pre-install": {
    chart: { "templates/crd.yaml": crd("Lamp", { annotations: hook("pre-install,crd-install") }), ...filler },
    rules: ["crd-install-hook"],
  },
  "crd-install hooks beside crds/": {
    chart: {
      "templates/crd.yaml": crd("Lamp", { annotations: hook("crd-install") }),
      "crds/a.yaml": lamp,
      "templates/lamp.yaml": aLamp,
    },
    rules: [],
  },
  "a hook CRD that crds/ has too": {
    chart: {
      "templates/crd.yaml": crd("Lamp", { annotations: hook("pre-install") }),
      "crds/a.yaml": lamp,
      ...filler,
    },
    rules: { 3: ["duplicate-crd"], 4: [] },
  },
  "a hook CRD that is a template too": {
    chart: {
      "templates/hook.yaml": crd("Lamp", { annotations: hook("pre-install") }),
      "templates/crd.yaml": lamp,
    },
    rules: { 3: ["duplicate-crd"], 4: [] },
  },
  "differing copies in two subcharts' crds/": {
    chart: {
      "charts/a/crds/lamp.yaml": lamp,
      "charts/b/crds/lamp.yaml": widerLamp,
      "templates/lamp.yaml": redLamp,
    },
    rules: { 3: ["duplicate-crd", "unknown-field"], 4: ["duplicate-crd"] },
  },
  "a subchart's copy without the version in use": {
    chart: {
      "crds/lamp.yaml": crd("Lamp", { versions: twoVersions }),
      "charts/old/crds/lamp.yaml": lamp,
      "templates/lamp.yaml": resource("Lamp", { at: "v2" }),
    },
    rules: { 3: ["duplicate-crd"], 4: ["duplicate-crd", "version-not-served"] },
  },
  "a crds/ file of which the cluster has half": {
    chart: { "crds/all.yaml": [lamp, crd("Desk")], ...filler },
    cluster: [lamp],
    rules: [],
  },
  "a template CRD that another release owns": {
    chart: { "templates/crd.yaml": lamp },
    cluster: [crd("Lamp", ownedBy("other"))],
    rules: ["ownership-conflict"],
  },
  "--take-ownership of a differing CRD": {
    chart: { "templates/crd.yaml": widerLamp, "templates/lamp.yaml": redLamp },
    cluster: [lamp],
    args: ["--take-ownership"],
    rules: { 3: [], 4: ["ownership-conflict", "unknown-field"] },
  },
  "one CRD twice while another is adopted": {
    chart: { "templates/a.yaml": [lamp, crd("Desk")], "templates/b.yaml": crd("Desk") },
    cluster: [crd("Lamp", ownedBy("demo"))],
    rules: { 3: ["duplicate-crd"], 4: [] },
  },
  "an old CRD in the cluster lacks the version in use": {
    chart: {
      "crds/lamp.yaml": crd("Lamp", { versions: twoVersions }),
      "templates/lamp.yaml": resource("Lamp", { at: "v2" }),
    },
    cluster: [lamp],
    rules: { 3: ["crd-not-upgraded", "version-not-served"], 4: ["ownership-conflict"] },
  },
  "a resource in a namespace that the chart makes": {
    chart: {
      "crds/a.yaml": lamp,
      "templates/all.yaml": [resource("Lamp", { namespace: "attic" }), namespace("attic")],
    },
    rules: [],
  },
  "a hook in a namespace that the chart makes later": {
    chart: {
      "templates/all.yaml": [
        configMap("early", { namespace: "attic", annotations: hook("pre-install") }),
        namespace("attic"),
      ],
    },
    rules: ["missing-namespace"],
  },
  "a chart that makes its own release's namespace": {
    chart: { "templates/all.yaml": namespace("demo") },
    rules: ["ownership-conflict"],
  },
  "a post-install resource behind the chart's webhook": {
    chart: {
      "crds/a.yaml": lamp,
      "templates/all.yaml": [
        operator(),
        webhook(["lamps"]),
        resource("Lamp", { annotations: hook("post-install") }),
      ],
    },
    rules: ["webhook-not-ready"],
  },
  "a webhook whose selector spares the object": {
    chart: {
      "crds/a.yaml": crd("Yard"),
      "templates/all.yaml": [
        operator(),
        webhook(["yards"], { objectSelector: { matchLabels: { guard: "strict" } } }),
        resource("Yard"),
      ],
    },
    rules: [],
  },
  "a pre-install webhook on ConfigMaps": {
    chart: {
      "templates/all.yaml": [
        operator(),
        webhook(["configmaps"], { group: "", type: "Mutating", annotations: hook("pre-install") }),
      ],
      ...filler,
    },
    rules: ["webhook-not-ready"],
  },
  "a webhook left in the cluster with nothing behind it": {
    chart: { "crds/a.yaml": lamp, "templates/lamp.yaml": aLamp },
    cluster: [webhook(["lamps"])],
    rules: ["webhook-not-ready"],
  },
  "a resource that must be converted to be stored": {
    chart: {
      "crds/a.yaml": crd("Lamp", { versions: twoVersions, spec: { conversion } }),
      "templates/all.yaml": [operator(), resource("Lamp", { at: "v2" })],
    },
    rules: ["webhook-not-ready"],
  },
  "a resource of the stored version beside a conversion webhook": {
    chart: {
      "crds/a.yaml": crd("Lamp", { versions: twoVersions, spec: { conversion } }),
      "templates/all.yaml": [operator(), aLamp],
    },
    rules: [],
  },
  "an operator that may register the kind": {
    chart: {
      "charts/light/templates/all.yaml": [
        operator(),
        clusterRole(
          {
            apiGroups: ["apiextensions.k8s.io"],
            resources: ["customresourcedefinitions"],
            verbs: ["create"],
          },
          { apiGroups: [GROUP], resources: ["*"], verbs: ["*"] },
        ),
      ],
      "templates/lamp.yaml": aLamp,
    },
    rules: ["runtime-api"],
  },
  "a lookup that guards a resource of a template CRD": {
    chart: {
      "templates/crd.yaml": lamp,
      "templates/lamp.yaml": onlyIf(
        `lookup "apiextensions.k8s.io/v1" "CustomResourceDefinition" "" "lamps.${GROUP}"`,
        aLamp,
      ),
    },
    rules: ["capability-gated"],
  },
  "a lookup of a kind that is not served": {
    chart: {
      "templates/crd.yaml": lamp,
      "templates/x.yaml": onlyIf(`not (lookup "${GROUP}/v1" "Lamp" "demo" "main")`, configMap()),
    },
    rules: ["render-error"],
  },
  "a capability check of an outside kind": {
    chart: { "templates/lamp.yaml": onlyIf(`.Capabilities.APIVersions.Has "${GROUP}/v1"`, aLamp), ...filler },
    rules: [],
  },
  "two CRDs that claim one kind": {
    chart: {
      "crds/a.yaml": lamp,
      "templates/b.yaml": {
        ...crd("Light"),
        spec: { ...crd("Light").spec, names: { kind: "Lamp", plural: "lights" } },
      },
    },
    rules: ["invalid-crd"],
  },
  "a document with no kind": {
    chart: { "templates/odd.yaml": "metadata: {name: odd}\n" },
    rules: ["invalid-object"],
  },
  "a removed built-in API in a hook": {
    chart: {
      "templates/all.yaml": {
        apiVersion: "policy/v1beta1",
        kind: "PodSecurityPolicy",
        metadata: { name: "old", annotations: hook("post-install") },
      },
      ...filler,
    },
    rules: ["removed-api"],
  },
  "a List whose items are null": {
    chart: { "templates/a.yaml": "apiVersion: v1\nkind: List\nitems:\n", ...filler },
    rules: ["invalid-object"],
  },
  "a List within a List": {
    chart: { "templates/a.yaml": list(list(configMap())) },
    rules: ["invalid-object"],
  },
  "an unknown field in an item of a List": {
    chart: { "templates/a.yaml": list({ ...configMap(), date: {} }) },
    rules: ["unknown-field"],
  },
  "a resource with an unknown field in a List": {
    chart: { "templates/a.yaml": list(redLamp) },
    cluster: [lamp],
    rules: ["unknown-field"],
  },
  "a library chart": { chart: { "Chart.yaml": about("shop", { type: "library" }) }, rules: ["render-error"] },
  "--atomic after adopting a CRD": {
    chart: { "templates/all.yaml": [lamp, resource("Lamp", { spec: { size: "big" } })] },
    cluster: [crd("Lamp", ownedBy("demo")), usersLamp],
    args: ["--atomic", "--timeout", "5s"],
    rules: ["invalid-cr", "crd-deleted"],
  },
};

const UPGRADES = {
  "a new kind in crds/ beside an operator that may create CRDs": {
    previous: { "templates/all.yaml": [operator(), mayCreateCrds] },
    chart: { "crds/a.yaml": lamp, "templates/all.yaml": [operator(), mayCreateCrds, aLamp] },
    rules: ["crd-not-upgraded"],
  },
  "a subchart with a template CRD is switched off": {
    chart: {
      "Chart.yaml": about("shop", {
        dependencies: [{ name: "light", version: "1.0.0", condition: "light.enabled" }],
      }),
      "charts/light/templates/crd.yaml": lamp,
      ...filler,
    },
    previous: "same",
    args: ["--set", "light.enabled=false"],
    cluster: [usersLamp],
    rules: ["crd-deleted"],
  },
  "a subchart with crds/ is switched on": {
    chart: {
      "Chart.yaml": about("shop", {
        dependencies: [{ name: "light", version: "1.0.0", condition: "light.enabled" }],
      }),
      "values.yaml": "light: {enabled: false}\n",
      "charts/light/crds/crd.yaml": lamp,
      "charts/light/templates/lamp.yaml": aLamp,
      ...filler,
    },
    previous: "same",
    args: ["--set", "light.enabled=true"],
    rules: ["crd-not-upgraded"],
  },
  "an upgrade with no values keeps the earlier ones": {
    chart: { "templates/crd.yaml": onlyIf(".Values.crds", lamp), ...filler },
    previous: "same",
    previousArgs: ["--set", "crds=true"],
    rules: [],
  },
  "an upgrade with other values forgets the earlier ones": {
    chart: { "templates/crd.yaml": onlyIf(".Values.crds", lamp), ...filler },
    previous: "same",
    previousArgs: ["--set", "crds=true"],
    args: ["--set", "other=1"],
    rules: ["crd-deleted"],
  },
  "--reuse-values hides a new default": {
    previous: { "values.yaml": "old: 1\n", ...filler },
    chart: {
      "values.yaml": "fresh: {on: 1}\n",
      "templates/x.yaml": onlyIf(".Values.fresh.size", configMap("x")),
    },
    args: ["--reuse-values"],
    rules: ["render-error"],
  },
  "a keep policy added by hand holds on upgrade": {
    previous: { "templates/crd.yaml": lamp, ...filler },
    chart: filler,
    cluster: [crd("Lamp", { annotations: KEEP }), usersLamp],
    rules: [],
  },
  "a template CRD becomes a hook": {
    previous: { "templates/crd.yaml": lamp, ...filler },
    chart: { "templates/crd.yaml": crd("Lamp", { annotations: hook("pre-install") }), ...filler },
    cluster: [usersLamp],
    rules: ["crd-deleted"],
  },
  "a CRD that only an install renders": {
    chart: { "templates/crd.yaml": onlyIf(".Release.IsInstall", lamp), ...filler },
    previous: "same",
    cluster: [usersLamp],
    rules: ["crd-deleted"],
  },
  "a CRD that a capability check guards": {
    chart: {
      "templates/crd.yaml": onlyIf(`not (.Capabilities.APIVersions.Has "${GROUP}/v1")`, lamp),
      ...filler,
    },
    previous: "same",
    rules: ["crd-deleted"],
  },
  "a CRD moves to a subchart's templates": {
    previous: { "templates/crd.yaml": lamp },
    chart: { "charts/kinds/templates/crd.yaml": lamp, "templates/lamp.yaml": aLamp },
    cluster: [usersLamp],
    rules: [],
  },
  "a template CRD and its resource move to a new version at once": {
    previous: { "templates/crd.yaml": lamp },
    chart: {
      "templates/crd.yaml": crd("Lamp", { versions: twoVersions }),
      "templates/lamp.yaml": resource("Lamp", { at: "v2" }),
    },
    rules: ["crd-too-late"],
  },
  "a resource moves to another served version": {
    previous: { "crds/a.yaml": crd("Lamp", { versions: twoVersions }), "templates/lamp.yaml": aLamp },
    chart: {
      "crds/a.yaml": crd("Lamp", { versions: twoVersions }),
      "templates/lamp.yaml": resource("Lamp", { at: "v2" }),
    },
    rules: [],
  },
  "a failed write keeps Helm from deleting": {
    previous: { "templates/crd.yaml": [lamp, crd("Desk")] },
    chart: { "templates/crd.yaml": crd("Desk", { spec: { scope: "Cluster" } }) },
    cluster: [usersLamp],
    rules: ["breaking-crd-change", "crd-deleted"],
  },
  "a new required field that stored objects lack": {
    previous: { "templates/crd.yaml": lamp },
    chart: {
      "templates/crd.yaml": crd("Lamp", {
        versions: [
          version("v1", {
            fields: { size: { type: "integer" }, hue: { type: "string" } },
            spec: { required: ["hue"] },
          }),
        ],
      }),
    },
    cluster: [usersLamp],
    rules: ["breaking-crd-change"],
  },
  "a namespace leaves the chart with resources in it": {
    previous: {
      "crds/a.yaml": lamp,
      "templates/all.yaml": [namespace("attic"), resource("Lamp", { namespace: "attic" })],
      ...filler,
    },
    chart: { "crds/a.yaml": lamp, ...filler },
    rules: ["data-deleted"],
  },
  "a hook resource with no delete-before policy runs again": {
    chart: {
      "crds/a.yaml": lamp,
      "templates/lamp.yaml": resource("Lamp", {
        annotations: hook("post-install,post-upgrade", 0, "hook-failed"),
      }),
      ...filler,
    },
    previous: "same",
    rules: { 3: ["ownership-conflict"], 4: [] },
  },
  "a hook resource becomes a template": {
    previous: {
      "crds/a.yaml": lamp,
      "templates/lamp.yaml": resource("Lamp", { annotations: hook("post-install") }),
      ...filler,
    },
    chart: { "crds/a.yaml": lamp, "templates/lamp.yaml": aLamp, ...filler },
    rules: ["ownership-conflict"],
  },
  "only descriptions change in crds/": {
    previous: { "crds/a.yaml": lamp, ...filler },
    chart: {
      "crds/a.yaml": crd("Lamp", { fields: { size: { type: "integer", description: "In watts." } } }),
      ...filler,
    },
    rules: [],
  },
  "crds/ changed and was applied beforehand": {
    previous: { "crds/a.yaml": [lamp], ...filler },
    chart: { "crds/a.yaml": [lamp, crd("Desk")], "templates/desk.yaml": resource("Desk"), ...filler },
    cluster: [crd("Desk")],
    rules: [],
  },
  "a leaving CRD that kubectl has annotated": {
    previous: { "templates/crd.yaml": lamp, ...filler },
    chart: filler,
    cluster: [crd("Lamp", { annotations: { note: "shared" } }), usersLamp],
    rules: ["crd-deleted"],
  },
};

const UNINSTALLS = {
  "a kept CRD": {
    chart: { "templates/all.yaml": [crd("Lamp", { annotations: KEEP }), configMap()] },
    cluster: [usersLamp],
    rules: [],
  },
  "a keep policy on an item of a List": {
    chart: { "templates/all.yaml": list(crd("Lamp", { annotations: KEEP })) },
    cluster: [usersLamp],
    rules: ["crd-deleted"],
  },
  "a resource policy other than keep": {
    chart: {
      "templates/all.yaml": [
        crd("Lamp", { annotations: { "helm.sh/resource-policy": "delete" } }),
        configMap(),
      ],
    },
    cluster: [usersLamp],
    rules: [],
  },
  "a keep policy as a label": {
    chart: { "templates/all.yaml": crd("Lamp", { labels: KEEP }) },
    cluster: [usersLamp],
    rules: ["crd-deleted"],
  },
  "a webhook on DELETE whose server has gone": {
    chart: { "crds/a.yaml": lamp, "templates/lamp.yaml": aLamp },
    cluster: [webhook(["lamps"], { operations: ["DELETE"] })],
    rules: ["webhook-not-ready"],
  },
  "a hook CRD with a delete policy": {
    chart: {
      "templates/all.yaml": [
        crd("Lamp", { annotations: hook("pre-install", 0, "hook-succeeded") }),
        configMap(),
      ],
    },
    cluster: [usersLamp],
    rules: [],
  },
};

export const CASES = Object.entries({
  ...INSTALLS,
  ...UPGRADES,
  ...FLAG_CASES,
  ...Object.fromEntries(
    Object.entries(UNINSTALLS).map(([name, given]) => [name, { ...given, uninstall: true }]),
  ),
}).map(([name, given]) => ({
  ...given,
  name,
  previous: given.previous === "same" ? given.chart : given.previous,
  cluster: (given.cluster ?? []).map((object, index) => ({
    name: `cluster-${index}.yaml`,
    text: yamlOf(object),
  })),
}));
