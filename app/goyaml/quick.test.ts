import fc from "fast-check";
import { expect, it } from "vitest";
import { InputError } from "../errors/input.ts";
import { buildDocument } from "./build.ts";
import { parseFirstDocument } from "./events.ts";
import { readQuickly } from "./quick.ts";
import { readYaml } from "./read.ts";
import { mistypedYaml, tidyYaml } from "./testing/arbitrary-yaml.ts";

const readByLibrary = (text) => buildDocument(parseFirstDocument(text));

it.each([
  ["tidy", tidyYaml],
  ["mistyped", mistypedYaml],
])("the quick path reads %s YAML as the library does, or hands over", (_, texts) => {
  const taken = fc
    .sample(texts, { seed: 1, numRuns: 2000 })
    .filter((text) => readQuickly(text) !== undefined);
  expect(taken.length).toBeGreaterThan(200);
  const differing = taken.filter(
    (text) => JSON.stringify(readQuickly(text)) !== JSON.stringify(readByLibrary(text)),
  );
  expect(differing).toEqual([]);
});

it("any text gives a value or a clear error", () => {
  const failures = fc
    .sample(fc.oneof(mistypedYaml, fc.string()), { seed: 2, numRuns: 1500 })
    .flatMap((text) => {
      try {
        readYaml(text);
        return [];
      } catch (error) {
        return error instanceof InputError ? [] : [text];
      }
    });
  expect(failures).toEqual([]);
});

const schema = (...endings) =>
  `${"- ".repeat(9)}${endings
    .map((ending) => `field:\n${" ".repeat(20)}about: |+\n${" ".repeat(22)}${"word ".repeat(120)}\n${ending}`)
    .join(`${" ".repeat(16)}- `)}${" ".repeat(16)}- end\n`;

it("reads a repeated block once", () => {
  const [first, second] = readQuickly(schema("", "")).flat(8);
  expect(second.field).toBe(first.field);
});

it.each(["\n", `${" ".repeat(22)}# text\n`, `${" ".repeat(20)}more: 1\n`])(
  "does not take a block that goes on with %j for a repeat",
  (ending) => expect(readQuickly(schema("", ending, ""))).toEqual(readByLibrary(schema("", ending, ""))),
);

it.each([0, 1, 2])("hands over at a control character in or after repeated blocks (%i)", (place) => {
  const endings = ["", "", ""].with(place, `${" ".repeat(20)}other: a\x01b\n`);
  // The second reading meets the blocks that the first has kept.
  expect([readQuickly(schema(...endings)), readQuickly(schema(...endings))]).toEqual([undefined, undefined]);
});
