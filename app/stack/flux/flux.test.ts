import { expect, test } from "vitest";
import { toJson } from "../../gotemplate/value.ts";
import { readGivenValues } from "../../helm/values/given-values.ts";
import type { Json, JsonObject } from "../../json/value.ts";
import { topOf } from "../../repository/place.ts";
import { repositoryWith } from "../../repository/testing/repository.ts";
import { readStack } from "../read.ts";
import type { Part } from "../types.ts";
import { envsubst } from "./envsubst.ts";
import { readHelmRelease } from "./helm-release.ts";

function object(apiVersion: string, kind: string, name: string, rest: string): string {
  return `---\napiVersion: ${apiVersion}\nkind: ${kind}\nmetadata: {name: ${name}, namespace: flux-system}\n${rest}\n`;
}

function kustomization(name: string, spec = "", source = "{kind: GitRepository, name: flux-system}"): string {
  const lines = `spec:\n  sourceRef: ${source}\n  path: ./${name}\n  ${spec}`;
  return object("kustomize.toolkit.fluxcd.io/v1", "Kustomization", name, lines);
}

const release = (spec: string): string =>
  object("helm.toolkit.fluxcd.io/v2", "HelmRelease", "web", `spec:\n  ${spec}`);
const map = (name: string, data: string): string => object("v1", "ConfigMap", name, `data: ${data}`);
const source = (kind: string, name: string, spec: string): string =>
  object("source.toolkit.fluxcd.io/v1", kind, name, `spec: ${spec}`);

async function read(files: Record<string, string>): Promise<Record<string, Part>> {
  const { parts } = await readStack(repositoryWith(files), "cluster");
  return Object.fromEntries(parts.map((part) => [part.name, part]));
}

function valuesOf(part: Part | undefined): Json {
  const sources = part?.charts[0]?.values.flatMap((each) => ("source" in each ? [each.source] : []));
  return toJson(readGivenValues(sources ?? [], 4));
}

function pasted(spec: JsonObject): Part {
  const object = { kind: "HelmRelease", metadata: { name: "web", namespace: "apps" }, spec };
  return readHelmRelease({ object, at: topOf("pasted"), patchedAt: [] });
}

test("a Kustomization holds its HelmReleases, and says what it waits for and where", async () => {
  const { apps, web } = await read({
    "cluster/a.yaml": kustomization("apps", "wait: true\n  dependsOn:\n    - name: base"),
    "apps/deep/web.yaml": release(
      "chart: {spec: {chart: ./chart, sourceRef: {kind: GitRepository, name: flux-system}}}",
    ),
    "apps/values.yaml": "not: an object",
    "chart/Chart.yaml": "",
  });
  expect(apps).toMatchObject({
    options: { wait: true, prune: false },
    after: [
      {
        id: "Kustomization/flux-system/base",
        at: { file: "cluster/a.yaml", line: 10, path: ["spec", "dependsOn", 0] },
      },
    ],
  });
  expect(web).toMatchObject({ parent: apps?.id, charts: [{ chart: { kind: "local", path: "chart" } }] });
});

test("the Kustomization that holds itself is the root, and its patches reach its children's children", async () => {
  const inner = JSON.stringify("- {op: add, path: /spec/suspend, value: true}");
  const outer = JSON.stringify(
    `- {op: add, path: /spec/patches, value: [{target: {kind: HelmRelease}, patch: ${inner}}]}`,
  );
  const parts = await read({
    "cluster/a.yaml":
      kustomization("apps") + kustomization("cluster", `patches: [{target: {name: apps}, patch: ${outer}}]`),
    "apps/web.yaml": release("chartRef: {kind: OCIRepository, name: web}"),
  });
  expect(Object.keys(parts)).toEqual(["cluster", "apps", "web"]);
  expect(parts.web?.inactive?.state).toBe("skipped");
});

test("targetNamespace takes the place of the kustomization's own, and .sourceignore hides files", async () => {
  const { a, b } = await read({
    "cluster/a.yaml": kustomization("a", "targetNamespace: shop") + kustomization("b"),
    "a/kustomization.yaml": "namespace: other\nresources: [map.yaml]",
    "a/map.yaml": map("a", "{}"),
    "b/kept.yaml": map("kept", "{}"),
    "b/old/gone.yaml": map("gone", "{}"),
    ".sourceignore": "/*\n!/b\nold/\n",
  });
  expect(a?.manifests[0]?.object.metadata).toMatchObject({ namespace: "shop" });
  expect(b?.manifests.map(({ at }) => at.file)).toEqual(["b/kept.yaml"]);
});

test("variables come from a ConfigMap that a later part holds, and take the type that they read as", async () => {
  const postBuild = "postBuild: {substitute: {B: mine}, substituteFrom: [{kind: ConfigMap, name: settings}]}";
  const { web, apps } = await read({
    "cluster/a.yaml": kustomization("apps", postBuild) + kustomization("later"),
    "apps/web.yaml": release("values:\n    a: ${A}\n    b: ${B}\n    c: x${UNSET}$${A}$A"),
    "later/map.yaml": map("settings", "{A: 'true', B: theirs}"),
  });
  expect(valuesOf(web)).toEqual({ a: true, b: "mine", c: "x${A}$A" });
  expect(apps?.standIns).toEqual([]);
});

