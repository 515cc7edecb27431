// YAML as helmfile reads it (yaml.v3), as a tree in which each entry keeps its place through every merge.
import { EVENT_ID, SCALAR_STYLE, type ScalarEvent } from "js-yaml";
import { MAX_DEPTH, YamlError } from "../../goyaml/error.ts";
import { type Parsed, offsetOf, parseFirstDocument, scalarText } from "../../goyaml/events.ts";
import { type Scalar, isIntegerText, resolvePlain } from "../../goyaml/scalars.ts";
import { Lines } from "../../helm/render/locations.ts";
import { type Place, RepositoryError } from "../../repository/place.ts";
import type { Entry } from "./entries.ts";
import { Refusal } from "./reading.ts";

const MAX_ENTRIES = 1_000_000;

/** A file or a stretch of one, perhaps rendered. */
export interface Passage {
  text: string;
  /** Where a line of `text` is written. */
  placeOf(line: number): Place;
}

export function passageOf(file: string, text: string, above = 0, document = 0): Passage {
  return { text, placeOf: (line) => ({ file, line: above + line, document, path: [] }) };
}

/** Gives a fault in the YAML of a passage its place. */
export function parsing<Result>(passage: Passage, parse: (text: string) => Result, above = 0): Result {
  try {
    return parse(passage.text);
  } catch (error) {
    throw error instanceof YamlError ? new Refusal(passage.placeOf(above + error.line), error.reason) : error;
  }
}

/** The documents that are not empty. */
export function readEntries(passage: Passage): Entry[] {
  let next = 0;
  return passage.text.split(/(?<=\n)(?=---(?:\s|$))/).flatMap((text) => {
    const above = next;
    next += text.split("\n").length - 1;
    const parsed = parsing({ ...passage, text }, parseFirstDocument, above);
    const top = parsed.events.length > 0 && build(parsed, (line) => passage.placeOf(above + line));
    return top && top.content !== null ? [top] : [];
  });
}

function build({ source, events }: Parsed, placeOf: Passage["placeOf"]): Entry {
  const lines = new Lines(source);
  const anchors = new Map<string, { entry: Entry; size: number }>();
  let next = 1;
  let size = 0;

  const closes = (): boolean => (events[next]?.type ?? EVENT_ID.POP) === EVENT_ID.POP && ++next > 0;

  /** An entry of a map stands on the line of its key. */
  function node(path: Place["path"], key?: Place): Entry {
    const event = events[next++];
    const at = { ...(key ?? placeOf(lines.lineAt(event ? offsetOf(event) : 0))), path };
    if (!event || !("anchorStart" in event)) return { content: null, text: "", at };
    if (path.length > MAX_DEPTH || size > MAX_ENTRIES)
      throw new RepositoryError(at, `the YAML is past the limit of ${MAX_DEPTH} levels or a million entries`);
    const anchor = event.anchorStart < 0 ? undefined : source.slice(event.anchorStart, event.anchorEnd);
    if (event.type === EVENT_ID.ALIAS) {
      const target = anchors.get(anchor ?? "");
      if (!target) throw new Refusal(at, `unknown anchor '${anchor}' referenced`);
      size += target.size;
      return target.entry;
    }
    const before = size++;
    const entry: Entry = { content: null, text: "", at };
    if (event.type === EVENT_ID.SCALAR) {
      entry.text = scalarText(source, event);
      entry.content = scalar(entry.text, event, source);
    } else if (event.type === EVENT_ID.MAPPING) entry.content = mapping(path);
    else for (entry.content = []; !closes();) entry.content.push(node([...path, entry.content.length]));
    if (anchor !== undefined) anchors.set(anchor, { entry, size: size - before });
    return entry;
  }

  /** A map's own keys win over merged ones wherever they stand. */
  function mapping(path: Place["path"]): Map<string, Entry> {
    const own = new Map<string, Entry>();
    const merged: Entry[] = [];
    while (!closes()) {
      const { content, text, at } = node(path);
      if (typeof content === "object" && content !== null) throw new Refusal(at, "invalid map key");
      if (own.has(text)) throw new Refusal(at, `mapping key "${text}" already defined`);
      const entry = node([...path, text], at);
      if (text !== "<<") own.set(text, entry);
      else merged.push(...(Array.isArray(entry.content) ? entry.content : [entry]));
    }
    for (const { content, at } of merged) {
      if (!(content instanceof Map))
        throw new Refusal(at, "map merge requires map or sequence of maps as the value");
      for (const [key, entry] of content) if (!own.has(key)) own.set(key, entry);
    }
    return own;
  }

  return node([]);
}

/** Unlike Helm's reader, this one keeps whole numbers whole, and takes `yes` and `on` for text. */
function scalar(text: string, event: ScalarEvent, source: string): Scalar {
  const tag = event.tagStart < 0 ? "" : source.slice(event.tagStart, event.tagEnd);
  if (tag ? !/^!!(null|bool|int|float)$/.test(tag) : event.style !== SCALAR_STYLE.PLAIN) return text;
  const value = resolvePlain(text);
  if (typeof value === "boolean") return /^(true|false)$/i.test(text) ? value : text;
  return typeof value === "number" && isIntegerText(text) ? BigInt(value) : value;
}
