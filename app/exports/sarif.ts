import type { JsonObject } from "../json/value.ts";
import type { Finding, Report, Review } from "../report/types.ts";
import { chartTitle, shortList } from "../report/wording.ts";

const SCHEMA = "https://docs.oasis-open.org/sarif/sarif/v2.1.0/errata01/os/schemas/sarif-schema-2.1.0.json";

interface SarifOptions {
  review?: Review;
  /** The chart's folder from the repository's root, so that a code host finds the lines. */
  chartFolder?: string;
  /** Gives each rule its description. */
  rules?: readonly { name: string; summary: string }[];
}

/** SARIF 2.1.0, with a result for each finding. */
export function toSarif(report: Report, options: SarifOptions = {}): string {
  const ruleIds = [...new Set(report.findings.map(({ rule }) => rule))];
  const rules = ruleIds.map((id) => ({
    id,
    shortDescription: { text: options.rules?.find(({ name }) => name === id)?.summary ?? id },
  }));
  const run = {
    tool: { driver: { name: "Stowage", rules } },
    results: report.findings.map((finding) => result(finding, ruleIds.indexOf(finding.rule), options)),
    properties: {
      chart: chartTitle(report.chart),
      sha256: report.chart.sha256,
      verdict: report.outcome.verdict,
      scenario: report.scenario,
      withFixes: report.withFixes && {
        fixes: report.withFixes.fixes.map(({ title }) => title),
        verdict: report.withFixes.outcome.verdict,
      },
    },
  };
  return `${JSON.stringify({ $schema: SCHEMA, version: "2.1.0", runs: [run] }, null, 2)}\n`;
}

function result(finding: Finding, ruleIndex: number, { review, chartFolder = "" }: SarifOptions): JsonObject {
  // Code hosts show only results that have a place.
  const { file, line, column } = finding.source ?? { file: "Chart.yaml", line: 1 };
  const { decision, note } = review?.[finding.id] ?? {};
  return {
    ruleId: finding.rule,
    ruleIndex,
    level: finding.severity,
    message: { text: messageOf(finding) },
    locations: [
      {
        physicalLocation: {
          artifactLocation: { uri: toUri(`${chartFolder}/${file}`) },
          region: { startLine: Math.max(1, line), startColumn: column || undefined },
        },
        logicalLocations: [...new Set(finding.objects)].map((name) => ({ name, kind: "resource" })),
      },
    ],
    partialFingerprints: { "stowageFinding/v1": finding.id },
    suppressions:
      decision === "accept" ? [{ kind: "external", status: "accepted", justification: note }] : undefined,
  };
}

function messageOf({ message, when, why, details = [], advice }: Finding): string {
  const condition = when ? [`Only with --set ${when.join(",")}.`] : [];
  // SARIF reads [text](target) as a link.
  return [message, ...condition, why, ...shortList(details), advice].join("\n").replaceAll("](", "] (");
}

function toUri(path: string): string {
  const segments = path.split("/").filter((segment) => segment !== "" && segment !== ".");
  return segments.map((segment) => encodeURIComponent(segment.replace(/\p{Cs}/gu, "?"))).join("/");
}
