import { expect, test } from "vitest";
import { MANUAL } from "./manual.ts";

const SOURCES = import.meta.glob<string>(
  ["../**/*.ts", "!**/*.test.ts", "!**/testing/**", "!../{ui,kube,sprig,gotemplate}/**"],
  { query: "?raw", import: "default", eager: true },
);
const NAMES = MANUAL.map(({ name }) => name);

function named(pattern: RegExp): string[] {
  const matches = Object.values(SOURCES).flatMap((text) => [...text.matchAll(pattern)]);
  expect(matches).not.toEqual([]);
  return matches.flatMap(([, names]) => names.match(/(?<=")[a-z-]+(?=")/g));
}

test("every rule that is written is listed", () => {
  expect(named(/: (?:Stack)?Rule = \{\s+name: (".+")/g).sort()).toEqual(NAMES.toSorted());
});

test("a rule that a fix or a deployer names exists", () => {
  const names = [...named(/\brule [!=]== ("[a-z-]+")/g), ...named(/^ +rules: \[(".+")\],$/gm)];
  expect(names.filter((name) => !NAMES.includes(name))).toEqual([]);
});
