import { styleText } from "node:util";

export type Style = Parameters<typeof styleText>[0];
export type Paint = (style: Style, text: string) => string;

/** Escape sequences and reordering marks in a chart's text must not reach a terminal. */
// oxlint-disable-next-line no-control-regex
const CONTROLS = /[\0-\x08\v-\x1f\x7f-\x9f\u2028-\u202e\u2066-\u2069]/g;

export function printable(text: string): string {
  return text
    .replaceAll("\r\n", "\n")
    .replace(CONTROLS, (char) => `\\u${char.charCodeAt(0).toString(16).padStart(4, "0")}`);
}

export function oneLine(text: string): string {
  return printable(text).replace(/\s+/g, " ").trim();
}

/** Colours for a terminal, or where FORCE_COLOR asks for them; never under NO_COLOR. */
export function painter(): Paint {
  const { NO_COLOR, FORCE_COLOR, TERM } = process.env;
  const wanted = FORCE_COLOR
    ? !["0", "false"].includes(FORCE_COLOR)
    : process.stdout.isTTY && TERM !== "dumb";
  return wanted && !NO_COLOR
    ? (style, text) => styleText(style, text, { validateStream: false })
    : (_, text) => text;
}

/** A remark beside the output, on standard error. */
export function tell(message: string): void {
  process.stderr.write(`stowage: ${oneLine(message)}\n`);
}

/** Prose is hard to read in longer lines. */
export function terminalWidth(): number {
  return Math.max(40, Math.min(process.stdout.columns || Infinity, 100));
}
