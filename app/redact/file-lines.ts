// The parts of excerpts and diffs, whose lines have the origin of the file that they are from.
import type { ChartText } from "./chart-text.ts";
import { type Part, partsAround, partsOf, type Sources } from "./parts.ts";
import { secretLineParts } from "./secret-data.ts";
import { wordsOf } from "./tokens.ts";

/** A key, and a value after it that only switches something or opens a collection. */
const ENTRY =
  /(?<![^\s{,])"?([\w./-]+)"?:(?![^\s"{])(?:\s*(?:(?:true|false|null|\{\}|\[\]|""|[|>][+-]?)(?=\s*(?:$|[,}]|\s#))|\{))?/g;
const BETWEEN_ENTRIES = /^(\s*(?:- +|#+ +|[{}]*,?\s*))(.*?)([\s,}]{0,8})$/s;
/** What a diff has in place of a Secret's data. */
const MASK = /^\(hidden(?:, (?:old|new))?\)$/;

export class FileLines {
  constructor(
    private readonly chart: ChartText,
    private readonly sources: Sources,
  ) {}

  /** A line that the chart does not have was written by a fix, perhaps from rendered values. */
  partsOfLine(file: string, line: string): Part[] {
    if (this.chart.isData(file)) return this.dataParts(line);
    const trimmed = line.trim();
    if (this.chart.secretLines.has(trimmed))
      return [{ origin: "chart", text: line.slice(0, line.search(/\S|$/)) }, ...secretLineParts(trimmed)];
    return this.chart.lines.has(trimmed) ? [{ origin: "chart", text: line }] : partsOf(line, this.sources);
  }

  partsOfDiff(diff: string): Part[] {
    let file = "";
    let inHunk = false;
    return diff.split(/(?<=\n)/).flatMap((whole): Part[] => {
      const line = whole.replace(/\n$/, "");
      const end: Part = { origin: "prose", text: whole.slice(line.length) };
      if (line.startsWith("diff --git ")) [file, inHunk] = [/ "?b\/(.*?)"?$/.exec(line)?.[1] ?? "", false];
      if (/^@@ [-+\d, ]+ @@$/.test(line)) {
        inHunk = true;
        return [{ origin: "prose", text: whole }];
      }
      const [marker] = (!inHunk && /^(?:---|\+\+\+) /.exec(line)) || [];
      if (marker) return [{ origin: "prose", text: marker }, ...partsOf(whole.slice(4), this.sources)];
      if (!inHunk || !/^[-+ ]/.test(line)) return [...partsOf(line, this.sources), end];
      return [{ origin: "prose", text: line.charAt(0) }, ...this.partsOfLine(file, line.slice(1)), end];
    });
  }

  /** A rendered line is data, unless the chart has it word for word or it holds only a name that is shared anyway. */
  partsOfHunks(hunks: string): Part[] {
    return hunks.split(/(?<=\n)/).flatMap((whole): Part[] => {
      if (!/^[-+ ]/.test(whole)) return [{ origin: "prose", text: whole }];
      const line = whole.slice(1).replace(/\n$/, "");
      const isWritten = this.chart.lines.has(line.trim()) && !this.chart.secretLines.has(line.trim());
      const parts = (isWritten ? [{ origin: "chart" as const, text: line }] : this.dataParts(line)).map(
        (part): Part =>
          MASK.test(part.text) || this.sources.names.has(part.text.replace(/^"|"$/g, ""))
            ? { ...part, origin: "name" }
            : part,
      );
      return [
        { origin: "prose", text: whole.charAt(0) },
        ...parts,
        { origin: "prose", text: whole.slice(1 + line.length) },
      ];
    });
  }

  /** Of a values file, or any other that holds data, only the chart's keys and what they switch are public. */
  private dataParts(line: string): Part[] {
    // After a plain key, a line holds one value, whatever that looks like.
    const entries = [...line.matchAll(ENTRY)].filter(
      ({ 1: key = "", index }, order, [first]) =>
        (order === 0 ? /^[\s{,-]*$/.test(line.slice(0, index)) : first?.[0].endsWith("{")) &&
        wordsOf(key).every(this.sources.isKnown),
    );
    const starts = [0, ...entries.map(({ 0: entry, index }) => index + entry.length)];
    const spans = starts.flatMap((from, order) => {
      const [, before = "", data = ""] = BETWEEN_ENTRIES.exec(line.slice(from, entries[order]?.index)) ?? [];
      const start = from + before.length;
      return data ? [{ origin: "secret" as const, start, end: start + data.length }] : [];
    });
    return partsAround(line, spans);
  }
}
