import { expect, test } from "vitest";
import { sampleFinding, sampleReport } from "../report/testing/sample-report.ts";
import { toSarif } from "./sarif.ts";

const runOf = (findings, options) => JSON.parse(toSarif(sampleReport({ findings }), options)).runs[0];
const placeOf = (result) => result.locations[0].physicalLocation;
const resultFor = (change) => runOf([sampleFinding(change)]).results[0];

test("each finding is a result of its rule, which has all the texts that GitHub asks for", () => {
  const rules = [{ name: "crd-too-late", summary: "It is late.", explanation: "Move it." }];
  const findings = [sampleFinding({ id: "a", rule: "crd-deleted", severity: "note" }), sampleFinding()];
  const { tool, results } = runOf(findings, { rules });
  expect(results.map(({ level }) => level)).toEqual(["note", "error"]);
  expect(tool.driver.rules[results[1].ruleIndex]).toEqual({
    id: "crd-too-late",
    shortDescription: { text: "It is late." },
    fullDescription: { text: "It is late. Move it." },
    help: { text: "It is late. Move it." },
  });
});

test("a region spans the line's text", () => {
  const source = { file: "templates/my widget.yaml", line: 2 };
  expect(placeOf(resultFor({ source, excerpt: { firstLine: 1, lines: ["a:", "  b: 1"] } }))).toEqual({
    artifactLocation: { uri: "templates/my%20widget.yaml" },
    region: { startLine: 2, startColumn: 3, endLine: 2, endColumn: 7 },
  });
});

test.each([undefined, { file: "charts/db-1.0.0.tgz/templates/a.yaml", line: 9 }])(
  "a finding with no file of its own is placed in Chart.yaml, since code hosts hide it otherwise",
  (source) => {
    expect(placeOf(resultFor({ source }))).toMatchObject({
      artifactLocation: { uri: "Chart.yaml" },
      region: { startLine: 1 },
    });
  },
);

test("a fingerprint follows the objects, and not the line", () => {
  const hashOf = (change) => resultFor(change).partialFingerprints.primaryLocationLineHash;
  expect(hashOf({ source: { file: "templates/widget.yaml", line: 40 } })).toBe(hashOf({}));
  expect(hashOf({ objects: ["Widget/other"] })).not.toBe(hashOf({}));
});

test("an accepted finding is no result, as GitHub would raise a suppressed one", () => {
  const { id } = sampleFinding();
  const run = runOf([sampleFinding()], { review: { [id]: { decision: "accept", note: "Known" } } });
  expect(run.results).toEqual([]);
  expect(run.properties.accepted).toEqual([{ id, reason: "Known" }]);
});

test("chart text cannot become a link or a placeholder", () => {
  expect(resultFor({ message: "[a](b) {0}" }).message.text).toMatch(/^\[a\] \(b\) \{\{0\}\}\n/);
});
