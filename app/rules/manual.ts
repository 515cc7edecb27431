// The page shows these entries, docs/rules.md is made from them, and a test runs each example.
import { API_SERVICE, binding, claim, crd, hook, lamp, onlyIf, WEBHOOK } from "./manual-examples.ts";
import type { RuleName } from "./rule.ts";

interface ManualEntry {
  name: RuleName;
  summary: string;
  explanation: string;
  /** A chart's files. Those under `old/` are the installed chart's, and `cluster.yaml` is the cluster. */
  example: Record<string, string>;
  /** What `stowage check` needs besides the chart. */
  flags?: string;
}

const ENTRIES: Record<RuleName, Omit<ManualEntry, "name">> = {
  "missing-api": {
    summary: "Neither the chart nor the cluster supplies this kind.",
    explanation:
      "Helm maps every object to a kind that the cluster serves before it writes any. The finding names the project that usually supplies the kind. If your cluster has it, say so with --api-versions or a cluster file. Stowage knows the kinds of most such projects, so a misspelt one fails even where its group is assumed, and the finding suggests the right name.",
    example: {
      "templates/monitor.yaml":
        "apiVersion: monitoring.coreos.com/v1\nkind: ServiceMonitor\nmetadata: { name: shop }\n",
    },
  },
  "crd-too-late": {
    summary: "The CRD is part of the same release, so it is unknown when Helm checks.",
    explanation:
      "Helm merges the templates of all subcharts and checks their kinds before it runs a hook or writes an object. So neither the order of kinds, nor a subchart, nor a pre-install hook gets a CRD in early enough. Only crds/ does.",
    example: { "charts/operator/templates/crd.yaml": crd(), "templates/lamp.yaml": lamp() },
  },
  "runtime-api": {
    summary: "The kind arrives only once a pod runs.",
    explanation:
      "An APIService serves its kinds once its server is up, and some operators create their CRDs when they start. The sign of such an operator is RBAC that may create CRDs and names the group. After --wait, or on an upgrade, the pod is taken to have started, and the finding is a note.",
    example: { "charts/operator/templates/api.yaml": API_SERVICE, "templates/lamp.yaml": lamp() },
  },
  "provider-disabled": {
    summary: "The chart has the CRD, but a value, condition or tag switches it off.",
    explanation:
      "The finding names the values that switch the CRD on. They are found by rendering the chart again with each candidate flipped.",
    example: {
      "values.yaml": "installCRDs: false\n",
      "templates/crd.yaml": onlyIf(".Values.installCRDs", crd()),
      "templates/lamp.yaml": lamp(),
    },
  },
  "crd-install-hook": {
    summary: "Helm 2's crd-install hook is skipped.",
    explanation:
      "Helm 2.10 to 2.17 create these hooks before they validate the manifest, on install only. --no-crd-hook and --no-hooks skip them. --dry-run skips validation with a warning, unless --no-crd-hook is given too. Helm 3 and 4 throw the documents away. Helm 2 is modelled from its source, not recorded.",
    example: { "templates/crd.yaml": crd({ metadata: hook("crd-install") }), "templates/lamp.yaml": lamp() },
  },
  "crds-dropped": {
    summary: "CRD files that Helm will not see: ignored, misnamed, skipped or lost in packaging.",
    explanation:
      "It is an error when a resource needs the kind, and a warning when the files were meant to be installed, or when the chart given with --compare has CRDs that this one lacks. It is a note when the only sign is RBAC or a webhook for kinds that nothing defines.",
    example: { ".helmignore": "crds/\n", "crds/lamp.yaml": crd() },
  },
  "templated-crds-dir": {
    summary: "Files in crds/ are not rendered.",
    explanation:
      "Template syntax there either breaks the file or ends up in the cluster as it is. Braces within a schema are left alone: they are often meant for the operator.",
    example: { "crds/lamp.yaml": crd({ metadata: 'labels: {{ include "labels" . }}' }) },
  },
  "invalid-crd": {
    summary: "The API server rejects the CRD, or drops fields of it.",
    explanation:
      "Common causes are v1beta1's fields in a v1 CRD, a name other than plural.group, a schema that is not structural, and a file in crds/ that is no manifest. Neither helm lint nor a dry run sees any of them.",
    example: { "crds/lamp.yaml": crd({ fields: "size: { description: has no type }" }) },
  },
  "removed-api": {
    summary: "The target Kubernetes does not serve this built-in API version.",
    explanation:
      "The finding says when the version was removed, and what replaces it. On an upgrade or uninstall the stored release counts too.",
    example: {
      "templates/budget.yaml":
        "apiVersion: policy/v1beta1\nkind: PodDisruptionBudget\nmetadata: { name: shop }\n",
    },
  },
  "version-not-served": {
    summary: "The CRD is there, but does not serve this version.",
    explanation:
      "Helm also maps the installed release's manifest, so a version that was retired since the last upgrade blocks the next one.",
    example: { "crds/lamp.yaml": crd({ version: "v2" }), "templates/lamp.yaml": lamp() },
  },
  "invalid-cr": {
    summary: "A resource breaks its CRD's schema or CEL rules.",
    explanation:
      "Defaults are applied first, as on the server. A CEL rule that cannot be evaluated without a server gives a note, never a guess.",
    example: { "crds/lamp.yaml": crd(), "templates/lamp.yaml": lamp({ spec: 'size: "1"' }) },
  },
  "unknown-field": {
    summary: "A custom resource or a built-in object has a field that its schema lacks.",
    explanation:
      "Under Helm 3 the server drops the field with a warning. Helm 4 fails, and so does Helm 3 on servers before 1.24, where the client checks.",
    example: { "crds/lamp.yaml": crd(), "templates/lamp.yaml": lamp({ spec: "colour: red" }) },
  },
  "duplicate-crd": {
    summary: "One CRD comes from two places, and the copies differ or collide.",
    explanation:
      "The finding shows how the copies differ and which one wins. Equal copies in crds/ are harmless; two in templates/ fail under Helm 3.",
    example: {
      "charts/a/crds/lamp.yaml": crd(),
      "charts/b/crds/lamp.yaml": crd({ fields: "watts: { type: integer }" }),
    },
  },
  "ownership-conflict": {
    summary: "The object exists, and this release may not take it over.",
    explanation:
      "It lacks the release's label and annotations, belongs to another release, or is left from a hook. Under Helm 4 it is also enough that another field manager has set a field to a different value.",
    example: { "templates/crd.yaml": crd(), "cluster.yaml": crd() },
    flags: "--cluster cluster.yaml",
  },
  "skip-crds-ignored": {
    summary: "--skip-crds skips only the crds/ folder.",
    explanation: "CRDs in templates/ are written, owned and deleted like any other object of the release.",
    example: { "templates/crd.yaml": crd() },
    flags: "--skip-crds",
  },
  "webhook-not-ready": {
    summary: "A write must pass a webhook whose pod is not up.",
    explanation:
      "An admission or conversion webhook is in force as soon as it is written, and Helm does not wait for its pod. Helm 4 writes webhooks before all custom resources; Helm 3 sorts them among these by the name of the kind.",
    example: { "crds/lamp.yaml": crd(), "templates/webhook.yaml": WEBHOOK, "templates/lamp.yaml": lamp() },
  },
  "hook-order": {
    summary: "A hook needs a kind that arrives after it.",
    explanation:
      "Hooks run one at a time, by weight and then name, and pre-install hooks run before any ordinary template. A post-delete hook runs when the CRDs among the templates are gone.",
    example: { "templates/crd.yaml": crd(), "templates/lamp.yaml": lamp({ metadata: hook("pre-install") }) },
  },
  "capability-gated": {
    summary: "Objects are left out, because the chart cannot yet see its own CRD.",
    explanation:
      ".Capabilities and lookup see what crds/ installed, and nothing from the release's own templates. The install passes, and the objects appear only on the next upgrade.",
    example: {
      "templates/crd.yaml": crd(),
      "templates/lamp.yaml": onlyIf('.Capabilities.APIVersions.Has "example.org/v1"', lamp()),
    },
  },
  "missing-namespace": {
    summary: "An object goes into a namespace that does not exist.",
    explanation:
      "The release's own namespace is assumed to exist. Any other must be in the chart or the cluster files.",
    example: {
      "templates/account.yaml":
        "apiVersion: v1\nkind: ServiceAccount\nmetadata: { name: jobs, namespace: batch }\n",
    },
  },
  "missing-dependency": {
    summary: "A declared dependency is not in charts/.",
    explanation: "Helm fetches nothing when it installs, and wants even a disabled dependency to be there.",
    example: {
      "Chart.yaml":
        "apiVersion: v2\nname: shop\nversion: 1.0.0\ndependencies: [{ name: operator, version: 1.0.0 }]\n",
    },
  },
  "render-error": {
    summary: "Helm cannot load or render the chart.",
    explanation:
      "The finding gives the line and the chain of includes. The other templates are still rendered and checked.",
    example: { "templates/check.yaml": '{{ required "host must be set" .Values.host }}\n' },
  },
  "crd-not-upgraded": {
    summary: "crds/ has changed, and Helm leaves the cluster's copy as it is.",
    explanation:
      "An upgrade never looks at crds/, and a Helm 3 install leaves a CRD that exists alone. It is an error when a resource of the release needs the change, and a note when the chart has a pre-upgrade Job that may write CRDs.",
    example: {
      "old/crds/lamp.yaml": crd(),
      "crds/lamp.yaml": crd({ fields: "size: { type: integer }, colour: { type: string }" }),
    },
    flags: "--upgrade-from old",
  },
  "crd-deleted": {
    summary: "A CRD is deleted, and with it every object of its kind.",
    explanation:
      "helm.sh/resource-policy: keep prevents it, but an upgrade reads the policy from the live object and an uninstall from the stored manifest. A note says what a later uninstall or upgrade would delete.",
    example: { "old/templates/crd.yaml": crd(), "crds/lamp.yaml": crd() },
    flags: "--upgrade-from old",
  },
  "breaking-crd-change": {
    summary: "The new CRD is refused, or invalidates or prunes stored objects.",
    explanation:
      "The server refuses a new scope, and the removal of a version that was ever the storage version. A narrower schema passes, and harms the objects that are stored; where the scenario holds none that it harms, the finding is a note.",
    example: { "old/templates/crd.yaml": crd(), "templates/crd.yaml": crd({ scope: "Cluster" }) },
    flags: "--upgrade-from old",
  },
  "release-too-large": {
    summary: "The release does not fit its 1 MiB Secret.",
    explanation:
      "The Secret holds the parent chart's files and the whole manifest, gzipped and in base64. The size is worked out with another gzip than Go's, so it may be off by about one in a hundred.",
    example: {
      "templates/big.yaml":
        "{{- range $i := until 3 }}\n---\napiVersion: v1\nkind: ConfigMap\nmetadata: { name: big-{{ $i }} }\ndata: { noise: {{ randAlpha 400000 }} }\n{{- end }}\n",
    },
  },
  "invalid-object": {
    summary: "A document is no Kubernetes object, or the server or its admission refuses one.",
    explanation:
      "The usual causes are a value of the wrong type, such as an unquoted number in `env`, a quantity such as `512MB`, and, under Helm 4, two list items with one key. An admission policy, Pod Security, a quota or a limit range may refuse a valid object, or a workload's pods: that is a warning unless Helm waits for them. Other rules of built-in kinds are checked only in part: see the page on the modelled API server.",
    example: {
      "templates/settings.yaml": "apiVersion: v1\nkind: ConfigMap\nmetadata: { name: Shop_Settings }\n",
    },
  },
  "immutable-field": {
    summary: "An upgrade changes what the server does not let change.",
    explanation:
      "The usual ones are a workload's selector, a StatefulSet's claim templates, a Job's pod template, a claim's class or size, a binding's role and a Secret's type. The fix deletes the object first, and is offered only where that loses nothing.",
    example: { "old/templates/binding.yaml": binding("view"), "templates/binding.yaml": binding("edit") },
    flags: "--upgrade-from old",
  },
  "data-deleted": {
    summary:
      "The operation deletes a claim, a volume, a namespace, or an object that the chart still renders.",
    explanation:
      "A claim leaves the manifest when it is renamed, or when a value such as existingClaim switches its template off. An object that becomes a hook leaves it too, and is deleted after the hook has made it. An uninstall that deletes a claim is an error as well, and so is deleting a StatefulSet whose retention policy takes its claims along. helm.sh/resource-policy: keep prevents it, as for a CRD.",
    example: { "old/templates/claim.yaml": claim("data"), "templates/claim.yaml": claim("shop-data") },
    flags: "--upgrade-from old",
  },
  "invalid-flags": {
    summary: "Helm refuses the flags that it is given.",
    explanation:
      "Helm 4 refuses --force along with server-side apply, and --force-conflicts without it. Both Helms refuse --hide-secret outside a dry run, and a reserved or invalid label in --labels.",
    example: { "templates/settings.yaml": "apiVersion: v1\nkind: ConfigMap\nmetadata: { name: shop }\n" },
    flags: "--force-replace --force-conflicts",
  },
  "unused-value": {
    summary: "A key of your values is read by no template or schema.",
    explanation:
      "This is a note. It finds misspelt, misplaced and renamed keys, and the header of `helm get values`. The templates are read, not run, so a key behind a switch that is off counts as used. So does everything under a value that is printed, ranged over or handed to a helper.",
    example: {},
  },
  "chart-packing": {
    summary: "Helm would refuse a file as it is packed or saved.",
    explanation:
      "A zip, a plain tar, a source archive, one with macOS's extra files, or under Helm 4 a values file in UTF-16. It is analysed all the same, and the finding says how to repack or save it.",
    example: {},
  },
};

export const MANUAL: ManualEntry[] = Object.entries(ENTRIES).map(([name, entry]) => ({
  name: name as RuleName,
  ...entry,
}));
