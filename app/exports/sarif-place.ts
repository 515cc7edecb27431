// A code host shows a result only at a file that the repository has.
import type { Finding } from "../report/types.ts";

export interface SarifPlace {
  file: string;
  line: number;
  column: number;
  /** The column after the last character. */
  endColumn: number;
  /** Where this is not the finding's own place, why not: "inside an archive". */
  standsIn?: string;
}

export const IN_ARCHIVE = "inside an archive";

/** To the end of the line's `text`, from `column` or else from its first word. */
export function placeOnLine(file: string, line: number, text = "", column = 0): SarifPlace {
  const end = text.trimEnd().length;
  const start = column > 0 && column <= end ? column : Math.max(0, text.search(/\S/)) + 1;
  return { file, line: Math.max(1, line), column: start, endColumn: Math.max(end, start) + 1 };
}

/** The finding's own line, as its excerpt has it. */
export function quotedLine({ source, excerpt }: Finding): string | undefined {
  return source && excerpt?.lines[source.line - excerpt.firstLine];
}

/** From the report alone. */
export function placeInChart(finding: Finding): SarifPlace {
  const { source } = finding;
  if (!source) return placeOnLine("Chart.yaml", 1);
  if (source.file.includes(".tgz/")) return { ...placeOnLine("Chart.yaml", 1), standsIn: IN_ARCHIVE };
  return placeOnLine(source.file, source.line, quotedLine(finding), source.column);
}
