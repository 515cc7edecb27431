import { describe, expect, test } from "vitest";
import { chartYaml, render } from "./testing/render.ts";

async function sourcesOf(files: Record<string, string>) {
  const [document] = (await render(files)).manifest;
  return document!.text.split("\n").map((_, index) => {
    const { file, line } = document!.sourceOf(index + 1);
    return `${file.replace("templates/", "")}:${line}`;
  });
}

describe("a rendered line leads to", () => {
  test("its line in the template, through trimming, loops and toYaml", async () => {
    const template =
      "{{/* note */}}\n{{- if true }}\n---\nkind: A{{ .Values.absent }}\n{{- range until 2 }}\nk{{ . }}: 1\n{{- end }}\nspec:\n  {{- dict `a` 1 `b` 2 | toYaml | nindent 2 }}\n{{- end }}";
    expect(await sourcesOf({ "templates/a.yaml": template })).toEqual(
      [4, 6, 6, 8, 9, 9].map((line) => `a.yaml:${line}`),
    );
  });

  test("its line in a helper, through include, nindent, tpl and a variable", async () => {
    expect(
      await sourcesOf({
        "templates/_h.tpl":
          '{{ define "outer" -}}\na: 1\n{{ template "inner" }}\n{{- end }}\n{{ define "inner" -}}\nb: 2\n{{- end }}',
        "templates/a.yaml":
          '{{ $text := include "outer" . -}}\nx:\n  {{- $text | nindent 2 }}\nname: {{ include "inner" . | quote }}\n{{ tpl `c: {{ 3 }}\n{{ include "inner" . }}` . }}',
      }),
    ).toEqual(["a.yaml:2", "_h.tpl:2", "_h.tpl:6", "a.yaml:4", "a.yaml:5", "_h.tpl:6"]);
  });

  test.each([
    '{{ .Files.Get "files/crd.yaml" }}',
    '{{ tpl (.Files.Get "files/crd.yaml") . }}',
    '{{ range $path, $_ := .Files.Glob "files/*" }}{{ $.Files.Get $path | fromYaml | toYaml }}{{ end }}',
    '{{ (.Files.Glob "files/*").Get "files/crd.yaml" }}',
  ])("its line in the file that %s reads", async (template) => {
    const files = { "files/crd.yaml": '\nkind: A\nname: a{{ "" }}', "templates/a.yaml": template };
    expect(await sourcesOf(files)).toEqual(["files/crd.yaml:2", "files/crd.yaml:3"]);
  });
});

const VALUES = "a: {enabled: true, size: 1}\nb: {enabled: false}\nitems: [{shown: true}]\nwith.dot: true\n";

describe("a switch is found", () => {
  test.each([
    ["{{ if and .Values.a .Values.a.enabled (not .Values.b.enabled) }}{{ end }}", ["a.enabled", "b.enabled"]],
    ["{{ with .Values.a }}{{ if .unset }}{{ end }}{{ .size }}{{ end }}", ["a", "a.unset"]],
    [
      "{{ $on := .Values.a.enabled }}{{ $b := .Values.b }}{{ if and $on $b.enabled }}{{ end }}",
      ["a.enabled", "b.enabled"],
    ],
    ["{{ range .Values.items }}{{ if .shown }}{{ end }}{{ end }}", ["items[0].shown"]],
    [
      "{{ ternary .Values.a.size 2 .Values.b.enabled }}{{ .Values.a.enabled | ternary 1 2 }}",
      ["b.enabled", "a.enabled"],
    ],
    [
      '{{ if index .Values "with.dot" }}{{ end }}{{ if dig "x" "y" false .Values.a }}{{ end }}',
      ["with\\.dot", "a.x.y"],
    ],
    [
      "{{ if ((.Values.x).y).z }}{{ end }}{{ if (.Values.w | default dict).enabled }}{{ end }}",
      ["x.y.z", "w.enabled"],
    ],
    ["{{ $c := merge (dict) .Values.b .Values.a }}{{ if $c.size }}{{ end }}", ["a.size"]],
    [
      '{{ define "on" }}{{ .Values.b.enabled }}{{ end }}{{ if eq (include "on" .) "true" }}{{ end }}',
      ["b.enabled"],
    ],
    [
      '{{ define "on" }}{{ if .on }}{{ end }}{{ end }}{{ include "on" (dict "on" .Values.b.enabled "n" .Values.a.size) }}',
      ["b.enabled"],
    ],
    ["{{ with deepCopy .Values.b }}{{ if .enabled }}{{ end }}{{ end }}", ["b", "b.enabled"]],
    ["{{ if .Release.IsInstall }}{{ .Values.a.enabled }}{{ end }}", []],
  ])("in %s", async (template, paths) => {
    const { templates, errors } = await render({
      "values.yaml": VALUES,
      "templates/a.yaml": `# ${template}`,
    });
    expect(errors).toEqual([]);
    expect(templates.flatMap(({ switches }) => switches().map(({ path }) => path))).toEqual(paths);
  });

  test("under a subchart's alias, and a global as the root's", async () => {
    const { templates } = await render({
      "Chart.yaml": chartYaml("shop", "dependencies: [{name: db, version: 1.0.0, alias: store}]"),
      "charts/db/Chart.yaml": chartYaml("db"),
      "charts/db/values.yaml": "crds: false",
      "charts/db/templates/a.yaml": "\n{{ if or .Values.crds .Values.global.crds }}{{ end }}",
    });
    const file = "charts/db/templates/a.yaml";
    const where = { testedAt: { file, line: 2, column: 7 } };
    expect(templates).toMatchObject([{ file, chart: "shop/store" }]);
    expect(templates[0].switches()).toEqual([
      { path: "store.crds", on: false, holds: "boolean", ...where },
      { path: "global.crds", on: false, holds: "unset", ...where },
    ]);
  });
});

test("a document knows the conditions around it, and not those within it", async () => {
  const { manifest } = await render({
    "values.yaml": VALUES,
    "templates/_h.tpl": '{{ define "b" }}{{ if .Values.b.enabled }}{{ else }}\nkind: B\n{{ end }}{{ end }}',
    "templates/a.yaml":
      '{{ if .Values.a.enabled }}\n{{ if .Values.a.size }}apiVersion: v1{{ end }}\nkind: A\n---\n{{ include "b" . }}\n{{ end }}\n---\nkind: C',
  });
  expect(manifest.map(({ switches }) => switches.map(({ path }) => path))).toEqual([
    ["a.enabled"],
    ["a.enabled", "b.enabled"],
    [],
  ]);
});

test("each question to the cluster is noted once, with its answer", async () => {
  const has = '{{ range until 2 }}{{ $.Capabilities.APIVersions.Has "a.io/v1" }}{{ end }}';
  const { questions } = await render({ "templates/a.yaml": `# ${has}\n# {{ lookup "v1" "Pod" "n" "p" }}` });
  expect(questions).toMatchObject([
    { by: "capabilities", api: "a.io/v1", found: false, askedAt: { file: "templates/a.yaml", line: 1 } },
    { by: "lookup", api: "v1/Pod", name: "p", found: false, askedAt: { line: 2 } },
  ]);
});
