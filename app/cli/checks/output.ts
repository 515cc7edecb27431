// A run in each format. What is seldom asked for is loaded then.
import { acceptedFindings, type CheckResult, openFindings, type Run } from "../../report/checks.ts";
import { printableJson } from "../../text/printable.ts";
import { type Paint, terminalWidth } from "../terminal.ts";
import type { Format } from "./options.ts";
import type { Performed } from "./perform.ts";
import type { Plan } from "./plan.ts";

export interface Finished extends Pick<Plan, "isSingle" | "scope"> {
  performed: Performed[];
  unmatched: string[];
  category?: string;
}

export async function formatted(format: Format, finished: Finished, paint: Paint): Promise<string> {
  const { performed, unmatched, isSingle } = finished;
  if (format === "json") return `${printableJson(JSON.stringify(asJson(finished), null, 2))}\n`;
  if (format === "text") return asText(finished, paint);
  const run: Run = { results: performed.flatMap(({ posted }) => posted ?? []), unmatched };
  if (format === "junit") return (await import("../../exports/junit.ts")).toJunit(run);
  if (format === "sarif") return asSarif(run, finished);
  const [only] = run.results;
  if (isSingle && only && "report" in only)
    return (await import("../../exports/markdown.ts")).toMarkdown(only.report, only.review);
  return (await import("../../exports/markdown-run.ts")).runToMarkdown(run);
}

function reportOf(result: CheckResult): object {
  if (!("report" in result)) return { error: result.error };
  const { report, review } = result;
  const accepted = acceptedFindings(report, review);
  return accepted.length > 0 ? { ...report, findings: openFindings(report, review), accepted } : report;
}

function asJson({ performed, unmatched, isSingle }: Finished): object {
  const results = performed.map(({ result }) => result);
  const stale = unmatched.length > 0 && { unmatched };
  if (isSingle && results[0]) return { ...reportOf(results[0]), ...stale };
  const reports = results.map((result) => ({
    check: result.check,
    status: result.status,
    ...reportOf(result),
  }));
  return { reports, ...stale };
}

async function asText({ performed, unmatched, isSingle }: Finished, paint: Paint): Promise<string> {
  const options = { paint, width: terminalWidth() };
  const [only] = performed;
  if (isSingle && only && "report" in only.result) {
    const { textReport } = await import("../text-report.ts");
    const { report, review } = only.result;
    const open = { ...report, findings: openFindings(report, review) };
    return textReport(open, { ...options, chartFolder: only.folder }, acceptedFindings(report, review));
  }
  const { textRun } = await import("./text-run.ts");
  const folders = performed.flatMap(({ result, folder }) =>
    folder ? [[result.check.path, folder] as const] : [],
  );
  return textRun({ results: performed.map(({ result }) => result), unmatched }, options, new Map(folders));
}

async function asSarif({ unmatched }: Run, { performed, scope, category }: Finished): Promise<string> {
  const [{ runToSarif }, { placeInChart }, { inRepository }, { MANUAL }] = await Promise.all([
    import("../../exports/sarif.ts"),
    import("../../exports/sarif-place.ts"),
    import("./places.ts"),
    import("../../rules/manual.ts"),
  ]);
  // Fingerprints and the category must not depend on where the command runs, or on how a path was typed.
  const results = performed.flatMap(({ posted }) =>
    posted ? [{ ...posted, check: { ...posted.check, path: inRepository(posted.check.path) } }] : [],
  );
  const sarif = runToSarif(
    { results, unmatched },
    {
      rules: MANUAL,
      category: category ?? sharedFolder(scope.map(inRepository)),
      locate: (finding, result) =>
        performed[results.indexOf(result)]?.places?.[result.report.findings.indexOf(finding)] ??
        placeInChart(finding),
    },
  );
  return printableJson(sarif);
}

function sharedFolder([first = "", ...others]: string[]): string {
  const steps = first.split("/");
  const parting = steps.findIndex((step, index) => others.some((path) => path.split("/")[index] !== step));
  return steps.slice(0, parting < 0 ? undefined : parting).join("/");
}
