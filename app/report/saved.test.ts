import fc from "fast-check";
import { expect, test } from "vitest";
import { InputError } from "../errors/input.ts";
import { toHtml } from "../exports/html.ts";
import { toMarkdown } from "../exports/markdown.ts";
import { toSarif } from "../exports/sarif.ts";
import { readSavedReport, toSavedReport } from "./saved.ts";
import { sampleReport, sampleShared } from "./testing/sample-report.ts";

const saved = () => JSON.parse(toSavedReport(sampleShared()));

test("a saved report opens as it was", () => {
  expect(readSavedReport(toSavedReport(sampleShared()))).toEqual(sampleShared());
});

test("what the command prints opens, and is known not to be redacted", () => {
  expect(readSavedReport(JSON.stringify(sampleReport()))).toEqual({
    report: sampleReport(),
    review: {},
    omitted: [],
  });
});

test("fields, rules and views from a later version do not stop a report from opening", () => {
  const later = { ...saved(), deployer: "argo", view: "timeline" };
  Object.assign(later.findings[0], { rule: "sync-wave", confidence: 1 });
  const { report, view } = readSavedReport(JSON.stringify(later));
  expect([report.findings[0].rule, view]).toEqual(["sync-wave", "timeline"]);
  expect(report).not.toHaveProperty("deployer");
});

test.each([
  ["", /cut short, or is not JSON/],
  ["[]", /is not a Stowage report\.$/],
  ['{"kind": "List"}', /is not a Stowage report\.$/],
  ['{"formatVersion": 2}', /from a newer Stowage \(format 2/],
  ['{"formatVersion": 1}', /chart is missing or not valid/],
])("%j is refused by its cause", (text, message) => {
  expect(() => readSavedReport(text)).toThrow(message);
});

test.each([
  ["findings.0.severity is missing or not valid", (r) => (r.findings[0].severity = "dire")],
  ["objects.0.step is missing or not valid", (r) => (r.objects[0].step = -1)],
  ["an object names a step that is not there", (r) => (r.objects[0].step = 99)],
  ["an object names a chart that is not there", (r) => (r.objects[0].chart = "other")],
  ["a need names an object that is not there", (r) => (r.needs[0].to = "Pod/none")],
  ["a finding names an object that is not there", (r) => r.findings[0].objectIds.push("Pod/none")],
  ["a CRD names an object that is not there", (r) => r.ledger[0].usedBy.push("Pod/none")],
  ["two objects have the same id", (r) => r.objects.push(r.objects[0])],
  ["two fixes have the same id", (r) => r.findings[0].fixes.push(r.findings[0].fixes[0])],
  ["a subchart does not come after its parent", (r) => (r.charts[0].parent = "shop/operator")],
])("a report is refused where %s", (message, damage) => {
  const report = saved();
  damage(report);
  expect(() => readSavedReport(JSON.stringify(report))).toThrow(message);
});

function places(value) {
  if (typeof value !== "object" || value === null) return [];
  return Object.keys(value).flatMap((key) => [[value, key], ...places(value[key])]);
}

test("with any field changed, a report is refused in one line or can be exported", () => {
  const replacement = fc.oneof(
    fc.jsonValue({ maxDepth: 1 }),
    fc.constantFrom("", "__proto__", 0, 1e9, [], undefined),
  );
  const property = fc.property(fc.nat(places(saved()).length - 1), replacement, (index, value) => {
    const report = saved();
    const [holder, key] = places(report)[index];
    holder[key] = value;
    try {
      const shared = readSavedReport(JSON.stringify(report));
      return [toHtml(shared), toMarkdown(shared.report, shared.review), toSarif(shared.report)].every(
        Boolean,
      );
    } catch (error) {
      return error instanceof InputError && !error.message.includes("\n");
    }
  });
  expect(() => fc.assert(property, { seed: 1, numRuns: 600 })).not.toThrow();
});

test("the part of a stack that was open is still open", () => {
  const part = { name: "shop", chart: 1 };
  expect(readSavedReport(toSavedReport({ ...sampleShared(), part })).part).toEqual(part);
});
