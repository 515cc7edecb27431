// SARIF 2.1.0, as GitHub's code scanning takes it.
import { sha256 } from "@noble/hashes/sha2.js";
import { bytesToHex } from "@noble/hashes/utils.js";
import type { JsonObject } from "../json/value.ts";
import {
  acceptedFindings,
  type CheckResult,
  checkTitle,
  distinctFindings,
  onlyIn,
  type Predicted,
  type Recurring,
  resultHeadline,
  type Run,
} from "../report/checks.ts";
import type { Finding, Report, Review } from "../report/types.ts";
import { chartTitle, placeOf, shortList } from "../report/wording.ts";
import { toBytes } from "../text/encoding.ts";
import { placeInChart, type SarifPlace } from "./sarif-place.ts";

const SCHEMA = "https://docs.oasis-open.org/sarif/sarif/v2.1.0/errata01/os/schemas/sarif-schema-2.1.0.json";

interface RuleText {
  name: string;
  summary: string;
  explanation: string;
}

interface SarifOptions {
  rules?: readonly RuleText[];
  /** An upload replaces the earlier ones of its category, and no others. */
  category: string;
  locate(finding: Finding, result: Predicted): SarifPlace;
}

/** One report, with paths from the chart's own folder. */
export function toSarif(
  report: Report,
  { review = {}, rules }: { review?: Review; rules?: readonly RuleText[] } = {},
): string {
  const path = report.chart.name;
  const status = report.outcome.succeeds ? "passed" : "failed";
  return runToSarif(
    { results: [{ check: { path }, status, report, review }], unmatched: [] },
    { rules, category: path, locate: placeInChart },
  );
}

/** All checks go into one SARIF run: GitHub takes few runs in a file, and only one of each category. */
export function runToSarif({ results, unmatched }: Run, options: SarifOptions): string {
  // GitHub ignores `suppressions`, so an accepted finding is no result.
  const found = distinctFindings(results);
  const ruleIds = [...new Set(found.map(({ finding }) => finding.rule))];
  const notifications = [
    ...results
      .filter((result) => !("report" in result) || isUnexplained(result))
      .map((result) => ({
        level: result.status === "skipped" ? "warning" : "error",
        message: message(`${checkTitle(result.check)}: ${resultHeadline(result)}`),
      })),
    ...unmatched.map((text) => ({ level: "warning", message: message(text) })),
  ];
  const checks = results.map(propertiesOf);
  const run = {
    tool: { driver: { name: "Stowage", rules: ruleIds.map((id) => describeRule(id, options.rules)) } },
    automationDetails: { id: `stowage/${options.category}/`.replace(/\/\.?\//g, "/") },
    invocations: [
      {
        executionSuccessful: results.every(({ status }) => status !== "unreadable"),
        toolExecutionNotifications: notifications,
      },
    ],
    columnKind: "utf16CodeUnits",
    results: found.map((recurring) => ({
      ruleId: recurring.finding.rule,
      ruleIndex: ruleIds.indexOf(recurring.finding.rule),
      ...describeFinding(recurring, onlyIn(recurring, results), options),
    })),
    properties: checks.length === 1 ? checks[0] : { checks },
  };
  return `${JSON.stringify({ $schema: SCHEMA, version: "2.1.0", runs: [run] }, null, 2)}\n`;
}

function isUnexplained({ report: { outcome, findings } }: Predicted): boolean {
  return !outcome.succeeds && findings.every(({ severity }) => severity !== "error");
}

function describeRule(id: string, rules: readonly RuleText[] = []): JsonObject {
  const { summary = id, explanation = "" } = rules.find(({ name }) => name === id) ?? {};
  const whole = `${summary} ${explanation}`.trim();
  // GitHub shows `help`, and takes 1,024 characters in each of the others.
  return {
    id,
    shortDescription: message(summary),
    fullDescription: message(whole.length > 1000 ? summary : whole),
    help: message(whole),
  };
}

function describeFinding(
  { finding, results: [result] }: Recurring,
  only: string[],
  options: SarifOptions,
): JsonObject {
  const { file, line, column, endColumn, standsIn } = options.locate(finding, result);
  const { id, source, when, why, details = [], advice } = finding;
  const objects = [...new Set(finding.objects)];
  const lines = [
    finding.message,
    ...(standsIn && source ? [`It is at ${placeOf(source)}, ${standsIn}.`] : []),
    ...(only.length > 0 ? [`Found with: ${shortList(only, 5).join("; ")}.`] : []),
    ...(when ? [`Only with --set ${when.join(",")}.`] : []),
    why,
    ...shortList(details),
    advice,
  ];
  // Without a line, so that an alert outlives edits above it.
  const identity = JSON.stringify([
    result.check.path,
    result.report.chart.name,
    id,
    finding.severity,
    objects.toSorted(),
  ]);
  return {
    level: finding.severity,
    message: message(lines.join("\n")),
    locations: [
      {
        physicalLocation: {
          artifactLocation: { uri: toUri(file) },
          region: { startLine: line, startColumn: column, endLine: line, endColumn },
        },
        logicalLocations: objects.map((name) => ({ name, kind: "resource" })),
      },
    ],
    partialFingerprints: {
      primaryLocationLineHash: `${bytesToHex(sha256(toBytes(identity))).slice(0, 16)}:1`,
      "stowageFinding/v1": id,
    },
  };
}

function propertiesOf(result: CheckResult): object {
  if (!("report" in result)) return { check: result.check, status: result.status };
  const { check, status, report, review } = result;
  return {
    check,
    status,
    chart: chartTitle(report.chart),
    sha256: report.chart.sha256,
    verdict: report.outcome.verdict,
    scenario: report.scenario,
    accepted: acceptedFindings(report, review).map(({ id, reason }) => ({ id, reason })),
    withFixes: report.withFixes && {
      fixes: report.withFixes.fixes.map(({ title }) => title),
      verdict: report.withFixes.outcome.verdict,
    },
  };
}

/** SARIF reads `{0}` as a placeholder, and `[text](target)` as a link. */
function message(text: string): { text: string } {
  return { text: text.replace(/[{}]/g, "$&$&").replaceAll("](", "] (") };
}

function toUri(path: string): string {
  const segments = path.split("/").filter((segment) => segment !== "" && segment !== ".");
  return segments.map((segment) => encodeURIComponent(segment.replace(/\p{Cs}/gu, "?"))).join("/");
}
