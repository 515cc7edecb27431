// These links and files were sent once, so they must open for ever. If a test here fails, mend the reader.
import { createHash } from "node:crypto";
import { readFileSync } from "node:fs";
import { expect, test } from "vitest";
import { decodeLink } from "../link/link.ts";
import { DICTIONARY_1 } from "../link/dictionary-1.ts";
import { readSavedReport, toDocument } from "./saved.ts";

const fixture = (name) => readFileSync(new URL(`fixtures/${name}`, import.meta.url), "utf8");

test.each(["version-1-install", "version-1-upgrade"])(
  "%s opens with all it held, as a link and as a file",
  async (name) => {
    const saved = fixture(`${name}.json`);
    expect(toDocument(await decodeLink(fixture(`${name}.link`)))).toMatchObject(JSON.parse(saved));
    expect(toDocument(readSavedReport(saved))).toMatchObject(JSON.parse(saved));
  },
);

test("the dictionary of version 1 has not changed", () => {
  expect(createHash("sha256").update(DICTIONARY_1).digest("hex")).toBe(
    "0bbbf2c6463f126f7026ff6a8f3880dfaa92cdd729309c7cf3b63cad4fb889a0",
  );
});
