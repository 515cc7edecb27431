import { expect, test } from "vitest";
import { cluster, crd, faultsOf, INTEGER, list, object, ruled, STRING } from "../testing/widgets.ts";

// The factors are those that a 1.34 server gives.
const WORDS = "self.all(t, t.matches('^[a-z]+(-[a-z0-9]+)*$'))";
const said = async (schema) => (await cluster().create(crd(schema))).refusal?.message ?? "passes";

test.each([
  [ruled(list(STRING, { maxItems: 32 }), WORDS), "estimated rule cost exceeds budget by factor of 6.0x"],
  [ruled(list({ ...STRING, maxLength: 63 }, { maxItems: 32 }), WORDS), "passes"],
  [list(ruled(STRING, "self.matches('^a$')"), { maxItems: 100 }), "exceeds budget by factor of 3.1x"],
  [ruled(list(INTEGER), "self.all(a, self.exists(b, a == b))"), "cost total for entire OpenAPIv3 schema"],
  [
    ruled(INTEGER, "self > 0", { messageExpression: "'not ' + string(self)" }),
    "estimated messageExpression cost",
  ],
  [ruled(INTEGER, "self > 0", { messageExpression: "'not %d'.format([self])" }), "passes"],
])("a rule's estimated cost, case %#", async (schema, words) => {
  expect(await said(schema)).toContain(words);
});

test("rules that each fit may not fit together", async () => {
  const tags = ruled(list(STRING, { maxItems: 5 }), WORDS);
  const many = (count) =>
    object(Object.fromEntries(Array.from({ length: count }, (_, index) => [`f${index}`, tags])));
  expect(await said(many(10))).toBe("passes");
  expect(await said(many(11))).toContain("contributed to estimated rule cost total");
});

test("a rule is stopped when it costs more than a million as it runs", async () => {
  const schema = ruled(list({ ...STRING, maxLength: 500 }, { maxItems: 200 }), "self.all(a, a.matches(a))");
  const texts = (count) => Array.from({ length: count }, () => "a".repeat(500));
  expect(await faultsOf(schema, texts(150))).toEqual([]);
  expect(await faultsOf(schema, texts(160))).toEqual([expect.stringContaining("actual cost limit exceeded")]);
});
