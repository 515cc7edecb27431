// Text from a chart must stay text: no markup, no links, and no mention that notifies somebody.
import { oneLine, printable } from "../../text/printable.ts";

/** Words that GitHub and GitLab would turn into a link, a mention or an emoji, whatever is escaped in them. */
const ACTIVE_WORD = /@|:\/\/|www\.|#\d|:\w+:/i;

/** One line of prose. What the report itself puts in backticks stays code. */
export function prose(text: string): string {
  const parts = oneLine(text).match(/(?<![^ (])`[^`]+`(?![^ ),.;:])|[^ ]+| /g) ?? [];
  const escaped = parts.map((part) => {
    if (/^`[^`]+`$/.test(part)) return code(part.slice(1, -1));
    return ACTIVE_WORD.test(part) ? code(part) : part.replace(/[\\`*_[\]<>&~$|#]/g, "\\$&");
  });
  return escaped.join("").replace(/^(\d*)([-+=]|(?<=\d)[.)])(?!\w)/, "$1\\$2");
}

export function code(text: string): string {
  const line = oneLine(text);
  const ticks = "`".repeat(longestTicks(line) + 1);
  return ticks.length > 1 || !line ? `${ticks} ${line} ${ticks}` : `\`${line}\``;
}

export function codeBlock(text: string, language: string): string {
  const fence = "`".repeat(Math.max(3, longestTicks(text) + 1));
  return `${fence}${language}\n${printable(text.trimEnd())}\n${fence}`;
}

export function table(headings: string[], rows: string[][]): string {
  const line = (cells: string[]): string => `| ${cells.join(" | ")} |`;
  // A bar ends a cell even inside a code span, so it becomes a character that only looks like one.
  const cell = (text: string): string => prose(text.replaceAll("|", "∣"));
  return [headings.map(cell), headings.map(() => "---"), ...rows.map((row) => row.map(cell))]
    .map(line)
    .join("\n");
}

function longestTicks(text: string): number {
  return (text.match(/`+/g) ?? []).reduce((longest, run) => Math.max(longest, run.length), 0);
}
