import { expect, test } from "vitest";
import { evaluate } from "./testing/evaluate.ts";

test.each([
  ["equal numbers of different types differ", "uniq (list 1 1.0 (add 0 1) 1) | len", "3"],
  ["the rest of nothing is nil, not empty", "deepEqual (list) (rest (list))", "false"],
  ["slice keeps the list's type", "slice (until 3) 1 | typeOf", "[]int"],
  ["the last chunk is short", "mustChunk 2 (until 3)", "[[0 1] [2]]"],
  ["nil has nothing", "has 1 nil", "false"],
])("%s", async (_, pipeline, printed) => {
  expect(await evaluate(pipeline)).toBe(printed);
});

test.each([
  ["append nil 1", "nil pointer"],
  ['first "abc"', "Cannot find first on type string"],
])("%s fails", async (pipeline, message) => {
  await expect(evaluate(pipeline)).rejects.toThrow(message);
});
