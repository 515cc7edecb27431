import { toValidUtf8 } from "./bytes.ts";
import { sprint } from "./fmt.ts";
import { type FunctionTable, type GoFunction, fn } from "./functions.ts";
import { hex, hexOfBytes, isPrintable } from "./strconv.ts";

const HTML_ESCAPES: Record<string, string> = {
  '"': "&#34;",
  "'": "&#39;",
  "&": "&amp;",
  "<": "&lt;",
  ">": "&gt;",
  "\0": "\ufffd",
};

function escaper(special: RegExp, escape: (character: string) => string): GoFunction {
  return fn(["...any"], (operands) =>
    sprint(operands.map((operand) => operand ?? "<no value>")).replace(special, escape),
  );
}

function escapeForScript(character: string): string {
  if (`\\'"`.includes(character)) return `\\${character}`;
  if (character > "\x7f" && isPrintable(toValidUtf8(character))) return character;
  return `\\u${hex(character.codePointAt(0) ?? 0, 4).toUpperCase()}`;
}

function escapeForQuery(character: string): string {
  return character === " " ? "+" : `%${hexOfBytes(character).join("%").toUpperCase()}`;
}

export const ESCAPERS: FunctionTable = {
  html: escaper(/["'&<>\0]/g, (character) => HTML_ESCAPES[character] ?? character), // oxlint-disable-line no-control-regex
  js: escaper(/[\\'"<>&=]|[^ -\x7f]/gu, escapeForScript),
  urlquery: escaper(/[^\w.~-]/gu, escapeForQuery),
};
