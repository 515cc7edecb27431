import { Validator } from "@cfworker/json-schema";
import { toJsonSchema } from "@valibot/to-json-schema";
import { expect, test } from "vitest";
import { toSavedReport } from "./saved.ts";
import {
  chartUse,
  finding,
  fix,
  identity,
  ledgerEntry,
  location,
  object,
  REPORT_DOCUMENT,
} from "./schema.ts";
import { sampleShared } from "./testing/sample-report.ts";

const schema = {
  title: "Stowage report",
  description: "What stowage check --format json prints, the JSON export holds and a link carries.",
  ...toJsonSchema(REPORT_DOCUMENT, {
    definitions: { location, finding, fix, object, chartUse, ledgerEntry, identity },
  }),
};

test("the published JSON Schema is current (npx vitest run app/report/schema -u rewrites it)", async () => {
  await expect(`${JSON.stringify(schema, null, 2)}\n`).toMatchFileSnapshot("../../public/report.schema.json");
});

test("the published schema takes a saved report, also with more fields, and refuses a broken one", () => {
  const validator = new Validator(schema, "7");
  const saved = JSON.parse(toSavedReport(sampleShared()));
  expect(validator.validate({ ...saved, addedLater: 1 }).errors).toEqual([]);
  saved.findings[0].severity = "dire";
  expect(validator.validate(saved).valid).toBe(false);
});
