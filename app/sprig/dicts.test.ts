import { expect, test } from "vitest";
import { evaluate } from "./testing/evaluate.ts";

test.each([
  ["merge takes false for missing", 'merge (dict "a" false) (dict "a" true)', "map[a:true]"],
  ["merge passes over nil", 'merge (dict) (dict "a" nil)', "map[]"],
  ["mergeOverwrite puts anything over a list", 'mergeOverwrite (dict "a" (list 1)) (dict "a" 0)', "map[a:0]"],
  [
    "merge shares, and so changes, a map that it takes over",
    '$m := dict "a" 1 }}{{ $_ := merge (dict) (dict "m" $m) (dict "m" (dict "b" 2)) }}{{ $m',
    "map[a:1 b:2]",
  ],
  ["dig finds a nil", 'dig "a" "fallback" (dict "a" nil) | typeOf', "<nil>"],
  ["__proto__ is an ordinary key", 'dict "__proto__" 1 | keys', "[__proto__]"],
])("%s", async (_, pipeline, printed) => {
  expect(await evaluate(pipeline)).toBe(printed);
});

test.each([['dig "a" "b" 0 (dict "a" 1)', "interface {} is int, not map"]])(
  "%s fails",
  async (pipeline, message) => {
    await expect(evaluate(pipeline)).rejects.toThrow(message);
  },
);
