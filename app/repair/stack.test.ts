import { execFileSync } from "node:child_process";
import { readFileSync } from "node:fs";
import { describe, expect, it } from "vitest";
import { diagnoseStack } from "../analysis/stack.ts";
import { folderWith } from "../cli/testing/run.ts";
import {
  about,
  configMap,
  crd,
  operator,
  resource,
  webhook,
  yamlOf,
} from "../deployment/testing/manifests.ts";
import { readYaml } from "../goyaml/read.ts";
import { repositoryWith } from "../repository/testing/repository.ts";
import { readStack } from "../stack/read.ts";
import { fixStack, withStackFixes } from "./stack.ts";

const CHARTS = {
  "lamps/Chart.yaml": about("lamps"),
  "lamps/templates/crd.yaml": yamlOf(crd("Lamp")),
  "guard/Chart.yaml": about("guard"),
  "guard/templates/all.yaml": yamlOf([crd("Lamp"), operator(), webhook(["lamps"])]),
  "desks/Chart.yaml": about("desks"),
  "desks/crds/crd.yaml": yamlOf(crd("Desk")),
  "shop/Chart.yaml": about("shop"),
  "shop/templates/lamp.yaml": yamlOf(resource("Lamp", { name: "'{{ .Release.Name }}'" })).replace(
    /"(.*)"/,
    "$1",
  ),
};

async function diagnosed(files, path = Object.keys(files)[0]) {
  const repository = repositoryWith({ ...CHARTS, ...files });
  const cluster = { kubeVersion: "1.34", apiVersions: [], files: [] };
  const supply = { repository, find: async () => undefined };
  return diagnoseStack({ stack: await readStack(repository, path), supply, cluster, helm: 4 });
}

/** What Git makes of the files with the patch, once the fixes have left no error. */
async function fixed(files, path?) {
  const { patch, diagnosis } = await fixStack(await diagnosed(files, path));
  expect(diagnosis.report.findings.filter(({ severity }) => severity === "error")).toEqual([]);
  // The root need not be the top of its checkout.
  const entries = Object.entries({ ...CHARTS, ...files }).map(([name, text]) => [`root/${name}`, text]);
  const root = `${folderWith(Object.fromEntries(entries))}/root`;
  execFileSync("git", ["init", "--quiet", ".."], { cwd: root });
  execFileSync("git", ["apply"], { cwd: root, input: patch });
  return (file = Object.keys(files)[0]) => readFileSync(`${root}/${file}`, "utf8");
}

/** Lines that start with + come with the fix, and those with ~ go. */
const before = (text) => text.replace(/^\+.*\n/gm, "").replace(/^~/gm, "");
const after = (text) => text.replace(/^~.*\n/gm, "").replace(/^\+/gm, "");

