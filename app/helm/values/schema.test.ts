import { expect, test } from "vitest";
import { resolveShop } from "../chart/testing/small-chart.ts";
import { checkSchemas } from "./schema.ts";

const DRAFT_7 = "http://json-schema.org/draft-07/schema#";

async function complaint(schema, values) {
  const error = await checkSchemas(
    resolveShop({ "values.schema.json": JSON.stringify(schema), "values.yaml": values }),
  );
  return error?.message.split("\n").slice(2).join("\n");
}

test.each([
  [{ type: ["string", "integer"] }, "1.5", "got number, want integer or string"],
  [{ enum: ["x", 1] }, "z", "value must be one of 'x', 1"],
  [{ $ref: "#/$defs/small" }, "3", "maximum: got 3, want 2"],
  [{ required: ["p", "q"] }, "{}", "missing properties 'p', 'q'"],
  [{ pattern: "(?i)^x" }, "z", "'z' does not match pattern '(?i)^x'"],
  [{ additionalProperties: false }, "{constructor: 1}", "additional properties 'constructor' not allowed"],
])("%j refuses %s in Helm's words", async (a, value, words) => {
  const schema = { properties: { a }, $defs: { small: { maximum: 2 } } };
  expect(await complaint(schema, `a: ${value}`)).toBe(`- at '/a': ${words}`);
});

test("a format counts only before draft 2019", async () => {
  const properties = { a: { format: "ipv4" } };
  expect(await complaint({ properties }, "a: x")).toBeUndefined();
  expect(await complaint({ $schema: DRAFT_7, properties }, "a: x")).toContain("not valid ipv4");
});

test("a remote reference is not fetched, and lets anything pass", async () => {
  expect(await complaint({ $ref: "https://example.invalid/schema.json" }, "a: 1")).toBeUndefined();
});
