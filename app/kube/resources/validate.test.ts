import { describe, expect, test } from "vitest";
import {
  cluster,
  crd,
  faultsOf,
  INTEGER,
  list,
  object,
  STRING,
  version,
  WIDGET,
  widget,
} from "../testing/widgets.ts";

const PORTS = list(object({ name: STRING, port: INTEGER }, { required: ["name"] }), {
  "x-kubernetes-list-type": "map",
  "x-kubernetes-list-map-keys": ["name"],
});

test.each([
  [INTEGER, "1", 'spec: Invalid value: "string": spec in body must be of type integer: "string"'],
  [
    { "x-kubernetes-int-or-string": true },
    true,
    'spec: Invalid value: "boolean": spec in body must be of type integer,string: "boolean"',
  ],
  [object({ a: STRING }, { required: ["a"] }), {}, "spec.a: Required value"],
  [{ ...STRING, enum: ["a", "b"] }, "c", 'spec: Unsupported value: "c": supported values: "a", "b"'],
  [
    { ...INTEGER, maximum: 5, exclusiveMaximum: true },
    5,
    "spec: Invalid value: 5: spec in body should be less than 5",
  ],
  [{ ...STRING, maxLength: 3 }, "abcd", "spec: Too long: may not be more than 3 bytes"],
  [{ ...STRING, pattern: "^a" }, "b", `spec: Invalid value: "b": spec in body should match '^a'`],
  [
    { ...STRING, pattern: "(?i)^[[:alpha:]]$" },
    "1",
    `spec: Invalid value: "1": spec in body should match '(?i)^[[:alpha:]]$'`,
  ],
  [
    { ...STRING, format: "date" },
    "2020-02-30",
    'spec: Invalid value: "2020-02-30": spec in body must be of type date: "2020-02-30"',
  ],
  [list(INTEGER, { maxItems: 1 }), [1, 2], "spec: Too many: 2: must have at most 1 item"],
  [PORTS, [{ name: "a" }, { name: "a", port: 1 }], 'spec[1]: Duplicate value: {"name":"a"}'],
  [
    object({ a: STRING, b: STRING }, { oneOf: [{ required: ["a"] }, { required: ["b"] }] }),
    { a: "", b: "" },
    '<nil>: Invalid value: "": "spec" must validate one and only one schema (oneOf). Found 2 valid alternatives',
  ],
  [
    { type: "object", "x-kubernetes-embedded-resource": true, "x-kubernetes-preserve-unknown-fields": true },
    { kind: "Pod" },
    "spec.apiVersion: Required value",
  ],
])("against %j, %j is refused", async (schema, spec, message) => {
  expect(await faultsOf(schema, spec)).toEqual([message]);
});

test.each([
  [{ type: "number", multipleOf: 0.1 }, 0.3],
  [{ ...STRING, maxLength: 3 }, "aéé"],
  [{ ...STRING, format: "duration" }, "1 week"],
  [{ ...INTEGER, format: "int32" }, 3e9],
  [object({ a: { ...STRING, default: "a" } }, { required: ["a"] }), {}],
  [object({ a: { ...STRING, nullable: true } }), { a: null }],
])("against %j, %j is accepted", async (schema, spec) => {
  expect([await faultsOf(schema, spec), await faultsOf(schema, spec, "apply")]).toEqual([[], []]);
});

test("a pattern that would make a backtracking engine hang is matched", async () => {
  expect(await faultsOf({ ...STRING, pattern: "^(a+)+$" }, `${"a".repeat(200)}b`)).toHaveLength(1);
});

