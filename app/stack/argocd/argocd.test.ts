import { expect, test } from "vitest";
import { toJson } from "../../gotemplate/value.ts";
import { readYaml } from "../../goyaml/read.ts";
import { readGivenValues } from "../../helm/values/given-values.ts";
import type { JsonObject } from "../../json/value.ts";
import type { Manifest } from "../../repository/manifest.ts";
import { topOf } from "../../repository/place.ts";
import { repositoryWith } from "../../repository/testing/repository.ts";
import { readStack, withRendered } from "../read.ts";
import type { Stack } from "../types.ts";
import { readApplication } from "./application.ts";

const GIT = "repoURL: 'https://example.com/fleet.git'";

function application(name: string, spec: string, kind = "Application"): string {
  return `---\napiVersion: argoproj.io/v1alpha1\nkind: ${kind}\nmetadata: {name: ${name}}\nspec:\n  ${spec}\n`;
}

const from = (name: string, rest = ""): string =>
  application(name, `source: {${GIT}, path: ${name}, ${rest}}`);
const map = (name: string): string => `apiVersion: v1\nkind: ConfigMap\nmetadata: {name: ${name}}\n`;
const read = (files: Record<string, string>): Promise<Stack> => readStack(repositoryWith(files), "root.yaml");
const manifest = (text: string): Manifest => ({
  object: readYaml(text) as JsonObject,
  at: topOf("a"),
  patchedAt: [],
});

function set(generators: string, name: string, more = ""): string {
  const template = `{metadata: {name: "${name}"}, spec: {source: {repoURL: example.com, chart: web}}}`;
  return application(
    "all",
    `generators: ${generators}\n  template: ${template}\n  ${more}`,
    "ApplicationSet",
  );
}

test("an app of apps gives its children, whose waves wait only if Argo CD has a health check for them", async () => {
  const files = {
    "root.yaml": from("apps"),
    "apps/web.yaml": from("web").replace(
      "name: web",
      "name: web, annotations: {argocd.argoproj.io/sync-wave: '-2'}",
    ),
    "web/Chart.yaml": "",
  };
  const check = "resource.customizations.health.argoproj.io_Application: |";
  const child = async (line: string): Promise<unknown> =>
    (await read({ ...files, "argo/values.yaml": line })).parts[1];
  expect(await child(`# ${check}`)).toMatchObject({
    parent: "Application/argocd/apps",
    charts: [{ chart: { kind: "local", path: "web" }, releaseName: "web" }],
    options: { wave: -2, holdsWave: false },
  });
  expect(await child(`cm:\n  ${check}`)).toMatchObject({ options: { holdsWave: true } });
});

test("files from a second source come first, then valuesObject, then parameters", async () => {
  const { parts } = await read({
    "root.yaml": application(
      "web",
      `sources:
    - repoURL: registry.example.com/charts
      chart: web
      targetRevision: 1.2.3
      helm:
        valueFiles: [$values/web.yaml, large.yaml]
        values: "d: unused"
        valuesObject: {b: 2, c: 2}
        parameters: [{name: c, value: "$ARGOCD_APP_NAME,x"}]
    - {${GIT}, ref: values}`,
    ),
    "web.yaml": "{a: 1, b: 1}",
  });
  const { chart, values } = parts[0]!.charts[0]!;
  expect(chart).toEqual({
    kind: "remote",
    repository: "oci://registry.example.com/charts",
    name: "web",
    version: "1.2.3",
  });
  expect(values[1]).toMatchObject({ chartFile: "large.yaml" });
  const sources = values.flatMap((each) => ("source" in each ? [each.source] : []));
  expect(toJson(readGivenValues(sources, 3))).toEqual({ a: 1, b: 2, c: "web,x" });
});

test.each([
  ["gone.yaml", "root.yaml, line 6: there is no file web/gone.yaml"],
  ["../../up.yaml", "root.yaml, line 6: ../../up.yaml leads outside the repository"],
])("the values file %s is refused where it is named", async (file, message) => {
  await expect(
    read({ "root.yaml": from("web", `helm: {valueFiles: [${file}]}`), "web/Chart.yaml": "" }),
  ).rejects.toThrow(message);
});

test.each([
  ["", ["a"]],
  ["directory: {recurse: true}", ["a", "b", "c"]],
  ["directory: {recurse: true, include: '*.yaml', exclude: '{deep/c*,x}'}", ["a", "b"]],
])("a folder with {%s} gives %j", async (options, names) => {
  const { parts } = await read({
    "root.yaml": from("web", options),
    "web/a.yaml": map("a"),
    "web/settings.yaml": "{{ not YAML",
    "web/deep/b.yaml": map("b"),
    "web/deep/c.yaml": map("c"),
  });
  expect(parts[0]?.manifests.map(({ object }) => object.metadata)).toEqual(names.map((name) => ({ name })));
});

