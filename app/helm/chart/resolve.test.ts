import { expect, test } from "vitest";
import { chartYaml, resolveShop, valuesOf } from "./testing/small-chart.ts";

const withDb = (dependency: string, values = "", dbValues = "") => ({
  "Chart.yaml": chartYaml("shop", `dependencies:\n  - {name: db, version: 1.x, ${dependency}}`),
  "values.yaml": values,
  "charts/db/Chart.yaml": chartYaml("db"),
  "charts/db/values.yaml": dbValues,
  "charts/db/crds/table.yaml": "",
});

test.each([
  ["", true, "db.use"],
  ["tags.data=false", false, "tags.data"],
  ["tags.data=false,db.use=true", true, "db.use"],
  ["db.use=no", true, "db.use"],
])("with --set %s a subchart is enabled: %s, by %s", (set, enabled, path) => {
  const { uses, crdFiles } = resolveShop(withDb("condition: db.use, tags: [data]"), set);
  expect(uses[1]).toMatchObject({ enabled, enabledBy: { path, testedAt: { file: "Chart.yaml", line: 5 } } });
  expect(crdFiles.length).toBe(Number(enabled));
});

test("an alias renames a subchart and its values", () => {
  expect(valuesOf(withDb("alias: store", "", "size: 1"))).toEqual({ store: { size: 1, global: {} } });
});

test("a null in the parent's values.yaml deletes a subchart's default in Helm 3 only", () => {
  const files = withDb("", "db: {size: null}", "size: 1");
  expect([valuesOf(files, "", 3).db.size, valuesOf(files, "", 4).db.size]).toEqual([undefined, 1]);
});

test.each([3, 4])("in Helm %i a given null deletes a default, and else stays", (helm) => {
  expect(valuesOf({ "values.yaml": "m: {a: 1}" }, "m.a=null,m.b=null", helm)).toEqual({ m: { b: null } });
});

test("imports lose to the parent's values, and do not see --set", () => {
  const files = withDb("import-values: [{child: m, parent: m}]", "m: {a: 0}", "m: {a: 1, b: 1}");
  expect(valuesOf(files, "db.m.b=2").m).toEqual({ a: 0, b: 1 });
});

test("a subchart's deep global defaults reach the parent", () => {
  const files = withDb("", "global: {a: {b: {p: 1}}}", "global: {a: {b: {q: 2}, c: 3}}");
  expect(valuesOf(files).global).toEqual({ a: { b: { p: 1, q: 2 } } });
});

test("values that one render changes are not the next one's", () => {
  const resolved = resolveShop({ "values.yaml": "m: {a: 1}" });
  resolved.values().get("m").clear();
  expect(resolved.values().get("m").size).toBe(1);
});

test("a subchart's values must be a map", () => {
  expect(resolveShop(withDb(""), "db=false").error?.message).toBe("type mismatch on db: false");
});

test("a dependency that charts/ lacks is missing", () => {
  const files = { "Chart.yaml": chartYaml("shop"), "requirements.yaml": "dependencies: [{name: db}]" };
  expect(resolveShop(files).missingDependencies).toEqual(["db"]);
});

test("Helm 3 applies a subchart's own aliases only in its first use", () => {
  const files = {
    ...withDb("alias: one}\n  - {name: db, version: 1.x, alias: two"),
    "charts/db/Chart.yaml": chartYaml("db", "dependencies: [{name: disk, version: 1.x, alias: fast}]"),
    "charts/db/charts/disk/Chart.yaml": chartYaml("disk"),
  };
  const lastId = (helm) => resolveShop(files, "", helm).uses.at(-1).id;
  expect([lastId(3), lastId(4)]).toEqual(["shop/two/disk", "shop/two/fast"]);
});
