import { Validator } from "@cfworker/json-schema";
import { toJsonSchema } from "@valibot/to-json-schema";
import { expect, test } from "vitest";
import { sampleFinding, sampleReport } from "../report/testing/sample-report.ts";
import { repositoryOf } from "../repository/repository.ts";
import { toBytes } from "../text/encoding.ts";
import { accept, matches } from "./accepted.ts";
import { toConfig } from "./export.ts";
import { readConfig } from "./read.ts";
import { CONFIG_DOCUMENT } from "./schema.ts";

function configOf(text, chart = "charts/shop") {
  const files = { ".stowage.yaml": text, "a.yaml": "", "b.yaml": "", "charts/operator/Chart.yaml": "" };
  const bytes = Object.entries(files).map(([name, content]) => [name, toBytes(content)]);
  return readConfig(repositoryOf(new Map(bytes)), ".stowage.yaml")(chart);
}

test("the published JSON Schema is current (npx vitest run app/config -u rewrites it), and refuses a misspelt key", async () => {
  const schema = { title: ".stowage.yaml", ...toJsonSchema(CONFIG_DOCUMENT, { ignoreActions: ["check"] }) };
  await expect(`${JSON.stringify(schema, null, 2)}\n`).toMatchFileSnapshot("../../public/config.schema.json");
  const validator = new Validator(schema, "7");
  expect(validator.validate({ kubeVersions: ["1.30"], prerequisites: [{ path: "crds" }] }).valid).toBe(true);
  expect(validator.validate({ kubeVersion: ["1.30"] }).valid).toBe(false);
});

test.each([
  ["cluster: []\nacepted: []", 'line 2: unknown key "acepted"; the keys here are deployers, kubeVersions,'],
  [
    "accepted:\n- chart: a\n  rule: crd-deleted\n  reasn: b",
    'line 4: unknown key "reasn"; the keys here are chart,',
  ],
  ["accepted:\n- chart: a\n  rule: crd-deleted", 'line 2: the entry needs the key "reason"'],
  ["accepted:\n- { chart: a, rule: crd-deleted, reason: ' ' }", "line 2: reason must not be empty"],
  ["accepted:\n- { chart: a, rule: late, reason: b }", /rule is the name of a rule, .*not "late"/],
  ["kubeVersions: [1.30]", 'each entry of kubeVersions must be a version in quotes, such as "1.30"'],
  ["prerequisites: [crds]", "each entry of prerequisites must be a map, whose keys are path, set"],
  ["cluster: a.yaml", "cluster must be a list"],
  ["cluster:\n- a.yaml\n- c.yaml", "line 3: there is no file or folder c.yaml"],
  ["cluster: [../a.yaml]", "leads outside the repository"],
  ["{}\n---\n{}", "one YAML document"],
])("%j is refused: %s", (text, message) => {
  expect(() => configOf(text)).toThrow(message);
});

test("a file with a byte order mark and CRLF, or with nothing in it, is read", () => {
  expect(configOf('\uFEFFkubeVersions:\r\n- "1.30"\r\n').kubeVersions).toEqual(["1.30"]);
  expect(configOf("# nothing yet\n").accepted).toEqual([]);
});

test("an override replaces versions and adds files, for its own charts only", () => {
  const text = `kubeVersions: ["1.30"]
cluster: [a.yaml]
overrides: [{ paths: [charts/sh*], kubeVersions: ["1.34"], cluster: [b.yaml] }]`;
  expect(configOf(text)).toMatchObject({ kubeVersions: ["1.34"], cluster: ["a.yaml", "b.yaml"] });
  expect(configOf(text, "charts/blog")).toMatchObject({ kubeVersions: ["1.30"], cluster: ["a.yaml"] });
});

test("a chart is not its own prerequisite", () => {
  const text = "prerequisites: [{ path: charts/operator/ }]";
  expect(configOf(text).prerequisites).toEqual([{ path: "charts/operator" }]);
  expect(configOf(text, "charts/operator").prerequisites).toEqual([]);
});

test.each([
  ["a*c", "abc", true],
  ["a*b*b", "ab", false],
  ["ab*bc", "abc", false],
  ["a[0]", "a[0]", true],
  ["a", "ab", false],
  ["*", "", true],
])("the pattern %s on %j is %s", (pattern, text, expected) => {
  expect(matches(pattern, text)).toBe(expected);
});

function exported(change) {
  const finding = sampleFinding(change);
  const other = sampleFinding({ id: "crd-too-late:other" });
  const review = {
    [finding.id]: { decision: "accept", note: "no: #1\nyes" },
    [other.id]: { decision: "fix" },
  };
  return configOf(toConfig(sampleReport({ findings: [finding, other] }), review)).accepted;
}

const reviewWith = (entries, change) =>
  accept(sampleReport({ findings: [sampleFinding(change)] }), entries).review;

test("a meeting's accept, and no other decision, comes back with its note", () => {
  expect(exported({})).toHaveLength(1);
  expect(Object.values(reviewWith(exported({}), {}))).toEqual([{ decision: "accept", note: "no: #1\nyes" }]);
});

test("an accepted finding is raised again once it spreads or grows worse", () => {
  const known = { severity: "warning", objects: ["Widget/a"] };
  const entries = exported(known);
  expect(reviewWith(entries, known)).not.toEqual({});
  expect(reviewWith(entries, { ...known, objects: ["Widget/a", "Widget/b"] })).toEqual({});
  expect(reviewWith(entries, { ...known, severity: "error" })).toEqual({});
});

test("a name that redaction hid still matches", () => {
  expect(
    reviewWith(exported({ objects: ["Widget/[hidden-1]-a"] }), { objects: ["Widget/acme-a"] }),
  ).not.toEqual({});
});
