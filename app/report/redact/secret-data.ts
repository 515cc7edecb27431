import type { ChartSource } from "../../archive/types.ts";
import { at, type JsonObject } from "../../input/json.ts";
import { bytesOfBinary, toText } from "../../input/text.ts";
import { leavesOf } from "./leaves.ts";

/** A text whose `value` is hidden only straight after `prefix`, so however short or common it is. */
export interface Assignment {
  prefix: string;
  value: string;
}

const IS_SECRET = /\bkind"?:\s*["']?Secret\b/;
const DATA_KEY = /^([\s-]*)"?(?:data|stringData)"?:(.*)/;
const ENTRY = /^([\w."'-]+:\s+)(.*)/;
const ACTION = /\{\{.*?\}\}/g;
/** A variable that is given a literal, or has one as its default. */
const VARIABLE = /\{\{-?\s*\$\w+\s*:?=\s*(?:["`]|[^}]*\bdefault\s).*?\}\}/g;
const STRING = /(\b(?:required|fail)\s+)?(?:"((?:[^"\\]|\\.)*)"|`([^`]*)`)/g;
/** In these actions a string names something, and is not data. */
const NAMING = /^\{\{-?\s*(?:if|else|range|with|\/\*)|\b(?:include|template|index|get|dig|hasKey|lookup)\s/;

/** What the Secrets among `objects` hold, as written and decoded. */
export function dataOfSecrets(objects: JsonObject[]): string[] {
  return objects
    .filter(({ kind }) => kind === "Secret")
    .flatMap((secret) => [
      ...leavesOf(at(secret, "data")).flatMap(({ text }) => withDecoded(text)),
      ...leavesOf(at(secret, "stringData")).map(({ text }) => text),
    ]);
}

/** Data written into Secret templates. An excerpt or a diff can show it even if the template is never rendered. */
export function dataInTemplates(source: ChartSource): { texts: string[]; assignments: Assignment[] } {
  const documents = [...source.files.values()]
    .map(toText)
    .filter((text) => IS_SECRET.test(text))
    .flatMap((text) => text.split(/^---/m))
    .filter((text) => IS_SECRET.test(text));
  const entries = documents.flatMap(dataLines).map((line): Assignment => {
    const [, prefix = "", value = line] = ENTRY.exec(line) ?? [];
    return { prefix, value };
  });
  const variables = documents.flatMap((text) => text.match(VARIABLE) ?? []);
  return {
    texts: [...entries.map(({ value }) => value), ...variables].flatMap(literalsIn).flatMap(withDecoded),
    assignments: entries.filter(({ prefix, value }) => prefix && !/\{\{|^[|>]/.test(value)),
  };
}

function dataLines(document: string): string[] {
  const lines: string[] = [];
  let keyDepth = Infinity;
  for (const line of document.split("\n")) {
    const [, indent, rest = ""] = DATA_KEY.exec(line) ?? [];
    const text = line.trim();
    if (line.search(/\S/) > keyDepth || (keyDepth < Infinity && /^(\{\{|$)/.test(text))) lines.push(text);
    else if (indent === undefined) keyDepth = Infinity;
    else {
      keyDepth = indent.length;
      lines.push(...rest.split(/[{,]\s*[\w."'-]+:/));
    }
  }
  return lines.filter((line) => !line.startsWith("#"));
}

function literalsIn(template: string): string[] {
  const strings = (template.match(ACTION) ?? [])
    .filter((action) => !NAMING.test(action))
    .flatMap((action) => [...action.matchAll(STRING)])
    .flatMap(([, isMessage, quoted, raw]) => (isMessage ? [] : [quoted ?? raw ?? ""]));
  const plain = template.split(ACTION).map((text) => text.replace(/\s#.*/, "").trim());
  return [...plain, ...strings].map((text) => text.replace(/^["']|["']$/g, "")).filter(Boolean);
}

function withDecoded(text: string): string[] {
  try {
    return [text, toText(bytesOfBinary(atob(text)))];
  } catch {
    return [text];
  }
}
