import { expect, test } from "vitest";
import { diffSchemas } from "./schema-diff.ts";
import { INTEGER, list, object, ruled, STRING } from "./testing/widgets.ts";

test("descriptions do not count", () => {
  expect(diffSchemas(object({ a: STRING }), object({ a: { ...STRING, description: "A." } }))).toEqual([]);
});

test("a renamed field is one removed and one added", () => {
  expect(
    diffSchemas(
      object({ ports: list(object({ a: STRING })) }),
      object({ ports: list(object({ b: STRING })) }),
    ),
  ).toEqual([
    { path: "ports[].a", change: "removed", narrows: true },
    { path: "ports[].b", change: "added", detail: "string", narrows: false },
  ]);
});

test.each([
  [INTEGER, STRING, "type: integer → string", true],
  [INTEGER, { type: "number" }, "type: integer → number", false],
  [INTEGER, { ...INTEGER, minimum: 0 }, "minimum: none → 0", true],
  [{ ...INTEGER, maximum: 5 }, { ...INTEGER, maximum: 9 }, "maximum: 5 → 9", false],
  [{ enum: ["a", "b"] }, { enum: ["a"] }, "no longer allows b", true],
  [{ enum: ["a"] }, { enum: ["a", "b"] }, "also allows b", false],
  [INTEGER, ruled(INTEGER, "self > 1"), "new rule: self > 1", true],
])("%j to %j is %j", (before, after, detail, narrows) => {
  expect(diffSchemas(object({ a: before }), object({ a: after }))).toEqual([
    { path: "a", change: "changed", detail, narrows },
  ]);
});

test("a newly required field narrows the schema, unless it has a default", () => {
  const narrows = (a) => diffSchemas(object({ a }), object({ a }, { required: ["a"] }))[0].narrows;
  expect([narrows(STRING), narrows({ ...STRING, default: "x" })]).toEqual([true, false]);
});
