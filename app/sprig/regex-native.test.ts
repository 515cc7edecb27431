import fc from "fast-check";
import { RE2JS } from "re2js";
import { expect, test } from "vitest";
import { translatePattern } from "./regex-native.ts";

const TOKENS =
  String.raw`a b é . - ^ $ | ( ) (?: (a) (a|b) [ ] [^ [ab] [^a] [a-] \w \s \S \b \. * + ? *? {2} {1,2} { }`.split(
    " ",
  );
const textOf = (units: string[]) => fc.string({ unit: fc.constantFrom(...units), maxLength: 7 });

test("a pattern that is translated matches as it does in RE2", () => {
  const property = fc.property(textOf(TOKENS), textOf([..."aab é-\n\r😀"]), (pattern, text) => {
    const native = translatePattern(pattern);
    fc.pre(native !== undefined);
    const matcher = RE2JS.compile(pattern).matcher(text);
    const groups = matcher.find()
      ? Array.from({ length: matcher.groupCount() + 1 }, (_, n) => matcher.group(n))
      : undefined;
    expect(native.regexp.exec(text)?.map((group) => group ?? null)).toEqual(groups);
  });
  fc.assert(property, { seed: 1, numRuns: 1000 });
});

test("a pattern that can backtrack is quick only for short text", () => {
  const trap = translatePattern("^(?:a+)+$")!;
  expect([trap.isQuickFor("aab"), trap.isQuickFor("a".repeat(30))]).toEqual([true, false]);
});
