import { expect, test } from "vitest";
import { keepIdentity } from "./keep-identity.ts";

const last = [{ text: "a" }, { text: "b" }];

test("an unchanged list is the same list", () => {
  expect(keepIdentity(structuredClone(last), last)).toBe(last);
});

test("a changed list keeps its unchanged items", () => {
  const kept = keepIdentity([{ text: "b" }, { text: "c" }], last);
  expect(kept).toEqual([{ text: "b" }, { text: "c" }]);
  expect(kept[0]).toBe(last[1]);
});
