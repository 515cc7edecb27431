import { expect, it } from "vitest";
import { bestMatch } from "./given-charts.ts";

const GIVEN = ["1.9.0", "v1.10.0", "2.0.0", "2.0.0+b1", "3.0.0-rc.1", "latest"].map((version) => ({
  name: "db",
  version,
}));

it.each([
  ["db", "^1.2", "v1.10.0"],
  ["db", "1.10.0", "v1.10.0"],
  ["db", "", "2.0.0"],
  ["db", ">0.0.0-0", "3.0.0-rc.1"],
  ["team/db", "2.0.0_b1", "2.0.0+b1"],
  ["db", "4.x", undefined],
  ["db", "not a range", undefined],
  ["d", "", undefined],
])("takes for %s %j the version %s", (name, version, expected) => {
  expect(bestMatch(GIVEN, { name, version })?.version).toBe(expected);
});