test("a kustomization takes the Application's options, and its charts are charts of the part", async () => {
  const { parts } = await read({
    "root.yaml": from("web", "kustomize: {namePrefix: my-}"),
    "web/kustomization.yaml":
      "resources: [a.yaml]\nhelmCharts: [{name: db, repo: 'https://example.com', includeCRDs: true}]",
    "web/a.yaml": map("a"),
  });
  expect(parts[0]).toMatchObject({
    manifests: [{ object: { metadata: { name: "my-a" } } }],
    charts: [
      { chart: { name: "db" }, skipCrds: false, postRenderers: [{ kustomization: { namePrefix: ["my-"] } }] },
    ],
  });
});

test("of two addresses, this repository is the one with more of its paths here", async () => {
  const foreign = application("other", "source: {repoURL: 'https://example.com/other', path: a}");
  const { parts } = await read({
    "root.yaml": foreign + from("a") + from("b"),
    "a/a.yaml": map("a"),
    "b/b.yaml": map("b"),
  });
  expect(parts.map(({ unread }) => unread.length)).toEqual([1, 0, 0]);
});

const FOLDERS = `{git: {${GIT}, directories: [{path: "apps/*"}, {path: apps/old, exclude: true}]}}`;

test.each([
  ["[{list: {elements: [{a: x, values: {b: 1}}]}}]", "{{a}}-{{ values.b }}-{{c}}", "", ["x-1-{{c}}"]],
  [`[${FOLDERS}]`, "{{path[0]}}-{{path.basenameNormalized}}", "", ["apps-my-db", "apps-web"]],
  [`[${FOLDERS}]`, "{{ .path.basename | upper }}", "goTemplate: true", ["MY_DB", "WEB"]],
  [`[{git: {${GIT}, files: [{path: "apps/**/app.json"}]}}]`, "{{team.name}}", "", ["red", "blue", "green"]],
  [
    `[{matrix: {generators: [${FOLDERS}, {git: {${GIT}, pathParamPrefix: f, files: [{path: "{{ .path.path }}/app.json"}]}}]}}]`,
    "{{ .path.basename }}-{{ .team.name }}",
    "goTemplate: true",
    ["web-blue", "web-green"],
  ],
  ["[{list: {elements: [{a: x}, {a: z}]}, selector: {matchLabels: {a: z}}}]", "{{a}}", "", ["z"]],
  [
    "[{merge: {mergeKeys: [a], generators: [{list: {elements: [{a: x, b: old}]}}, {list: {elements: [{a: x, b: new}]}}]}}]",
    "{{b}}",
    "",
    ["new"],
  ],
  [
    "[{list: {elements: [{a: x}]}}]",
    "old",
    "goTemplate: true\n  templatePatch: 'metadata: {name: {{ .a }} }'",
    ["x"],
  ],
])("the generators %s fill in %s", async (generators, name, more, names) => {
  const { parts } = await read({
    "root.yaml": set(generators, name, more),
    "apps/my_db/a.yaml": "",
    "apps/old/app.json": '{"team": {"name": "red"}}',
    "apps/web/app.json": '[{"team": {"name": "blue"}}, {"team": {"name": "green"}}]',
  });
  expect(parts.map((part) => part.name)).toEqual(names);
});

test("a generator that asks the cluster is not checked, and the others go on", async () => {
  const { parts, unread } = await read({
    "root.yaml": set("[{clusters: {}}, {list: {elements: [{name: a}]}}]", "{{name}}"),
  });
  expect(parts).toMatchObject([{ name: "a", options: { set: { name: "all" } } }]);
  expect(unread).toMatchObject([
    { what: "the Applications of all from its clusters generator", at: { line: 6 } },
  ]);
});

test("a template that fails is refused with its line", async () => {
  const strict = "goTemplate: true\n  goTemplateOptions: [missingkey=error]";
  await expect(
    read({ "root.yaml": set("[{list: {elements: [{a: x}]}}]", "{{ .b }}", strict) }),
  ).rejects.toThrow(/^root.yaml, line 7: .*"b"/);
});

test("the Applications that a chart renders become parts below it", async () => {
  const repository = repositoryWith({
    "root.yaml": from("apps"),
    "apps/Chart.yaml": "",
    "web/a.yaml": map("a"),
  });
  const stack = await readStack(repository, "root.yaml");
  const { parts } = await withRendered(repository, stack, "Application/argocd/apps", [
    manifest(from("web")),
    manifest(from("apps")),
  ]);
  expect(parts).toMatchObject([
    { name: "apps" },
    { name: "web", parent: "Application/argocd/apps", manifests: [{}] },
  ]);
});

test("an Application alone gives its release, values and options", () => {
  const spec = `source: {${GIT}, path: web, helm: {releaseName: shop, valueFiles: [big.yaml], skipCrds: true}}
  destination: {name: edge, namespace: apps}
  syncPolicy: {automated: {prune: true}, syncOptions: [ServerSideApply=true]}`;
  expect(readApplication(manifest(application("web", spec)))).toMatchObject({
    cluster: "edge",
    charts: [
      {
        chart: { kind: "git", path: "web" },
        releaseName: "shop",
        namespace: "apps",
        skipCrds: true,
        values: [{ chartFile: "big.yaml" }],
      },
    ],
    options: { automated: true, prune: true, syncOptions: ["ServerSideApply=true"] },
  });
  expect(readApplication(manifest(from("web"))).charts).toMatchObject([{ chart: { kind: "git" } }]);
});
