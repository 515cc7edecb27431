import { expect, test } from "vitest";
import { toHtml } from "../exports/html.ts";
import { toMarkdown } from "../exports/markdown.ts";
import { readSavedReport, toSavedReport } from "./saved.ts";
import { sampleReport } from "./testing/sample-report.ts";

const finding = (message, when) => ({ id: message, rule: "invalid-crd", severity: "error", message, when });
const review = {
  a: { decision: "fix", finding: finding("Was mended"), fate: "fixed" },
  b: { note: "Ask Ops", finding: finding("Was swept", ["x=true"]) },
  "hook-order:Job/private": { decision: "later" },
  c: { finding: finding("Taken back") },
};
const shared = readSavedReport(toSavedReport({ report: sampleReport(), review, omitted: [] }));

test.each([
  ["Markdown", toMarkdown(shared.report, shared.review).replaceAll("\\", "")],
  ["HTML", toHtml(shared)],
])("%s keeps the decisions on findings that are fixed or gone", (_, text) => {
  for (const part of ["Was mended", "Fixed", "Was swept", "Gone; found with x=true", "Ask Ops", "hook-order"])
    expect(text).toContain(part);
  expect(text).not.toMatch(/Taken back|private/);
});
