// Each claim's files are built by a real kustomize into recorded.json: see scripts/differential/kustomize.ts.

const WEB = `
apiVersion: apps/v1
kind: Deployment
metadata: {name: web, labels: {tier: front}}
spec:
  replicas: 1
  selector: {matchLabels: {app: web}}
  template:
    metadata: {labels: {app: web}}
    spec:
      serviceAccountName: web
      containers:
        - name: web
          image: registry:5000/web:1
          args: [--peer=$(PEER)]
          env: [{name: A, value: a}, {name: B, value: b}]
          envFrom: [{configMapRef: {name: settings}}, {secretRef: {name: keys}}]
          ports: [{containerPort: 80}]
        - {name: proxy, image: proxy}
---
apiVersion: v1
kind: Service
metadata: {name: web}
spec: {selector: {app: web}, ports: [{port: 80}]}
`;

const ACCESS = `
{apiVersion: v1, kind: ServiceAccount, metadata: {name: web}}
---
{apiVersion: v1, kind: Namespace, metadata: {name: old}}
---
{apiVersion: rbac.authorization.k8s.io/v1, kind: ClusterRole, metadata: {name: web}}
---
apiVersion: rbac.authorization.k8s.io/v1
kind: ClusterRoleBinding
metadata: {name: web}
roleRef: {apiGroup: rbac.authorization.k8s.io, kind: ClusterRole, name: web}
subjects:
  - {kind: ServiceAccount, name: web}
  - {kind: ServiceAccount, name: default, namespace: other}
  - {kind: ServiceAccount, name: stranger, namespace: other}
---
apiVersion: admissionregistration.k8s.io/v1
kind: ValidatingWebhookConfiguration
metadata: {name: web}
webhooks: [{name: a.b.c, clientConfig: {service: {name: web, namespace: default}}}]
`;

const WIDGET = `
apiVersion: example.com/v1
kind: Widget
metadata: {name: main}
spec: {from: settings, parts: [{name: a}, {name: b}], size: 1}
`;

function over(kustomization: string, files: Record<string, string> = {}): Record<string, string> {
  return {
    "base/kustomization.yaml": `resources: [web.yaml, access.yaml, widget.yaml]
configMapGenerator: [{name: settings, literals: [a=1, b=<2>]}]`,
    "base/web.yaml": WEB,
    "base/access.yaml": ACCESS,
    "base/widget.yaml": WIDGET,
    "kustomization.yaml": `resources: [base]\n${kustomization}`,
    ...files,
  };
}

export const CASES: Record<string, Record<string, string>> = {
  "references follow a namespace, a prefix and a suffix": over(
    "namespace: shop\nnamePrefix: a-\nnameSuffix: -z",
  ),
  "labels reach selectors and templates only when asked to": over(`
commonLabels: {all: x}
commonAnnotations: {note: x}
labels: [{pairs: {own: x}}, {pairs: {pods: x}, includeTemplates: true}]`),
  "images and replicas are set by name": over(`
replicas: [{name: web, count: 0}]
images: [{name: "registry:5000/web", newTag: "2"}, {name: proxy, newName: envoy, digest: "sha256:1"}]`),
  "a patch merges the lists of built-in kinds, and replaces those of others": over(
    "patches: [{path: patch.yaml}]",
    {
      "patch.yaml": `
apiVersion: apps/v1
kind: Deployment
metadata: {name: web, labels: {tier: null}}
spec:
  template:
    spec:
      containers:
        - {name: proxy, $patch: delete}
        - {name: web, env: [{name: C, value: c}, {name: B, value: d}], ports: [{containerPort: 80, name: http}]}
---
{apiVersion: example.com/v1, kind: Widget, metadata: {name: main}, spec: {parts: [{name: c}]}}
---
{apiVersion: v1, kind: Service, metadata: {name: web}, $patch: delete}`,
    },
  ),
  "a target takes patterns and selectors, and replace may add a key": over(`
patches:
  - target: {kind: Deployment|Service, labelSelector: "tier in (front, back),!gone"}
    patch: |
      - {op: replace, path: /spec/paused, value: true}
      - {op: add, path: /spec/template/spec/containers/0/args/-, value: x}
  - target: {name: "m.*"}
    patch: |
      apiVersion: v9
      kind: Any
      metadata: {name: any}
      spec: {size: 2}`),
  "generators merge, and are named by a hash of their content": over(
    `
generatorOptions: {labels: {made: here}}
configMapGenerator: [{name: settings, behavior: merge, envs: [more.env]}, {name: empty}]
secretGenerator: [{name: keys, files: [key=more.env], literals: ['q="é"']}, {name: none}]`,
    { "more.env": "# A comment\nb=3\r\nc=x=y\n" },
  ),
  "configurations teach it the references of other kinds": over("configurations: [names.yaml]", {
    "names.yaml": "nameReference: [{kind: ConfigMap, fieldSpecs: [{kind: Widget, path: spec/from}]}]",
  }),
  "a component changes what was gathered before it": over("components: [big]\nnamePrefix: a-", {
    "big/kustomization.yaml": `apiVersion: kustomize.config.k8s.io/v1alpha1\nkind: Component\nreplicas: [{name: web, count: 9}]`,
  }),
  "a replacement keeps the type of its target": over(`
replacements:
  - source: {kind: Widget, fieldPath: spec.size}
    targets:
      - select: {name: web}
        reject: [{kind: Service}]
        fieldPaths: ["metadata.annotations.[a.b/c]"]
        options: {create: true}
      - select: {kind: Deployment}
        fieldPaths: ["spec.template.spec.containers.[name=web].env.*.value"]
  - source: {kind: Service}
    targets:
      - select: {kind: Deployment}
        fieldPaths: [spec.template.spec.containers.1.image]
        options: {delimiter: ":", index: 1}`),
  "a variable has the name that its object ends up with": over(`
nameprefix: a-
vars: [{name: PEER, objref: {apiVersion: v1, kind: Service, name: web}}]`),
  "built-in transformers can be listed as plugins": over("transformers: [plugins.yaml]", {
    "plugins.yaml": `
{apiVersion: builtin, kind: NamespaceTransformer, metadata: {name: a, namespace: shop}, unsetOnly: true}
---
{apiVersion: builtin, kind: LabelTransformer, metadata: {name: b}, labels: {a: b}, fieldSpecs: [{path: metadata/labels}]}`,
  }),
  "yes and on are strings": {
    "kustomization.yaml": "resources: [a.yaml]",
    "a.yaml":
      "apiVersion: example.com/v1\nkind: Widget\nmetadata: {name: a}\nspec:\n  on: yes\n  y: [no, 'off', true]\n  text: |\n    on\n",
  },
};
