// A run of many checks for a terminal or a CI log: the findings, then the summary, as a log is read from its end.
import { groupBy } from "../../collections/group-by.ts";
import {
  type CheckResult,
  checkTitle,
  distinctFindings,
  onlyIn,
  resultCounts,
  resultHeadline,
  resultTone,
  type Run,
  runHeadline,
} from "../../report/checks.ts";
import { shortList } from "../../report/wording.ts";
import { oneLine } from "../../text/printable.ts";
import { findingLines, LOOKS, type TextOptions } from "../text-finding.ts";
import { beside, wrap, paragraphs } from "../text-layout.ts";

/** `folders` are each chart's, by its path. Notes are only counted. */
export function textRun(run: Run, options: TextOptions, folders: Map<string, string | undefined>): string {
  const { paint, width } = options;
  const found = distinctFindings(run.results).filter(({ finding }) => finding.severity !== "note");
  const details = [...groupBy(found, ({ results }) => results[0].check.path)].flatMap(([path, all]) => [
    [paint("bold", `── ${oneLine(path)} `.padEnd(width, "─"))],
    ...all.map((recurring) => {
      const only = onlyIn(recurring, run.results);
      const where = only.length > 0 ? wrap(shortList(only, 5).join("; "), width - 14) : [];
      return [
        ...findingLines(recurring.finding, { ...options, chartFolder: folders.get(path) }),
        ...beside(paint("dim", "  Found with  "), 14, where),
      ];
    }),
  ]);
  const blocks = [
    ...details,
    details.length > 0 ? [paint("bold", "── Summary ".padEnd(width, "─"))] : [],
    run.results.flatMap((result) => resultLines(result, options)),
    run.unmatched.flatMap((text) => beside(paint("yellow", "▲ "), 2, wrap(text, width - 2))),
    [paint("bold", runHeadline(run))],
  ];
  return paragraphs(blocks);
}

function resultLines(result: CheckResult, { paint, width }: TextOptions): string[] {
  const tone = resultTone(result);
  const { mark, colour } = LOOKS[tone];
  const counts = resultCounts(result);
  return [
    `${paint(colour, mark)} ${oneLine(checkTitle(result.check))}${counts && paint("dim", `  ${counts}`)}`,
    ...(tone === "ok" ? [] : beside("    ", 4, wrap(resultHeadline(result), width - 4))),
  ];
}
