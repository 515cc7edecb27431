import fc from "fast-check";
import { expect, test } from "vitest";
import { toJson } from "../../gotemplate/value.ts";
import { InputError } from "../../errors/input.ts";
import { readGivenValues } from "./given-values.ts";

const given = (sources, helm = 4) => toJson(readGivenValues(sources, helm));
const file = (text) => ({ kind: "file", name: "mine.yaml", text });

test.each([
  ["set", "a=1,b=1.5,c=007,d=TRUE,e=null,f=", { a: 1, b: "1.5", c: "007", d: true, e: null, f: "" }],
  ["set", String.raw`a\.b.c[1].d=x\,y,e={1,z}`, { "a.b": { c: [null, { d: "x,y" }] }, e: [1, "z"] }],
  ["set-string", "a=1", { a: "1" }],
  ["set-json", 'a={"b":[1,"}"]},c=2', { a: { b: [1, "}"] }, c: 2 }],
  ["set-literal", String.raw`a.b=x,y=\z`, { a: { b: String.raw`x,y=\z` } }],
])("--%s %s", (kind, text, values) => {
  expect(given([{ kind, text }])).toEqual(values);
});

test("--set wins over a later file, and --set-file over both", () => {
  const fromFile = { kind: "set-file", text: "b=b.txt", files: [{ name: "b.txt", text: "text" }] };
  expect(given([fromFile, { kind: "set", text: "a=1,b=1" }, file("{a: 2, c: 2}")])).toEqual({
    a: 1,
    b: "text",
    c: 2,
  });
});

test("only Helm 4 reads past a file's first document", () => {
  const values = [file("a: 1\n---\nb: 2\n")];
  expect([given(values, 3), given(values, 4)]).toEqual([{ a: 1 }, { a: 1, b: 2 }]);
});

test("a broken file is named with the line", () => {
  expect(() => given([file("a: 1\n---\nb:\n\tc: 1\n")])).toThrow(/^mine\.yaml, line 4: /);
});

test("any flag gives values or a one-line InputError", () => {
  const kinds = fc.constantFrom("set", "set-string", "set-json", "set-literal");
  const texts = fc.string({ unit: fc.constantFrom(...'aa01==..,[]{}\\"\n', "[0]", "null", "__proto__") });
  const outcome = (kind, text) => {
    try {
      return readGivenValues([{ kind, text }], 4) instanceof Map;
    } catch (error) {
      return error instanceof InputError && !error.message.includes("\n");
    }
  };
  expect(fc.check(fc.property(kinds, texts, outcome), { seed: 1, numRuns: 1000 }).counterexample).toBeNull();
});
