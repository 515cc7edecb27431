import fc from "fast-check";
import { describe, expect, it } from "vitest";
import { GoError } from "../gotemplate/functions.ts";
import { STRING_SLICE, fromJson, typed } from "../gotemplate/value.ts";
import { readYaml } from "./read.ts";
import { writePrettyYaml, writeYaml } from "./write.ts";

const toYaml = (json) => writeYaml(fromJson(json));
const words = (count) => "word ".repeat(count).trim();

describe("toYaml", () => {
  it.each([
    ["on", '"on"\n'],
    ["0o17", '"0o17"\n'],
    ["12:45", '"12:45"\n'],
    ["2025-02-28", '"2025-02-28"\n'],
    ["2025-02-30", "2025-02-30\n"],
    ["key: it's", "'key: it''s'\n"],
    ["tab\there 🙂", '"tab\\there \\U0001F642"\n'],
    ["one\ntwo", "|-\n  one\n  two\n"],
    [" one\n\n", "|2+\n   one\n\n"],
    ["one \ntwo", '"one \\ntwo"\n'],
    [
      [2e6, 2_000_000.5, 1e19, 1e20, 1e-5],
      "- 2000000\n- 2.0000005e+06\n- 10000000000000000000\n- 1e+20\n- 1e-05\n",
    ],
    [{ a: [{ b: {}, c: [[]] }] }, "a:\n- b: {}\n  c:\n  - []\n"],
    [{ x10: 1, x2: 1, X: 1, "-": 1 }, "'-': 1\nX: 1\nx2: 1\nx10: 1\n"],
    [{ "two\nlines": [1] }, "? |-\n  two\n  lines\n: - 1\n"],
  ])("writes %j", (value, text) => expect(toYaml(value)).toBe(text));

  it("folds at the first space past column 80", () => {
    expect(toYaml({ key: words(20) })).toBe(`key: ${words(16)}\n  ${words(4)}\n`);
  });

  it("writes Go's types as JSON does", () => {
    const nil = typed({ ...STRING_SLICE, nil: true }, []);
    expect(writeYaml([2n ** 62n, nil, Uint8Array.of(104, 105)])).toBe(
      "- 4611686018427387904\n- null\n- aGk=\n",
    );
  });

  it("fails on a map that holds itself", () => {
    const map = new Map();
    expect(() => writeYaml(map.set("self", map))).toThrow(GoError);
  });

  it("writes what reads back the same", () => {
    const text = fc.string({ unit: fc.constantFrom(..."ab1.:#-'\"é\n\t", " ", "word word "), maxLength: 40 });
    const values = fc.dictionary(text, fc.oneof(text, fc.array(text), fc.integer()), {
      noNullPrototype: true,
    });
    fc.assert(
      fc.property(values, (value) => void expect(readYaml(toYaml(value))).toEqual(value)),
      { seed: 1, numRuns: 300 },
    );
  });
});

it("toYamlPretty indents lists, never folds, and keeps floats", () => {
  expect(writePrettyYaml(fromJson({ a: [2e6], b: words(20) }))).toBe(`a:\n  - 2e+06\nb: ${words(20)}\n`);
});
