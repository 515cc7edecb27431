// The fields of a state file, read and merged as helmfile's structs are.
import type { Value } from "../../gotemplate/value.ts";
import { type Scalar, resolvePlain } from "../../goyaml/scalars.ts";
import type { Place } from "../../repository/place.ts";
import { Refusal } from "./reading.ts";

export interface Entry {
  content: Scalar | Entry[] | Map<string, Entry>;
  /** A scalar as it is written, which is what a text field holds: `1.10` stays so. */
  text: string;
  at: Place;
}

function misfit({ at }: Entry, expected: string): Refusal {
  const name = at.path.findLast((step) => typeof step === "string") ?? "the file";
  return new Refusal(
    at,
    `${typeof at.path.at(-1) === "number" ? "an item of " : ""}${name} must be ${expected}`,
  );
}

export function fieldsOf(entry: Entry | undefined): Map<string, Entry> {
  if (!entry || entry.content === null) return new Map();
  if (entry.content instanceof Map) return entry.content;
  throw misfit(entry, "a map");
}

/** Undefined where it is missing or null. */
export function entryAt(entry: Entry | undefined, ...path: string[]): Entry | undefined {
  const found = path.reduce((parent, key) => fieldsOf(parent).get(key), entry);
  return found?.content === null ? undefined : found;
}

export function itemsAt(parent: Entry | undefined, ...path: string[]): Entry[] {
  const entry = entryAt(parent, ...path);
  if (!entry) return [];
  if (Array.isArray(entry.content)) return entry.content.filter((item) => item.content !== null);
  throw misfit(entry, "a list");
}

export function textOf(parent: Entry | undefined, ...path: string[]): string {
  const entry = entryAt(parent, ...path);
  if (typeof entry?.content === "object") throw misfit(entry, "text");
  return entry?.text ?? "";
}

export function switchOf(parent: Entry | undefined, ...path: string[]): boolean | undefined {
  const entry = entryAt(parent, ...path);
  const value = entry && resolvePlain(entry.text.trim());
  if (entry && typeof value !== "boolean") throw misfit(entry, "true or false");
  return value as boolean | undefined;
}

export function withFields(entry: Entry, fields: Record<string, Entry | undefined>): Entry {
  const content = new Map(fieldsOf(entry));
  for (const [key, field] of Object.entries(fields))
    if (field) content.set(key, field);
    else content.delete(key);
  return { ...entry, content };
}

/** A fresh copy, which templates may change. */
export function valueOf({ content }: Entry): Value {
  if (Array.isArray(content)) return content.map(valueOf);
  return content instanceof Map ? new Map([...content].map(([key, item]) => [key, valueOf(item)])) : content;
}

/** Go cannot tell an empty or false field from a missing one here, so neither overrides anything. */
export function layered(base: Entry | undefined, over: Entry, lists: "append" | "replace"): Entry {
  if (!base) return over;
  const { content } = over;
  if (content instanceof Map && base.content instanceof Map) {
    const merged = new Map(base.content);
    for (const [key, entry] of content) merged.set(key, layered(merged.get(key), entry, lists));
    return { ...over, content: merged };
  }
  if (!Array.isArray(content)) return content || base.content === null ? over : base;
  if (content.length === 0) return base;
  return lists === "append" && Array.isArray(base.content)
    ? { ...over, content: [...base.content, ...content] }
    : over;
}
