import { quote } from "shlex";
import { printable } from "../../input/printable.ts";
import { toBytes } from "../../input/text.ts";

/** One line of Bash that gives a command these very words, and that is safe to print whatever they hold. */
export function join(words: string[]): string {
  return words
    .map((word) => (word.includes("\n") || printable(word) !== word ? spelt(word) : quote(word)))
    .join(" ");
}

/** As bytes, since `\u` depends on the locale and on the version of Bash. */
function spelt(word: string): string {
  const hex = (text: string): string =>
    Array.from(toBytes(text), (byte) => `\\x${byte.toString(16).padStart(2, "0")}`).join("");
  return `$'${word.replace(/[^\w ./=,"{}-]+/g, hex)}'`;
}
