import { expect, test } from "vitest";
import { expandList, readClusterFiles } from "./objects.ts";

const read = (text) =>
  readClusterFiles([{ name: "cluster.yaml", text }]).map(({ metadata }) => metadata.name);
const secret = (name) => JSON.stringify({ apiVersion: "v1", kind: "Secret", metadata: { name } });

test("a cluster file holds documents, lists, or nothing", () => {
  expect(read(`---\n${secret("a")}\n---\nkind: List\nitems: [${secret("b")}]\n---\n`)).toEqual(["a", "b"]);
  expect(read("apiVersion: v1\nkind: List\nitems: []\n")).toEqual([]);
});

test.each([
  ["NAME   CREATED AT\nwidgets.example.com   2024-01-01\n", /^cluster.yaml: this is not a Kubernetes object/],
  ["replicas: 3\n", /^cluster.yaml: object 1 has no kind/],
  ["apiVersion: v1\nkind: Secret\n", /^cluster.yaml: object 1 has no metadata.name/],
  ["a: [\n", /^cluster.yaml, line 1: [^\n]*$/],
])("%j is refused by its cause", (text, message) => {
  expect(() => read(text)).toThrow(message);
});

test("the items of a typed list take its type", () => {
  expect(expandList({ apiVersion: "v1", kind: "SecretList", items: [{ metadata: {} }] })).toEqual([
    { apiVersion: "v1", kind: "Secret", metadata: {} },
  ]);
});

const yamlDump = (name) =>
  `apiVersion: v1\nitems:\n- apiVersion: v1\n  kind: Secret\n  metadata:\n    name: ${name}\nkind: List\nmetadata:\n  resourceVersion: ""\n`;
const jsonDump = (name) =>
  `${JSON.stringify({ apiVersion: "v1", items: [JSON.parse(secret(name))], kind: "List" }, null, 4)}\n`;

test.each([
  ["YAML", yamlDump("a") + yamlDump("b") + yamlDump("c")],
  ["JSON", jsonDump("a") + jsonDump("b") + jsonDump("c")],
  ["both", yamlDump("a") + jsonDump("b") + yamlDump("c")],
  ["CRLF and a BOM", `${yamlDump("a")}\uFEFF${jsonDump("b")}\uFEFF${yamlDump("c")}`.replaceAll("\n", "\r\n")],
])("dumps joined with >> are all read: %s", (_, text) => {
  expect(read(text)).toEqual(["a", "b", "c"]);
});

test.each([
  [
    'error: the server doesn\'t have a resource type "widgets"',
    /line 10: this is an error from kubectl.*incomplete/,
  ],
  ["Error from server (Forbidden): secrets is forbidden: no", /line 10: this is an error from kubectl/],
  ["Warning: v1 Endpoints is deprecated in v1.33+", /line 10: this is a warning from kubectl.*2>&1/],
  ["apiVersion: v1\nkind: a: b", /^cluster.yaml, line 11: /],
])("%j after a dump is reported at its own line", (line, message) => {
  expect(() => read(`${yamlDump("a")}${line}\n${yamlDump("b")}`)).toThrow(message);
});
