// What Secrets hold, as objects and as a template writes them.
import { unless } from "../errors/unless.ts";
import { at, type JsonObject } from "../json/value.ts";
import { bytesOfBinary, toText } from "../text/encoding.ts";
import { leavesOf } from "./leaves.ts";
import { type Part, partsAround } from "./parts.ts";

const IS_SECRET = /\bkind"?:\s*["']?Secret\b/;
const DATA_KEY = /^([\s-]*)"?(?:data|stringData)"?:(.*)/;
const CREDENTIAL = String.raw`[\w.-]{0,60}(?:pass(?:word|wd|phrase)?|pwd|token|(?:api|access|secret)_?key)`;
/** Outside a Secret: `password: …`, or the `value: …` of an environment variable of such a name. */
const CREDENTIAL_LINE = new RegExp(
  String.raw`^[ \t-]*(?:(${CREDENTIAL}: .*)|name: ["']?${CREDENTIAL}["']?\r?\n *(value: .*))`,
  "gim",
);
/** A variable that is given a literal, or has one as its default. */
const VARIABLE_LINE = /^.*?\$\w+\s*:?=\s*(?:["`]|[^}\n]*\bdefault\s).*/gm;

const KEY = /^(?:- )?[\w."'-]+:(?:\s+|$)/;
const ACTION_OR_TEXT = /\{\{.*?(?:\}\}|$)|(?:(?!\{\{).)+/g;
const LITERAL = /(\b(?:required|fail)\s+)?(?:"((?:[^"\\]|\\.)*)"|`([^`]*)`)|(?<=\bdefault )\d+/g;
/** In these actions a string names something, and is not data. */
const NAMING = /^\{\{-?\s*(?:if|else|range|with|\/\*)|\b(?:include|template|index|get|dig|hasKey|lookup)\s/;
const NO_DATA = /^(?:["':\s]*|[|>][+-]?|true|false|\{\})$/;

/** What the Secrets among `objects` hold, as written and decoded. */
export function dataOfSecrets(objects: JsonObject[]): string[] {
  return objects
    .filter(({ kind }) => kind === "Secret")
    .flatMap((secret) => [
      ...leavesOf(at(secret, "data")).flatMap(({ text }) => withDecoded(text)),
      ...leavesOf(at(secret, "stringData")).map(({ text }) => text),
    ]);
}

/** The lines of a chart's file, trimmed, in which secret data is written. An excerpt can show them unrendered. */
export function secretLinesOf(text: string): string[] {
  const secrets = IS_SECRET.test(text) ? text.split(/^---/m).filter((each) => IS_SECRET.test(each)) : [];
  return [
    ...secrets.flatMap(dataLines),
    ...secrets.flatMap((secret) => secret.match(VARIABLE_LINE) ?? []),
    ...Array.from(text.matchAll(CREDENTIAL_LINE), ([line, , value]) => value ?? line),
  ].map((line) => line.trim());
}

function dataLines(document: string): string[] {
  let keyDepth = Infinity;
  return document.split("\n").filter((line) => {
    if (line.search(/\S/) > keyDepth || (keyDepth < Infinity && /^(\{\{|$)/.test(line.trim()))) return true;
    const [, indent, rest = ""] = DATA_KEY.exec(line) ?? [];
    keyDepth = indent?.length ?? Infinity;
    return rest.trim() !== "";
  });
}

/** Of such a line, the key and the template's code are the chart's; what is written as data is secret. */
export function secretLineParts(line: string): Part[] {
  const offset = KEY.exec(line)?.[0].length ?? 0;
  const spans = [...line.slice(offset).matchAll(ACTION_OR_TEXT)].flatMap(({ 0: piece, index }) =>
    dataIn(piece).map(({ text, at }) => {
      const start = offset + index + at;
      return { origin: "secret" as const, start, end: start + text.length };
    }),
  );
  return partsAround(line, spans);
}

function dataIn(piece: string): { text: string; at: number }[] {
  if (!piece.startsWith("{{"))
    return NO_DATA.test(piece) ? [] : [{ text: piece.trim(), at: piece.search(/\S/) }];
  return [...piece.matchAll(LITERAL)].flatMap(({ 0: literal, 1: isMessage, 2: quoted, 3: raw, index }) => {
    const text = quoted ?? raw ?? literal;
    const isDefault = piece.endsWith("default ", index);
    const isData = isDefault || !(isMessage || NAMING.test(piece));
    return text && isData ? [{ text, at: index + (text === literal ? 0 : 1) }] : [];
  });
}

function withDecoded(text: string): string[] {
  return unless(Error, () => [text, toText(bytesOfBinary(atob(text)))]) ?? [text];
}