describe("a helmfile", () => {
  it.each([
    [
      "gets needs and wait at once, with its comments",
      `# The platform
releases:
  - name: shop # ours
    namespace: demo
    chart: ./shop
+    needs:
+      - demo/guard

  # Theirs
  - name: guard
    namespace: demo
    chart: ./guard
~    wait: false # slow
+    wait: true # slow
`,
    ],
    [
      "gets one more of its needs in brackets",
      `releases:
~- { name: shop, chart: ./shop, needs: [desks] }
+- { name: shop, chart: ./shop, needs: [desks, "lamps"] }
- { name: lamps, chart: ./lamps }
- { name: desks, chart: ./desks }
`,
    ],
    [
      "keeps the needs that an anchor gave",
      `templates:
  t: &t
    needs: [desks]
releases:
  - name: shop
    <<: *t
    chart: ./shop
+    needs:
+      - desks
+      - lamps
  - { name: lamps, chart: ./lamps }
  - { name: desks, chart: ./desks }
`,
    ],
    [
      "has needs that run the wrong way turned round",
      `releases:
  - name: lamps
    chart: ./lamps
~    needs:
~      - shop
  - name: shop
    chart: ./shop
+    needs:
+      - lamps
`,
    ],
    [
      "loses the need that closes a circle and serves nothing",
      `releases:
  - name: shop
    chart: ./shop
    needs: [lamps]
  - name: lamps
~    needs: [shop]
    chart: ./lamps
`,
    ],
    [
      "gets the namespace that a need lacks",
      `releases:
  - { name: lamps, namespace: system, chart: ./lamps }
  - name: shop
    namespace: demo
    chart: ./shop
    needs:
~      - lamps
+      - system/lamps
`,
    ],
    [
      "is edited inside its template's branches and loops",
      `values: [{shops: [a, b]}]
---
releases:
{{- if false }}
  - name: old
    chart: ./shop
{{- end }}
{{- range .Values.shops }}
  - name: {{ . }}
    chart: ./shop
+    needs:
+      - lamps
{{- end }}
  - name: lamps
    chart: ./lamps
`,
    ],
  ])("%s", async (_, text) => {
    const name = text.includes("{{") ? "helmfile.yaml.gotmpl" : "helmfile.yaml";
    expect((await fixed({ [name]: before(text) }))()).toBe(after(text));
  });

  const TWO =
    "releases:\n  - name: shop\n    chart: ./shop\n+    needs:\n+      - lamps\n  - name: lamps\n    chart: ./lamps\n";

  it("keeps its byte order mark and line ends", async () => {
    const saved = (text) => `\ufeff${text.replaceAll("\n", "\r\n")}`;
    expect((await fixed({ "helmfile.yaml": saved(before(TWO)) }))()).toBe(saved(after(TWO)));
  });

  it("has its nested helmfiles listed in an order that works, each with its comment", async () => {
    const text = `helmfiles:
+  # Kinds
+  - path: b.yaml # theirs
+    selectors: []
  # Apps
  - a.yaml
~  # Kinds
~  - path: b.yaml # theirs
~    selectors: []
`;
    const read = await fixed({
      "helmfile.yaml": before(text),
      "a.yaml": "releases: [{name: shop, chart: ./shop}]",
      "b.yaml": "releases: [{name: lamps, chart: ./lamps}]",
    });
    expect(read()).toBe(after(text));
  });

  it("has the tried fix on its finding", async () => {
    const { findings } = await withStackFixes(await diagnosed({ "helmfile.yaml": before(TWO) }));
    expect(findings[0].fixes).toMatchObject([
      {
        title: "Add lamps to the needs of shop",
        tried: true,
        diff: expect.stringContaining("+      - lamps"),
      },
    ]);
  });

  it("gets no patch where no order works", async () => {
    const { patch, applied } = await fixStack(
      await diagnosed({
        "helmfile.yaml": before(TWO),
        "shop/templates/crd.yaml": yamlOf(crd("Desk")),
        "lamps/templates/desk.yaml": yamlOf(resource("Desk")),
      }),
    );
    expect([patch, applied]).toEqual(["", []]);
  });

  it("has a chart of its own repository mended, at the source of a dependency", async () => {
    const read = await fixed({
      "helmfile.yaml": "releases: [{name: shop, chart: ./shop}]",
      "shop/Chart.yaml": about("shop", {
        dependencies: [{ name: "lamps", version: "*", repository: "file://../lamps" }],
      }),
    });
    expect(read("lamps/crds/crd.yaml")).toContain("CustomResourceDefinition");
  });
});

const flux = (
  kind,
  name,
  spec,
) => `apiVersion: ${kind === "HelmRelease" ? "helm.toolkit.fluxcd.io/v2" : "kustomize.toolkit.fluxcd.io/v1"}
kind: ${kind}
metadata:
  name: ${name}
  namespace: flux-system
spec:
${spec}`;
const SOURCE = "sourceRef: { kind: GitRepository, name: flux-system }";
const helmRelease = (name, more = "") =>
  flux("HelmRelease", name, `  chart:\n    spec: { chart: ./${name}, ${SOURCE} }\n${more}`);
const kustomization = (name, more = "") =>
  flux("Kustomization", name, `${more}  path: ./${name}\n  ${SOURCE}\n`);

