import { expect, test } from "vitest";
import { loadChart } from "./load.ts";
import { chartYaml, resolveShop, shop } from "./testing/small-chart.ts";

test("a number in Chart.yaml loses its last zero", () => {
  const { metadata } = loadChart(shop({ "Chart.yaml": chartYaml("shop", "appVersion: 1.10") }), 4);
  expect(metadata.appVersion).toBe("1.1");
});

test.each([
  [{ "Chart.yaml": "name: shop\nversion: latest" }, 'chart.metadata.version "latest" is invalid'],
  [{ "charts/README.md": "" }, "error unpacking subchart README.md in shop: Chart.yaml file is missing"],
  [{ "values.yaml": "a: 1\nb: c: d\n" }, "values.yaml:2: cannot load values.yaml"],
  [{ ".helmignore": "**/x" }, "double-star"],
])("%j is refused", (files, message) => {
  expect(() => loadChart(shop(files), 3)).toThrow(message);
});

test(".helmignore hides files of a folder at any depth, but not of an archive or a packed subchart", () => {
  const source = shop({
    ".helmignore": "crds/\n*.m?",
    "crds/a.yaml": "",
    "docs/b.md": "",
    "charts/db.tgz/Chart.yaml": chartYaml("db"),
    "charts/db.tgz/crds/c.yaml": "",
  });
  expect(loadChart(source, 4).ignored).toEqual(["crds/a.yaml", "docs/b.md"]);
  expect(loadChart({ ...source, form: "archive" }, 4).ignored).toEqual([]);
});

test("a ! rule hides all that it does not match", () => {
  expect(loadChart(shop({ ".helmignore": "!*.yaml", "crds/a.yaml": "" }), 4).ignored).toContain(
    "crds/a.yaml",
  );
});

test("crds/ is read as a stream of YAML or JSON, with true lines, and not by Helm 2", () => {
  const files = {
    "crds/a.yaml": "a: 1\n--- # next\nb: 2\n---\nc: [",
    "crds/b.json": '{"a":1}\n{"b":2}',
    "crds/c.txt": "",
  };
  const [yaml, json, ...rest] = resolveShop(files).crdFiles.map((file) => file.read());
  expect(yaml.documents.map((document) => document.sourceOf(1).line)).toEqual([1, 3]);
  expect(yaml.error?.message).toMatch(/^error parsing : error converting YAML to JSON: yaml: /);
  expect(json.documents.map(({ content }) => content)).toEqual([{ a: 1 }, { b: 2 }]);
  expect([rest, resolveShop(files, "", 2).crdFiles]).toEqual([[], []]);
});

test("a file in crds/ that starts with a template action is bad JSON", () => {
  const [file] = resolveShop({ "crds/a.yaml": "{{- if .Values.on }}\nkind: A\n{{- end }}\n" }).crdFiles;
  expect(file.read().error?.message).toContain("json: offset 2: invalid character '{'");
});

test.each([
  [3, "a: [\n", "cannot load values.yaml: error converting YAML to JSON: yaml: line 1"],
  [
    4,
    "a: [\n",
    "cannot load values.yaml: cannot unmarshal yaml document: error converting YAML to JSON: yaml: line 1",
  ],
  [
    4,
    "a: 1\n--- x\n",
    "cannot load values.yaml: error reading yaml document: invalid Yaml document separator: x",
  ],
])("Helm %i refuses the values %j in its own words", (helm, values, words) => {
  expect(() => resolveShop({ "values.yaml": values }, "", helm)).toThrow(words);
});
