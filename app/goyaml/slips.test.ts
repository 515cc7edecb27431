import { expect, test } from "vitest";
import { readYaml } from "./read.ts";

function faultOf(text) {
  try {
    return readYaml(text);
  } catch ({ line, reason }) {
    return `${line}: ${reason}`;
  }
}

test.each([
  ["the end", 'a: 1\nb: "open\nc: 3\nd: 4\n'],
  ["a later quote", 'a: 1\nb: "open\nc: 3\nd: "x"\ne: 5\n'],
  ["a later empty quote", 'a: 1\nb: "open\nc: 3\nd: ""\ne: 5\n'],
  ["the end, in a list", "a:\n  - 'open\n  - b\nc: 3\n"],
  ["the end, in brackets", "a: 1\nb: [x, 'open]\nc: 3\n"],
])("a quote that runs on to %s is blamed where it opens", (_, text) =>
  expect(faultOf(text)).toMatch(/^2: .*a quote is not closed/),
);

test.each([
  ["a comment", "# say: 'tis\na: 1\nb: c: d\n"],
  ["a block of text", "a: |\n  say: 'tis\nb: c: d\n"],
  ["a value of two lines", 'a: "one\n  two"\nb: c: d\n'],
])("a quote in %s is not blamed for another fault", (_, text) =>
  expect(faultOf(text)).toBe("3: mapping values are not allowed in this context"),
);

test.each(["crds:\n  create:true\n  keep: true\n", "crds:\n  keep: true\n  create:true\nb: 1\n"])(
  "the missing space of %j is named",
  (text) => expect(faultOf(text)).toContain("a space must follow the colon of create"),
);
