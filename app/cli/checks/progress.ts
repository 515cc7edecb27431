import { oneLine } from "../../text/printable.ts";

/** One line that is written over, on a terminal only. "" takes it away. */
export function showProgress(text: string): void {
  const { stderr } = process;
  if (!stderr.isTTY || process.env.TERM === "dumb") return;
  stderr.write(`\r\x1b[2K${oneLine(text).slice(0, (stderr.columns || 80) - 1)}`);
}
