import { expect, test } from "vitest";
import { sortFiles } from "./sort-files.ts";

function file(name: string, content: BlobPart = "", webkitRelativePath = "") {
  return Object.assign(new File([content], name), { webkitRelativePath });
}

test.each([
  ["cluster", "apiVersion: v1\nitems:\n- kind: Namespace\n"],
  ["cluster", "---\r\nkind: Namespace\r\napiVersion: v1\r\n"],
  ["cluster", '{\n  "apiVersion": "v1",\n  "items": []\n}'],
  ["cluster", Buffer.from("\ufeffapiVersion: v1\nkind: List\n", "utf16le")],
  ["values", "kind: DaemonSet\nreplicas: 2\n"],
  ["values", "extraObjects:\n  - apiVersion: v1\n    kind: ConfigMap\n"],
  ["values", '{"extra": [\n{"apiVersion": "v1", "kind": "Secret"}]}'],
  ["values", ""],
] as const)("a file goes to %s if it holds %j", async (list, content) => {
  expect((await sortFiles([file("some.yaml", content)]))[list]).toHaveLength(1);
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
