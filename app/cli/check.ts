import { statSync } from "node:fs";
import path from "node:path";
import { oneOf } from "../flags/table.ts";
import { InputError } from "../errors/input.ts";
import { printableJson } from "../text/printable.ts";
import type { Report, Severity } from "../report/types.ts";
import { MANUAL } from "../rules/manual.ts";
import type { Arguments } from "./arguments.ts";
import { predict, redacted, type Prediction } from "./prediction.ts";
import { painter, terminalWidth } from "./terminal.ts";

const FORMATS = ["text", "json", "markdown", "sarif"] as const;

export async function run(args: Arguments): Promise<number> {
  const format = oneOf("format", args.last("format") ?? "text", FORMATS);
  const failOn = oneOf("fail-on", args.last("fail-on") ?? "error", ["error", "warning"]);
  const ignored = ignoredRules(args);
  const { report: whole, diagnosis, root } = await predict(args);
  const report = { ...whole, findings: whole.findings.filter(({ rule }) => !ignored.includes(rule)) };
  process.stdout.write(
    await formatted(format, { report, diagnosis }, root ? wayTo(root) : chartFolder(args)),
  );
  if (failOn === "warning" && report.outcome.partial) return 1;
  return hasFinding(report, "error") || hasFinding(report, failOn) || failsUnexplained(whole) ? 1 : 0;
}

function ignoredRules(args: Arguments): string[] {
  const rules = args.all("ignore").flatMap((names) => names.split(","));
  const known: string[] = MANUAL.map(({ name }) => name);
  const unknown = rules.find((rule) => !known.includes(rule));
  if (unknown !== undefined)
    throw new InputError(`--ignore: no rule is called "${unknown}"; there are ${known.join(", ")}`);
  return rules;
}

function hasFinding({ findings }: Report, severity: Severity): boolean {
  return findings.some((finding) => finding.severity === severity);
}

function failsUnexplained(report: Report): boolean {
  return !report.outcome.succeeds && !hasFinding(report, "error");
}

/** The way from here to the chart's files, if they are files on disk. */
function chartFolder({ operands: [chart = ""] }: Arguments): string | undefined {
  const isChartFolder =
    chart !== "-" &&
    statSync(chart).isDirectory() &&
    statSync(path.join(chart, "Chart.yaml"), { throwIfNoEntry: false });
  return isChartFolder ? wayTo(chart) : undefined;
}

function wayTo(folder: string): string | undefined {
  const relative = path.relative(".", folder);
  return (
    (relative.startsWith("..") ? path.join(folder, ".") : relative).replaceAll(path.sep, "/") || undefined
  );
}

async function formatted(
  format: (typeof FORMATS)[number],
  prediction: Prediction,
  chartFolder: string | undefined,
): Promise<string> {
  if (format === "json") return `${printableJson(JSON.stringify(prediction.report, null, 2))}\n`;
  if (format === "text") {
    const { textReport } = await import("./text-report.ts");
    return textReport(prediction.report, { paint: painter(), width: terminalWidth(), chartFolder });
  }
  const { report } = await redacted(prediction);
  const text =
    format === "markdown"
      ? (await import("../exports/markdown.ts")).toMarkdown(report)
      : printableJson((await import("../exports/sarif.ts")).toSarif(report, { chartFolder, rules: MANUAL }));
  return `${text.trimEnd()}\n`;
}
