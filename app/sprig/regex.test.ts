import { expect, test } from "vitest";
import { evaluate } from "./testing/evaluate.ts";

test.each([
  ["a group's name runs as far as it can", 'regexReplaceAll "(a)" "a" "$1x|${1}x"', "|ax"],
  ["an empty match right after another does not count", 'regexReplaceAll "b*" "abc" "-"', "-a-c-"],
  ["regexSplit leaves the rest in the last part", 'regexSplit "," "a,b,c" 2', "[a b,c]"],
  ["regexMatch takes an invalid pattern for a miss", 'regexMatch "(?=a)" "a"', "false"],
  ["a backtracking trap ends", 'regexMatch "^(a+)+$" (print (repeat 5000 "a") "b")', "false"],
])("%s", async (_, pipeline, printed) => {
  expect(await evaluate(pipeline)).toBe(printed);
});

test.each([['mustRegexFind "(" ""', "missing closing )"]])("%s fails", async (pipeline, message) => {
  await expect(evaluate(pipeline)).rejects.toThrow(message);
});
