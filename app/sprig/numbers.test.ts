import { expect, test } from "vitest";
import { evaluate } from "./testing/evaluate.ts";

test.each([
  [
    "int reads Go's literals, and all else as 0",
    'list (int "010") (int "1.0") (int "1.5") (int "2Gi")',
    "[8 1 0 0]",
  ],
  ["integers wrap around", "add1 9223372036854775807", "-9223372036854775808"],
  ["addf is decimal", "addf 0.1 0.2", "0.3"],
  ["divf keeps sixteen places", "divf 2 3", "0.6666666666666667"],
  ["round takes negative numbers down", "round -1.4 0", "-2"],
  ["seq counts down too", "seq 5 -2 0", "5 3 1"],
])("%s", async (_, pipeline, printed) => {
  expect(await evaluate(pipeline)).toBe(printed);
});

test.each([
  ["mod 1 0", "divide by zero"],
  ["until 999999999", "limit"],
])("%s fails", async (pipeline, message) => {
  await expect(evaluate(pipeline)).rejects.toThrow(message);
});
