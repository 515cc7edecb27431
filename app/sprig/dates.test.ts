import { expect, test } from "vitest";
import { evaluate } from "./testing/evaluate.ts";

test.each([
  ["the clock is the one given", 'now | date "2006-01-02 15:04"', "2024-01-02 03:04"],
  ["a zone has its summer name", 'dateInZone "15:04 MST" 1720000000 "Europe/Berlin"', "11:46 CEST"],
  ["an unknown zone is UTC", 'dateInZone "MST" 0 "PST"', "UTC"],
  [
    "toDate keeps the offset and fraction",
    'toDate "2006-01-02T15:04:05Z07:00" "2024-01-02T03:04:05.120-08:30"',
    "2024-01-02 03:04:05.12 -0830 -0830",
  ],
  ["toDate gives the zero time for a bad date", '(toDate "2006-01-02" "2023-02-29").IsZero', "true"],
  ["AddDate carries over", '(toDate "2006-01-02" "2024-01-31").AddDate 0 1 0 | htmlDate', "2024-03-02"],
  ["ago rounds to seconds", 'now | dateModify "-90m0.4s" | ago', "1h30m0s"],
  ["an hour is not more than an hour", 'durationRound "1h"', "60m"],
])("%s", async (_, pipeline, printed) => {
  expect(await evaluate(pipeline)).toBe(printed);
});

test.each([['mustToDate "2006-01" "2024-13"', "month out of range"]])(
  "%s fails",
  async (pipeline, message) => {
    await expect(evaluate(pipeline)).rejects.toThrow(message);
  },
);
