import { expect, test } from "vitest";
import { addFiles, generalFirst } from "./add-files.ts";

const values = (text, name = "values.yaml") => ({ name, text });

test("two files of one name in one drop never replace each other", () => {
  const both = [values("a"), values("b", "values.yaml (2)")];
  expect(addFiles([], [values("a"), values("b")])).toEqual({ both, replaced: both, clashes: [] });
});

test("a file that is dropped again unchanged is held once", () => {
  expect(addFiles([values("a")], [values("a")]).both).toEqual([values("a")]);
});

test("a replacement takes the earlier file's place in the order", () => {
  const other = values("b", "prod.yaml");
  expect(addFiles([values("a"), other], [values("c")]).replaced).toEqual([values("c"), other]);
});

test.each([
  [["values.yaml", "values-prod.yaml"]],
  [["common/values.yaml", "acc/values.yaml"]],
  [["env/values.yaml", "env/acc/values.yaml"]],
])("%j is the order, whichever is dropped first", (names) => {
  expect(generalFirst(names.toReversed().map((name) => ({ name }))).map(({ name }) => name)).toEqual(names);
});
