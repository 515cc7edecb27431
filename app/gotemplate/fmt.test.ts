import fc from "fast-check";
import { expect, test } from "vitest";
import { bytesOf, stringOf } from "./bytes.ts";
import { sprint, sprintf } from "./fmt.ts";
import type { Value } from "./value.ts";

test.each<[string, Value[], string]>([
  ["%v %v %v %v", [999999, 1e6, 0.0001, 0.00001], "999999 1e+06 0.0001 1e-05"],
  ["%.0f %.0f %.1f %.2f %e", [2.5, 3.5, 0.25, 1.005, 12.5], "2 4 0.2 1.00 1.250000e+01"],
  ["%4d|%-4d|%04d|%+d|%#x|%c", [7n, 7n, -7n, 7n, 255n, 233n], "   7|7   |-007|+7|0xff|é"],
  ["%d %s", [3, 3n], "%!d(float64=3) %!s(int=3)"],
  ["%q %+q %x %.1s", ["é\n\udcff", "é", "é", "日本"], '"é\\n\\xff" "\\u00e9" c3a9 日'],
  ["%#v %s", [["a", null], [1]], '[]interface {}{"a", interface {}(nil)} [%!s(float64=1)]'],
  ["%s %s", ["a"], "a %!s(MISSING)"],
  ["%s", ["a", 1n], "a%!(EXTRA int=1)"],
  ["%[2]s %[1]s %[3]s", ["a", "b"], "b a %!s(BADINDEX)"],
  ["%*d %T %s", [3n, 1n, new Map(), null], "  1 map[string]interface {} %!s(<nil>)"],
])("printf %s", (format, operands, expected) => {
  expect(sprintf(format, operands)).toBe(expected);
});

test("print puts a space only between two operands that are not strings", () => {
  expect(sprint([1n, 2n, "a", 3n, null])).toBe("1 2a3 <nil>");
});

test("any bytes survive being a string", () => {
  fc.assert(
    fc.property(fc.uint8Array(), (bytes) => {
      expect(bytesOf(stringOf(bytes))).toEqual(bytes);
    }),
    { seed: 1, numRuns: 500 },
  );
});
