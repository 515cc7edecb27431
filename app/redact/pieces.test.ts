import { expect, test } from "vitest";
import { set, share } from "./testing/sharing.ts";

async function sharedMessage(pipe, value) {
  const files = {
    "values.yaml": "admin: {}\nhostname: a\nname: b",
    "templates/a.yaml": `{{ fail (printf "not allowed: %s" (.Values.login | ${pipe})) }}`,
  };
  const { shared } = await share(files, { values: [set(`login=${value}`)] });
  return shared.report.findings[0].message;
}

test.each([
  ["trunc 5", "admin123"],
  ["trunc -5", "2024Admin"],
  ["substr 2 7", "xxadminxx"],
  ['replace "1" " "', "admin1name"],
])("a piece cut by %s from %s is hidden, though the chart has that word", async (pipe, value) => {
  expect(await sharedMessage(pipe, value)).toMatch(/not allowed: \[hidden-\d\]$/);
});

test("a value that is a word of the chart's does not hide the words inside it", async () => {
  expect(await sharedMessage('and false | default "name"', "hostname")).toMatch(/not allowed: name$/);
});

test.each(["!#??", "a!b@c", "пароль!"])("%s is hidden whole in a URL", async (value) => {
  expect(await sharedMessage("urlquery", value)).toMatch(/not allowed: \[hidden-\d\]$/);
});
