import { readYaml } from "../../goyaml/read.ts";
import { SourceText, type NewValue } from "./edit.ts";

/** How to write new values into one file. */
export interface Speller {
  /** Whether Helm renders the file, so that braces in a string must be kept from it. */
  rendered: boolean;
  /** What follows the colon of a key in a column. */
  sourceText(value: SourceText, column: number): string;
}

function entriesOf(value: NewValue): [string | undefined, NewValue][] {
  if (typeof value !== "object" || value === null || value instanceof SourceText) return [];
  if (Array.isArray(value)) return value.map((item) => [undefined, item]);
  return Object.entries(value).flatMap(([key, item]) => (item === undefined ? [] : [[key, item]]));
}

/** Keeps Helm from reading braces as an action. */
export function escapeBraces(text: string): string {
  return text.replaceAll("{{", "{{`{{`}}");
}

function word(value: NewValue, { rendered }: Speller, bare: boolean): string {
  if (bare && typeof value === "string" && /^[a-z][\w./,-]*$/i.test(value) && readYaml(value) === value)
    return value;
  return rendered ? escapeBraces(JSON.stringify(value)) : JSON.stringify(value);
}

/** What follows the colon or dash in a column, in block style. */
export function blockValue(value: NewValue, column: number, speller: Speller): string {
  if (value instanceof SourceText) return speller.sourceText(value, column);
  const entries = entriesOf(value);
  if (entries.length === 0) return ` ${word(value, speller, true)}`;
  return entries.map(([key, item]) => blockEntry(key, item, column + 2, speller)).join("");
}

/** A key, or a dash for none, and its value, each line with a line break before it. */
export function blockEntry(
  key: string | undefined,
  value: NewValue,
  column: number,
  speller: Speller,
): string {
  const text = blockValue(value, column, speller);
  const lead = `\n${" ".repeat(column)}`;
  return key === undefined ? `${lead}- ${text.trimStart()}` : `${lead}${word(key, speller, true)}:${text}`;
}

/** As JSON, which flow-style YAML takes too. */
export function flowEntry(key: string | undefined, value: NewValue, speller: Speller): string {
  const lead = key === undefined ? "" : `${word(key, speller, false)}: `;
  if (value instanceof SourceText) return lead + speller.sourceText(value, -1).trimStart();
  const entries = entriesOf(value).map(([name, item]) => flowEntry(name, item, speller));
  if (entries.length === 0) return lead + word(value, speller, false);
  return Array.isArray(value) ? `${lead}[${entries.join(", ")}]` : `${lead}{ ${entries.join(", ")} }`;
}

/** YAML documents as one file. */
export function yamlFile(documents: string[]): string {
  return documents.map((text) => `${text.trimEnd()}\n`).join("---\n");
}
