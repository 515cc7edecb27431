import { expect, test } from "vitest";
import { cluster, crd, faultsOf, INTEGER, list, object, ruled, STRING, widget } from "../testing/widgets.ts";

const SCHEMA = object({
  name: STRING,
  absent: STRING,
  size: INTEGER,
  ratio: { type: "number" },
  "max-age": { ...STRING, format: "duration" },
  port: { "x-kubernetes-int-or-string": true },
  tags: list(STRING),
  rooms: list(object({ name: STRING }), { maxItems: 5 }),
});
const SPEC = {
  name: "a-b",
  size: 3,
  ratio: 2,
  "max-age": "90s",
  port: "http",
  tags: ["a", "b"],
  rooms: [{ name: "a" }, { name: "a" }],
};
const resultOf = (rule) => cluster([crd(ruled(SCHEMA, rule))]).create(widget(SPEC));

test.each([
  "self.size == 3 && self.ratio == 2.0",
  "self.name.matches('(?i)^A') && self.name.find('[b-z]') == 'b'",
  "self.name.replace('-', '') == 'ab'",
  "self.max__dash__age < duration('2m')",
  "type(self.port) == string",
  "self.rooms.map(r, 1).isSorted() && sets.contains(self.tags, ['b']) && [1, 2].sum() == 3",
  "self.rooms.all(a, self.rooms.exists(b, a.name == b.name))",
  "self.tags.exists(i, tag, i == 1 && tag == 'b') && {'a': 1}.exists(key, value, key == 'a' && value == 1)",
  "self.?size == optional.of(3) && self.?absent != optional.of('x')",
  "self.?absent.orValue('x') == 'x'",
  "!has(self.absent) || self.absent == 'x'",
  "quantity('1Gi').isGreaterThan(quantity('1G')) && quantity('500m') == quantity('0.5')",
  "url('https://a:1/b').getHostname() == 'a' && !isURL('a.b')",
  "cidr('10.0.0.0/8').containsIP('10.1.2.3') && ip('::1').family() == 6",
])("%s compiles and holds, and its opposite does not", async (rule) => {
  expect((await cluster().create(crd(ruled(SCHEMA, rule)))).refusal).toBeUndefined();
  expect(await resultOf(rule)).toEqual({ dropped: [], unchecked: [], broken: [] });
  expect((await resultOf(`!(${rule})`)).refusal.message).toContain("failed rule");
});

test.each([
  [{}, 'spec: Invalid value: "object": failed rule: self.size > 5'],
  [{ message: "too small" }, 'spec: Invalid value: "object": too small'],
  [{ messageExpression: "self.name + ' is small'" }, 'spec: Invalid value: "object": a-b is small'],
  [{ message: "no", reason: "FieldValueForbidden", fieldPath: ".size" }, "spec.size: Forbidden: no"],
])("a broken rule with %j says %j", async (more, message) => {
  expect(await faultsOf(ruled(SCHEMA, "self.size > 5", more), SPEC)).toEqual([message]);
});

test("a condition that starts with an absent field still takes its branch", async () => {
  const rule = "!has(self.absent) || self.absent == 'x' ? self.size > 5 : true";
  expect(await faultsOf(ruled(SCHEMA, rule), SPEC)).toHaveLength(1);
});

test("reading an absent field is an error", async () => {
  expect(await faultsOf(ruled(SCHEMA, "self.absent == 'x'"), SPEC)).toEqual([
    `spec: Invalid value: "object": no such key: absent evaluating rule: self.absent == 'x'`,
  ]);
});

test("a rule that cannot be evaluated is reported as that, and refuses nothing", async () => {
  const { refusal, unchecked } = await resultOf("isSemver(self.name)");
  expect([refusal, unchecked]).toEqual([
    undefined,
    [{ path: ["spec"], message: "spec: isSemver(self.name)" }],
  ]);
});

test("a server before 1.25 ignores rules", async () => {
  expect(await faultsOf(ruled(INTEGER, "self > 5"), 1, "create", "1.24")).toEqual([]);
});

test("a transition rule runs only where there is an old value", async () => {
  const { apply } = cluster([crd(object({ a: ruled(STRING, "self == oldSelf") }))]);
  const outcomes = [];
  for (const spec of [{}, { a: "1" }, { a: "2" }]) outcomes.push((await apply(widget(spec))).refusal?.reason);
  expect(outcomes).toEqual([undefined, undefined, "invalid-resource"]);
});

test("with optionalOldSelf it runs on create too", async () => {
  const rule = "oldSelf.hasValue() ? self > oldSelf.value() : self == 0";
  const { apply } = cluster([crd(ruled(INTEGER, rule, { optionalOldSelf: true }))]);
  const refused = [];
  for (const spec of [1, 0, -1, 2]) refused.push(Boolean((await apply(widget(spec))).refusal));
  expect(refused).toEqual([true, false, true, false]);
});

test.each([
  ["self.colour == 'a'", "<input>:1:5: undefined field 'colour'"],
  ["self.rooms.all(r, r.size > 1)", "undefined field 'size'"],
  ["spec.size > 1", "undeclared reference to 'spec'"],
  ["len(self.name) > 1", "undeclared reference to 'len'"],
  ["self.name = 'a'", "Syntax error"],
  ["self.size > 1 and self.size < 3", "Syntax error"],
  ["self.name.matches('\\d')", "Syntax error"],
  ["self.size == '1'", "found no matching overload for '_==_' applied to '(int, string)'"],
  ["self.size", "cel expression must evaluate to a bool"],
  ["self.tags.all(a, self.tags.exists_one(b, a == b))", "estimated rule cost exceeds budget"],
  ["self.tags.all(a, a.matches('^a+$'))", "estimated rule cost exceeds budget"],
])("a CRD with the rule %s is refused", async (rule, words) => {
  expect((await cluster().create(crd(ruled(SCHEMA, rule)))).refusal.message).toContain(words);
});
