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
