// JUnit XML, as GitLab, Jenkins and others read it: a suite for each chart, and a case for each of its checks.
import { groupBy } from "../collections/group-by.ts";
import {
  acceptedFindings,
  type CheckResult,
  checkTitle,
  openFindings,
  resultHeadline,
  type Run,
} from "../report/checks.ts";
import type { Finding } from "../report/types.ts";
import { uncheckedLines } from "../report/unchecked.ts";
import { placeOf, shortList } from "../report/wording.ts";
import { type Markup, markup } from "../text/markup.ts";
import { printable } from "../text/printable.ts";

export function toJunit({ results, unmatched }: Run): string {
  const suites = [...groupBy(results, ({ check }) => check.path)];
  if (unmatched.length > 0) {
    suites.push([
      "accepted findings",
      unmatched.map((error) => ({ check: { path: error.replace(/: .*/s, "") }, status: "skipped", error })),
    ]);
  }
  const all = suites.flatMap(([, cases]) => cases);
  return markup`<?xml version="1.0" encoding="UTF-8"?>
<testsuites name="Stowage" ${totals(all)}>
${suites.map(suite)}</testsuites>
`.text;
}

function totals(results: CheckResult[]): Markup {
  const count = (status: CheckResult["status"]): number =>
    results.filter((result) => result.status === status).length;
  return markup`tests="${results.length}" failures="${count("failed")}" errors="${count("unreadable")}" skipped="${count("skipped")}"`;
}

function suite([path, results]: [string, CheckResult[]]): Markup {
  return markup`  <testsuite name="${printable(path)}" ${totals(results)}>\n${results.map(testCase)}  </testsuite>\n`;
}

function testCase(result: CheckResult): Markup {
  const headline = printable(resultHeadline(result));
  const body = printable(bodyOf(result));
  const content = {
    passed: markup`<system-out>${body}</system-out>`,
    failed: markup`<failure message="${headline}">${body}</failure>`,
    unreadable: markup`<error message="${headline}">${body}</error>`,
    skipped: markup`<skipped message="${headline}"/>`,
  }[result.status];
  const { check } = result;
  return markup`    <testcase classname="${printable(check.path)}" name="${printable(checkTitle(check))}">${content}</testcase>\n`;
}

function bodyOf(result: CheckResult): string {
  if (!("report" in result)) return resultHeadline(result);
  const { report, review } = result;
  return [
    report.outcome.headline,
    ...uncheckedLines(report),
    ...openFindings(report, review).map(findingText),
    ...acceptedFindings(report, review).map(({ rule, reason }) => `accepted ${rule}: ${reason}`),
  ].join("\n\n");
}

function findingText({ severity, rule, source, message, when, details = [], advice }: Finding): string {
  return [
    `${severity} ${rule}${source ? ` at ${placeOf(source)}` : ""}`,
    message,
    ...(when ? [`Only with --set ${when.join(",")}.`] : []),
    ...shortList(details),
    advice,
  ].join("\n");
}
