import { expect, test } from "vitest";
import { lineOfPath } from "./locate.ts";

const spec = `spec:\n${Array.from({ length: 1000 }, (_, index) => `  field${index}: text\n`).join("")}`;

test.each([
  ["before spec", `kind: A\nmetadata:\n  name: a\n${spec}`, 3],
  ["after spec", `kind: A\n${spec}metadata:\n  name: a\n`, 1004],
  ["given twice", `metadata:\n  name: a\n${spec}"metadata":\n  name: b\n`, 1005],
])("in a long document, a key %s is found", (_, text, line) => {
  expect(lineOfPath(text, ["metadata", "name"])).toBe(line);
});
