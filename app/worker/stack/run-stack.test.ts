import { expect, test } from "vitest";
import { DEFAULT_SETTINGS } from "../../flags/settings.ts";
import { toBytes } from "../../text/encoding.ts";
import { open } from "../open-charts.ts";
import { runStack } from "./run-stack.ts";

const choice = { tool: "helmfile", name: "helmfile.yaml", path: "helmfile.yaml" };
const FILES = {
  "helmfile.yaml": "releases:\n- {name: a, chart: ./app, values: [a.yaml]}\n- {name: b, chart: ./app}\n",
  "a.yaml": "size: 1\n",
  "app/Chart.yaml": "{apiVersion: v2, name: app, version: 1.0.0}",
  "app/templates/a.yaml":
    "apiVersion: v1\nkind: ConfigMap\nmetadata:\n  name: {{ .Release.Name }}-{{ .Values.size | default 0 }}\n",
};

function upload(files) {
  return {
    kind: "folder",
    name: "platform",
    files: new Map(Object.entries(files).map(([path, text]) => [path, toBytes(text)])),
  };
}

async function run(edits) {
  const stack = { name: "platform", choice, given: [], edits };
  const { diagnosis, patch } = await runStack({
    charts: { chart: "r" },
    settings: DEFAULT_SETTINGS,
    repairs: [],
    stack,
  });
  const [a, b] = diagnosis.parts.map(({ trace }) => trace.objects[0]);
  return { a, b, patch };
}

test("a changed value renders its own release again, and no other", async () => {
  await open({ id: "r", upload: upload(FILES), stack: { choice } });
  const before = await run([]);
  const after = await run([{ name: "a.yaml", base: "size: 1\n", text: "size: 2\n" }]);
  expect(after.a.label).toBe("ConfigMap/a-2");
  expect(after.b.document).toBe(before.b.document);
  expect(after.patch).toContain("+size: 2");
});

test("an edit gives way to a file that has changed under it", async () => {
  await open({ id: "r", upload: upload(FILES), stack: { choice } });
  const { a, patch } = await run([{ name: "a.yaml", base: "size: 0\n", text: "size: 2\n" }]);
  expect([a.label, patch]).toEqual(["ConfigMap/a-1", ""]);
});

test("a repository offers its stack beside its chart, and a chart with a helmfile in it stays a chart", async () => {
  expect(await open({ id: "r", upload: upload(FILES) })).toMatchObject({ choices: [""], stacks: [choice] });
  const chart = upload({ ...FILES, "Chart.yaml": FILES["app/Chart.yaml"] });
  expect(await open({ id: "c", upload: chart })).toEqual({ name: "app", version: "1.0.0" });
});
