import { expect, test } from "vitest";
import { toSarif } from "./sarif.ts";
import { sampleFinding, sampleReport } from "../report/testing/sample-report.ts";

const runOf = (findings, options) => JSON.parse(toSarif(sampleReport({ findings }), options)).runs[0];
const placeOf = (result) => result.locations[0].physicalLocation;

test("each finding is a result of its rule, at its line in the repository", () => {
  const rules = [{ name: "crd-too-late", summary: "The CRD comes too late." }];
  const findings = [sampleFinding({ id: "a", rule: "crd-deleted", severity: "note" }), sampleFinding()];
  const { tool, results } = runOf(findings, { chartFolder: "./my charts/shop/", rules });
  expect(results.map(({ level }) => level)).toEqual(["note", "error"]);
  expect(tool.driver.rules[results[1].ruleIndex]).toEqual({
    id: "crd-too-late",
    shortDescription: { text: "The CRD comes too late." },
  });
  expect(placeOf(results[1])).toEqual({
    artifactLocation: { uri: "my%20charts/shop/templates/widget.yaml" },
    region: { startLine: 2 },
  });
});

test("a finding with no line is placed in Chart.yaml, since code hosts hide it otherwise", () => {
  expect(placeOf(runOf([sampleFinding({ source: undefined })]).results[0]).artifactLocation.uri).toBe(
    "Chart.yaml",
  );
});

test("an accepted finding is suppressed, with its note", () => {
  const review = { [sampleFinding().id]: { decision: "accept", note: "Known" } };
  expect(runOf([sampleFinding()], { review }).results[0].suppressions).toEqual([
    { kind: "external", status: "accepted", justification: "Known" },
  ]);
});

test("chart text cannot become a link", () => {
  expect(runOf([sampleFinding({ message: "[a](b)" })]).results[0].message.text).toMatch(/^\[a\] \(b\)/);
});
