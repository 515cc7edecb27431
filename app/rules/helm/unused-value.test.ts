import { expect, test } from "vitest";
import { diagnose } from "../../analysis/diagnose.ts";
import { chartFromFiles } from "../../archive/source.ts";
import { about, chartFiles } from "../../deployment/testing/manifests.ts";
import { toScenario, DEFAULT_SETTINGS } from "../../flags/settings.ts";

async function notes(files, text) {
  const own = typeof files === "string" ? { "templates/NOTES.txt": files } : files;
  const { report } = await diagnose(
    toScenario(
      { chart: chartFromFiles("shop", chartFiles(own)) },
      { ...DEFAULT_SETTINGS, values: [{ kind: "file", name: "mine.yaml", text }] },
    ),
  );
  return report.findings.filter(({ rule }) => rule === "unused-value");
}

const withDb = (dependency, template = "") => ({
  "Chart.yaml": about("shop", { dependencies: [{ name: "db", version: "1.0.0", ...dependency }] }),
  "charts/db/templates/NOTES.txt": template,
});
const off = (template) => `{{ if .Values.never }}${template}{{ end }}`;
const NESTED = "a: { b: { c: 1 } }";

test.each([
  ["a switch that is off", off("{{ .Values.a.b.c }}"), NESTED],
  ["toYaml", off("{{ toYaml .Values.a | indent 2 }}"), NESTED],
  ["toYaml of all values", off("{{ toYaml .Values }}"), NESTED],
  ["toJson of the context", off("{{ toJson $ }}"), NESTED],
  ["range", off("{{ range $k, $v := .Values.a }}{{ $k }}{{ end }}"), NESTED],
  ["with", off("{{ with .Values.a }}{{ .b.c }}{{ end }}"), NESTED],
  ["a variable", off("{{ $v := .Values }}{{ $a := $v.a | default dict }}{{ ($a.b).c }}"), NESTED],
  ["an assignment", off("{{ $v := dict }}{{ if true }}{{ $v = .Values.a }}{{ end }}{{ $v.b }}"), NESTED],
  [
    "index and dig",
    off('{{ index .Values "a-b" "c" }}{{ dig "d" "e" 1 .Values.AsMap }}'),
    "a-b: { c: 1 }\nd: { e: 1 }",
  ],
  ["a computed key", off('{{ range list "a" }}{{ (index $.Values .).b }}{{ end }}'), NESTED],
  ["a key that a value names", off("{{ index .Values .Values.use }}"), "use: prod\nprod: { a: 1 }"],
  [
    "a helper's argument",
    '{{ define "h" }}{{ .x.b }}{{ end }}{{ include "h" (dict "x" .Values.a) }}',
    NESTED,
  ],
  [
    "a helper's context",
    '{{ define "h" }}{{ .ctx.Values.a }}{{ end }}{{ include "h" (dict "ctx" $) }}',
    NESTED,
  ],
  ["tpl of a value", "{{ tpl .Values.text . }}", 'text: "{{ .Values.a }}"\na: 1'],
  ["tpl of a file", { "templates/NOTES.txt": '{{ tpl (.Files.Get "f") . }}', f: "{{ .Values.a }}" }, NESTED],
  ["the schema", { "values.schema.json": '{"properties": {"a": {"type": "integer"}}}' }, "a: 1"],
  ["a subchart's global", withDb({}, "{{ .Values.global.a }}"), "global: { a: 1 }"],
  [
    "a disabled, aliased subchart",
    withDb({ alias: "store", condition: "store.use" }, "{{ .Values.a }}"),
    "store: { use: false, a: 1 }",
  ],
  ["a tag", withDb({ tags: ["back"] }), "tags: { back: true }"],
  ["import-values", withDb({ "import-values": ["data"] }), "db: { exports: { data: { a: 1 } } }"],
  [".Subcharts", { ...withDb({}), "templates/NOTES.txt": "{{ .Subcharts.db.Values.a }}" }, "db: { a: 1 }"],
])("a value that is read through %s gets no note", async (_, files, values) => {
  expect(await notes(files, values)).toEqual([]);
});

test.each([
  ["at the top", "{{ .Values.a }}", "a: 1\nzone: 2", "zone"],
  [
    "below a key that is only tested",
    "{{ with .Values.a }}{{ .b }}{{ end }}",
    "a: { b: 1, zone: 2 }",
    "a.zone",
  ],
  ["of a subchart, outside its name", withDb({}, "{{ .Values.zone }}"), "zone: 1", "zone"],
  ["among the globals", withDb({}, "{{ .Values.global.a }}"), "global: { zone: 1 }", "global.zone"],
  ["of a helper that nothing calls", '{{ define "h" }}{{ .Values.zone }}{{ end }}', "zone: 1", "zone"],
])("an unread key %s gets a note", async (_, files, values, path) => {
  expect(await notes(files, values)).toMatchObject([
    { severity: "note", message: `No template or schema reads the value ${path}` },
  ]);
});

test("a misspelt key is given the one that the chart reads", async () => {
  const [note] = await notes("{{ .Values.image.repository }}", "image: { repositroy: a }");
  expect(note.details).toEqual(["image.repositroy: the chart reads image.repository"]);
});

test("the header of helm get values is named, even where all values are printed", async () => {
  const [note] = await notes("{{ toYaml .Values }}", "USER-SUPPLIED VALUES:\na: 1\n");
  expect(note.advice).toContain("-o yaml");
});

const manifest = (kind, body) =>
  `apiVersion: acme.test/v1\nkind: ${kind}\nmetadata: { name: shop }\n${body}\n`;

test.each([
  [manifest("HelmRelease", "spec: { values: { a: 1 } }"), /kind HelmRelease.*--declared-in/],
  [manifest("Application", "spec: { source: {} }"), /kind Application.*--declared-in/],
  [manifest("ApplicationSet", "spec: { template: {} }"), /kind ApplicationSet.*valuesObject/],
  [manifest("ConfigMap", "data: { a: b }"), /^mine\.yaml is a Kubernetes manifest of kind ConfigMap/],
  ["apiVersion: acme.test/v1\nkind: Kustomization\nresources: []\n", /kind Kustomization/],
])("a manifest given as values is refused by name", async (text, message) => {
  await expect(notes("{{ .Values.a }}", text)).rejects.toThrow(message);
});

test("a chart may have values called apiVersion, kind and metadata", async () => {
  const template = "{{ .Values.apiVersion }}{{ .Values.kind }}{{ .Values.metadata.name }}";
  expect(await notes(template, manifest("Deployment", ""))).toEqual([]);
});
