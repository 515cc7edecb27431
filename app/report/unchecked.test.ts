import { expect, test } from "vitest";
import { toneOf } from "./tone.ts";

test("a pass with something unchecked is not green, and a failure stays red", () => {
  expect(toneOf({ verdict: "installs" })).toBe("ok");
  expect(toneOf({ verdict: "installs", partial: true })).toBe("warning");
  expect(toneOf({ verdict: "fails", partial: true })).toBe("error");
});