test("variables that are encrypted, or that only the cluster has, get stand-ins", async () => {
  const from = "[{kind: Secret, name: sealed}, {kind: Secret, name: absent}]";
  const { web, apps } = await read({
    "cluster/a.yaml": kustomization("apps", `postBuild: {substituteFrom: ${from}}`),
    "cluster/b.yaml": object(
      "v1",
      "Secret",
      "sealed",
      "data: {HOST: 'ENC[AES256_GCM,data:x,type:str]'}\nsops: {version: 3}",
    ),
    "apps/web.yaml": release("values: {a: '${HOST}', b: '${LB_IP}', c: '${SIZE:=5Gi}'}"),
  });
  expect(valuesOf(web)).toEqual({ a: "stand-in", b: "192.0.2.1", c: "5Gi" });
  expect(apps?.standIns.map(({ what }) => what)).toEqual([
    "the variable HOST",
    "the variable LB_IP",
    "the variable SIZE",
  ]);
});

test.each([
  ["${A/./-}", "a-b.c"],
  ["${A//./-}", "a-b-c"],
  ["${A#*.} ${A##*.} ${A%.*} ${A%%.*}", "b.c c a.b a"],
  ["${A:2:1} ${#A} ${A^^}", "b 5 A.B.C"],
  ["${B:=${A}} ${B:-x}", "a.b.c x"],
])("%s is filled in as a shell would", (text, expected) => {
  expect(envsubst(text, (name) => (name === "A" ? "a.b.c" : undefined))).toBe(expected);
});

test("values override valuesFrom, a targetPath overrides both, and a Secret that is not here is not checked", async () => {
  const { web } = await read({
    "cluster/a.yaml":
      map("base", "{values.yaml: '{a: 1, b: 1}', size: '3'}") +
      source("HelmRepository", "charts", "{url: 'https://charts.example.com'}") +
      release(`chart: {spec: {chart: web, version: 1.x, sourceRef: {kind: HelmRepository, name: charts}}}
  values: {b: 2, c: {size: 2}}
  valuesFrom:
    - {kind: ConfigMap, name: base}
    - {kind: ConfigMap, name: base, valuesKey: size, targetPath: c.size}
    - {kind: Secret, name: maybe, optional: true}
    - {kind: Secret, name: private}`),
  });
  expect(valuesOf(web)).toEqual({ a: 1, b: 2, c: { size: 3 } });
  expect(web?.charts[0]?.chart).toEqual({
    kind: "remote",
    repository: "https://charts.example.com",
    name: "web",
    version: "1.x",
  });
  expect(web?.unread).toMatchObject([
    { what: "the values in values.yaml of Secret/private", maySupply: "values" },
  ]);
});

test("another Git repository is not checked, even where this one has the same path", async () => {
  const { crds } = await read({
    "cluster/a.yaml":
      source("GitRepository", "flux-system", "{url: 'ssh://git@example.com/acme/fleet.git'}") +
      source("GitRepository", "other", "{url: 'https://token@example.com/other'}") +
      kustomization("crds", "", "{kind: GitRepository, name: other}"),
    "crds/map.yaml": map("a", "{}"),
  });
  expect(crds).toMatchObject({
    manifests: [],
    unread: [{ what: "./crds in https://example.com/other", maySupply: "objects" }],
  });
});

test("a generated artifact is read from where it is copied", async () => {
  const spec = `{sources: [{alias: all, kind: GitRepository, name: flux-system}], artifacts: [{name: cut, copy: [{from: "@all/deep/**", to: "@artifact/"}]}]}`;
  const { apps } = await read({
    "cluster/a.yaml":
      kustomization("apps", "", "{kind: ExternalArtifact, name: cut}") +
      source("ArtifactGenerator", "a", spec),
    "deep/apps/map.yaml": map("a", "{}"),
  });
  expect(apps?.manifests).toHaveLength(1);
});

test("a file that one part lacks leaves that part unchecked, and one that is not YAML is an error", async () => {
  const files = {
    "cluster/a.yaml": kustomization("apps"),
    "apps/kustomization.yaml": "resources:\n  - a.yaml",
  };
  expect((await read(files)).apps?.unread).toMatchObject([
    { at: { file: "apps/kustomization.yaml", line: 2 } },
  ]);
  await expect(read({ ...files, "apps/a.yaml": "a: 1\n\tb: 2" })).rejects.toThrow("apps/a.yaml, line 2: ");
});

test("a HelmRelease alone gives its release's name, namespace and options", () => {
  const part = pasted({
    targetNamespace: "shop",
    install: { remediation: { retries: 3 } },
    upgrade: { disableWait: true },
  });
  expect(part).toMatchObject({
    charts: [{ releaseName: "shop-web", namespace: "shop" }],
    options: {
      install: { crds: "Create", wait: true, retries: 3 },
      upgrade: { crds: "Skip", wait: false },
    },
  });
  expect(pasted({ targetNamespace: "a".repeat(60) }).charts[0]?.releaseName).toMatch(/^a{40}-[\da-f]{12}$/);
});

test("a scanned file that is no manifest is named, and one that is not YAML is an error with its line", async () => {
  const withFile = (text: string) => read({ "cluster/a.yaml": kustomization("apps"), "apps/b.yaml": text });
  expect((await withFile("not: an object")).apps?.unread).toMatchObject([{ what: "apps/b.yaml" }]);
  expect((await withFile("---\n# switched off\n")).apps?.unread).toEqual([]);
  await expect(withFile("a: 1\nb: [")).rejects.toThrow("apps/b.yaml, line 2");
});
