import { expect, it } from "vitest";
import { readHead } from "./head.ts";

it("a document is one object with or without the line breaks at its end", () => {
  expect(readHead("a: |\n  text").content).toEqual({ a: "text\n" });
  expect(readHead("a: |\n  text\n\n")).toBe(readHead("a: |\n  text"));
});

it("a block that keeps its line breaks still has them", () => {
  expect(readHead("a: |+\n  text\n\n").content).toEqual({ a: "text\n\n" });
});
