import { expect, test } from "vitest";
import { sortFiles } from "./sort-files.ts";

function file(name: string, content: BlobPart = "", webkitRelativePath = "") {
  return Object.assign(new File([content], name), { webkitRelativePath });
}

test.each([
  ["cluster", "apiVersion: v1\nitems:\n- kind: Namespace\n"],
  ["cluster", "---\r\nkind: Namespace\r\napiVersion: v1\r\n"],
  ["cluster", '{\n  "apiVersion": "v1",\n  "items": []\n}'],
  ["cluster", '{"kind":"List","apiVersion":"v1","items":[]}'],
  ["cluster", Buffer.from("\ufeffapiVersion: v1\nkind: List\n", "utf16le")],
  ["values", "kind: DaemonSet\nreplicas: 2\n"],
  ["values", "extraObjects:\n  - apiVersion: v1\n    kind: ConfigMap\n"],
  ["values", '{"extra": [\n{"apiVersion": "v1", "kind": "Secret"}]}'],
  ["values", '{"kind": "DaemonSet", "image": {"apiVersion": "v1"}}'],
  ["values", ""],
] as const)("a file goes to %s if it holds %j", async (list, content) => {
  expect((await sortFiles([file("some.yaml", content)]))[list]).toHaveLength(1);
});

test("a long file is sorted although its head ends within a character", async () => {
  const long = file("some.yaml", `apiVersion: v1\nkind: List\n# ${"設".repeat(30_000)}`);
  const shifted = file("some.yaml", `apiVersion: v1\nkind: List\n#  ${"設".repeat(30_000)}`);
  expect((await sortFiles([long, shifted])).cluster).toHaveLength(2);
});

test("without an ending, manifests are the cluster's, but a plain tar of them is a chart", async () => {
  const manifest = "\napiVersion: v1\nkind: Namespace\n";
  const [dump, archive] = [file("dump", manifest), file("shop", `shop/a.yaml\0\0${manifest}`)];
  expect(await sortFiles([dump, archive])).toMatchObject({ cluster: [dump], charts: [[archive]] });
});

test("a saved report is told from JSON values", async () => {
  const saved = file("report.json", '{"report": {"formatVersion": 1}}');
  expect(await sortFiles([saved])).toMatchObject({ saved, values: [] });
});

test("all the files of a folder are one chart", async () => {
  const files = [file("Chart.yaml", "", "shop/Chart.yaml"), file("values.yaml", "", "shop/values.yaml")];
  expect(await sortFiles(files)).toEqual({ charts: [files], values: [], cluster: [] });
});

test("Chart.yaml alone is refused, with what to drop instead", async () => {
  await expect(sortFiles([file("Chart.yaml")])).rejects.toThrow("Drop the folder");
});

test("a folder of YAML is values and manifests, unless it has part of a chart", async () => {
  const [base, crds] = [
    file("a.yaml", "a: 1", "env/a.yaml"),
    file("b.yaml", "apiVersion: v1\nkind: List", "env/b.yaml"),
  ];
  const files = [
    crds,
    base,
    file("README.md", "", "env/README.md"),
    file("ci.yml", "", "env/.github/ci.yml"),
  ];
  expect(await sortFiles(files)).toEqual({ charts: [], values: [base], cluster: [crds] });
  expect((await sortFiles([base, file("c.yaml", "", "env/templates/c.yaml")])).charts).toHaveLength(1);
});
