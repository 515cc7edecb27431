import { readFileSync } from "node:fs";
import { expect, test } from "vitest";
import { parse } from "yaml";

test("plugin.yaml has only keys that Helm 3.14 knows, since any other breaks all of its plugins", () => {
  const known = ["name", "version", "usage", "description", "command", "ignoreFlags", "hooks", "downloaders"];
  const keys = Object.keys(parse(readFileSync("plugin.yaml", "utf8")));
  expect(keys.filter((key) => !known.includes(key))).toEqual([]);
});
