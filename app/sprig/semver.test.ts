import { expect, test } from "vitest";
import { evaluate } from "./testing/evaluate.ts";

test.each([
  ["a prerelease misses a plain bound", 'semverCompare ">=1.19" "1.30.0-eks"', "false"],
  ["one prerelease bound opens its whole group", 'semverCompare ">=1.1-0, <2" "1.5.0-a"', "true"],
  ["a caret holds the first number that is not zero", 'semverCompare "^0.2.3" "0.3.0"', "false"],
  ["a short bound covers all that it starts", 'semverCompare ">1.2" "1.2.9"', "false"],
  ["a range includes its end", 'semverCompare "1 - 2" "2.9.0"', "true"],
  ["prerelease numbers compare as numbers", '(semver "1.0.0-10").Compare (semver "1.0.0-2")', "1"],
])("%s", async (_, pipeline, printed) => {
  expect(await evaluate(pipeline)).toBe(printed);
});

test.each([
  ['semverCompare "" "1.0.0"', "improper constraint"],
  ['semver "1.28+"', "invalid semantic version"],
])("%s fails", async (pipeline, message) => {
  await expect(evaluate(pipeline)).rejects.toThrow(message);
});