describe("create and apply differ", () => {
  test("on an unknown field", async () => {
    const { server, create, apply } = cluster([crd()]);
    const sent = widget({ size: 1, colour: "red" });
    expect((await apply(sent)).refusal).toMatchObject({
      reason: "unknown-field",
      message:
        "failed to create typed patch object (default/main; example.com/v1, Kind=Widget): .spec.colour: field not declared in schema",
    });
    expect((await create(sent)).dropped).toEqual([
      { path: ["spec", "colour"], message: 'unknown field "spec.colour"' },
    ]);
    expect(server.get(WIDGET).spec).toEqual({ size: 1 });
  });

  test("on a null, in an object that has been judged for the other", async () => {
    const [definition, sent] = [crd(object({ a: STRING })), widget({ a: null })];
    const results = [await cluster([definition]).create(sent), await cluster([definition]).apply(sent)];
    expect(results.map(({ refusal }) => refusal?.reason)).toEqual([undefined, "invalid-resource"]);
  });

  test("on a null", async () => {
    expect(await faultsOf(object({ a: STRING }), { a: null })).toEqual([]);
    expect(await faultsOf(object({ a: STRING }), { a: null }, "apply")).toEqual([
      'spec.a: Invalid value: "null": spec.a in body must be of type string: "null"',
    ]);
  });

  test.each([
    [INTEGER, "1", ".spec: expected numeric (int or float), got string"],
    [STRING, 1, ".spec: expected string, got &value.valueUnstructured{Value:1}"],
    [PORTS, [{ name: "a" }, { name: "a" }], '.spec: duplicate entries for key [name="a"]'],
    [PORTS, [{ name: "a", host: "b" }], '.spec[name="a"].host: field not declared in schema'],
  ])("in their words against %j for %j", async (schema, spec, message) => {
    expect(await faultsOf(schema, spec, "apply")).toEqual([message]);
  });
});

test.each([
  [object({ a: { type: "object" } })],
  [object({ a: object({ c: STRING }) }, { "x-kubernetes-preserve-unknown-fields": true })],
])("under %j apply lets an unknown field in, and it is still pruned", async (schema) => {
  const { refusal, dropped } = await cluster([crd(schema)]).apply(widget({ a: { b: 1 } }));
  expect([refusal, dropped[0].path]).toEqual([undefined, ["spec", "a", "b"]]);
});

test("a field named __proto__ is a field like any other", async () => {
  const { dropped } = await cluster([crd()]).create(widget(JSON.parse('{"__proto__": 1, "constructor": 2}')));
  expect(dropped.map(({ path }) => path[1])).toEqual(["__proto__", "constructor"]);
});

test("a write cannot set a status that has its own subresource", async () => {
  const schema = { openAPIV3Schema: object({ spec: object({}), status: object({ ready: STRING }) }) };
  const { server, create } = cluster([
    crd(STRING, { versions: [version("v1", STRING, { schema, subresources: { status: {} } })] }),
  ]);
  await create({ ...widget(), status: { ready: 1 } });
  expect(Object.keys(server.get(WIDGET))).toEqual(["apiVersion", "kind", "metadata", "spec"]);
});

test("names and labels have their rules", async () => {
  const { refusal } = await cluster([crd()]).create(
    widget({}, { name: "Main", labels: { chart: "shop-1.0+a" } }),
  );
  expect(refusal.fields.map(({ path }) => path)).toEqual([
    ["metadata", "name"],
    ["metadata", "labels", "chart"],
  ]);
});

test.each([
  ["1.29", "invalid-resource"],
  ["1.30", undefined],
])("on %s an update that leaves an invalid value alone is refused as %s", async (kubeVersion, reason) => {
  const { apply } = cluster([], kubeVersion);
  await apply(crd(object({ a: INTEGER, b: INTEGER })));
  await apply(widget({ a: 1, b: 1 }));
  await apply(crd(object({ a: { ...INTEGER, minimum: 5 }, b: INTEGER })));
  expect((await apply(widget({ a: 1, b: 2 }))).refusal?.reason).toBe(reason);
  expect((await apply(widget({ a: 2, b: 2 }))).refusal.reason).toBe("invalid-resource");
});

test("a stored resource whose field has changed type cannot be applied over", async () => {
  const { apply } = cluster();
  for (const sent of [crd(INTEGER), widget(1), crd(STRING)]) await apply(sent);
  expect((await apply(widget("1"))).refusal.message).toMatch(/^failed to create typed live object/);
});

test("the client of an old server checks a resource against the published schema", () => {
  const { server } = cluster([crd(object({ a: INTEGER, b: STRING }, { required: ["c"] }))], "1.21");
  expect(server.checkOnClient(widget({ a: "1", b: 1, z: 1 })).fields.map(({ message }) => message)).toEqual([
    'ValidationError(Widget.spec.a): invalid type for com.example.v1.Widget.spec.a: got "string", expected "integer"',
    'ValidationError(Widget.spec): unknown field "z" in com.example.v1.Widget.spec',
    'ValidationError(Widget.spec): missing required field "c" in com.example.v1.Widget.spec',
  ]);
});

test("no client can read a label that is not a string", () => {
  expect(cluster([crd()]).server.checkOnClient(widget({}, { labels: { a: 1 } })).message).toBe(
    'unable to decode "": json: cannot unmarshal number into Go struct field ObjectMeta.metadata.labels of type string',
  );
});
