import { quote as quotePlainly } from "shlex";
import { printable } from "./printable.ts";
import { toBytes } from "./encoding.ts";

const LONGEST_LINE = 200;

/** The word for Bash, on one line that is safe to print whatever the word holds. */
export function quote(word: string): string {
  return word.includes("\n") || printable(word) !== word ? spelt(word) : quotePlainly(word);
}

/** A long command goes on over several lines. */
export function join(words: string[]): string {
  const lines: string[] = [];
  for (const word of words.map(quote)) {
    const last = lines.pop();
    if (last === undefined) lines.push(word);
    else lines.push(...(last.length + word.length < LONGEST_LINE ? [`${last} ${word}`] : [last, word]));
  }
  return lines.join(" \\\n  ");
}

/** As bytes, since `\u` depends on the locale and on the version of Bash. */
function spelt(word: string): string {
  const hex = (text: string): string =>
    Array.from(toBytes(text), (byte) => `\\x${byte.toString(16).padStart(2, "0")}`).join("");
  return `$'${word.replace(/[^\w ./=,"{}-]+/g, hex)}'`;
}