describe("Flux", () => {
  it("gets dependsOn between two releases", async () => {
    const text = `${helmRelease("shop", "+  dependsOn:\n+    - name: lamps\n")}---\n${helmRelease("lamps")}`;
    expect((await fixed({ "cluster/all.yaml": before(text) }))()).toBe(after(text));
  });

  it("gets dependsOn and wait on the Kustomizations, where one of the two is no release", async () => {
    const apps = `${kustomization("apps")}+  dependsOn:\n+    - name: infra\n`;
    const text = `${apps}---\n${kustomization("infra", "+  wait: true\n")}`;
    const read = await fixed({
      "cluster/all.yaml": before(text),
      "infra/lamps.yaml": helmRelease("lamps"),
      "apps/lamp.yaml": yamlOf(resource("Lamp", { namespace: "flux-system" })),
    });
    expect(read()).toBe(after(text));
  });

  it("gets CreateReplace where an upgrade would leave a changed CRD behind", async () => {
    const text = helmRelease("desks", "+  upgrade:\n+    crds: CreateReplace\n");
    const files = { "cluster/all.yaml": before(text) };
    const { scenario: earlier } = await diagnosed(files);
    const changed = yamlOf(crd("Desk", { fields: { size: { type: "integer" }, legs: { type: "integer" } } }));
    const { scenario } = await diagnosed({ ...files, "desks/crds/crd.yaml": changed });
    const { patch } = await fixStack(await diagnoseStack({ ...scenario, earlier }));
    expect(patch).toContain("+  upgrade:\n+    crds: CreateReplace\n");
  });

  it("gets dependsOn in the patch that sets it", async () => {
    const patch = flux("HelmRelease", "shop", "  dependsOn:\n    - name: desks\n+    - name: lamps\n");
    const read = await fixed({
      "cluster/all.yaml": kustomization("apps"),
      "apps/kustomization.yaml": "resources: [all.yaml]\npatches: [{path: patch.yaml}]\n",
      "apps/all.yaml": ["shop", "lamps", "desks"].map((name) => helmRelease(name)).join("---\n"),
      "apps/patch.yaml": before(patch),
    });
    expect(read("apps/patch.yaml")).toBe(after(patch));
  });
});

const application = (
  name,
  { metadata = "", policy = "  syncPolicy:\n    automated: {}\n" } = {},
) => `apiVersion: argoproj.io/v1alpha1
kind: Application
metadata:
  name: ${name}
  namespace: argocd
${metadata}spec:
  source: { repoURL: "https://example.org/all.git", path: ${name} }
  destination: { server: "https://kubernetes.default.svc", namespace: demo }
${policy}`;

describe("Argo CD", () => {
  it("defers an object that stands beside the Application that brings its kind", async () => {
    const lamp = `apiVersion: acme.test/v1
kind: Lamp
metadata:
  name: main
+  annotations:
+    argocd.argoproj.io/sync-options: "Prune=false,SkipDryRunOnMissingResource=true"
+    argocd.argoproj.io/sync-wave: "1"
`;
    const read = await fixed({
      "root.yaml": application("apps"),
      "apps/lamps.yaml": application("lamps"),
      "apps/lamp.yaml": `${before(lamp)}  annotations:\n    argocd.argoproj.io/sync-options: Prune=false\n`,
    });
    expect(readYaml(read("apps/lamp.yaml"))).toEqual(readYaml(after(lamp)));
  });

  it("gets ServerSideApply in the template of a set, for a CRD that is too large", async () => {
    const set = `apiVersion: argoproj.io/v1alpha1
kind: ApplicationSet
metadata: { name: all, namespace: argocd }
spec:
  generators: [{ list: { elements: [{ name: desks }] } }]
  template:
    metadata: { name: "{{name}}" }
    spec:
      source: { repoURL: "https://example.org/all.git", path: "{{name}}" }
      destination: { server: "https://kubernetes.default.svc", namespace: demo }
      syncPolicy:
        automated: {}
        syncOptions:
          - Prune=false
+          - "ServerSideApply=true"
`;
    const fields = { size: { type: "integer", description: "long ".repeat(60_000) } };
    const read = await fixed({
      "set.yaml": before(set),
      "desks/crds/crd.yaml": yamlOf(crd("Desk", { fields })),
    });
    expect(read()).toBe(after(set));
  });

  it("gets a later wave where waves wait for Applications", async () => {
    const shop = application("shop", {
      metadata: '+  annotations:\n+    argocd.argoproj.io/sync-wave: "1"\n',
    });
    const read = await fixed({
      "root.yaml": application("apps"),
      "apps/lamps.yaml": application("lamps"),
      "apps/shop.yaml": before(shop),
      "argocd/cm.yaml": yamlOf({
        ...configMap("argocd-cm"),
        data: { "resource.customizations.health.argoproj.io_Application": "return {}" },
      }),
    });
    expect(read("apps/shop.yaml")).toBe(after(shop));
  });
});
