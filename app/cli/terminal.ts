import { styleText } from "node:util";
import { InputError } from "../errors/input.ts";
import { oneLine } from "../text/printable.ts";

export type Style = Parameters<typeof styleText>[0];
export type Paint = (style: Style, text: string) => string;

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

/** Any error but bad input is a fault of Stowage's, whose stack STOWAGE_DEBUG shows. */
export function explain(error: unknown): string {
  if (process.env.STOWAGE_DEBUG) console.error(error);
  return error instanceof InputError ? error.message : `internal error, please report it: ${error}`;
}
