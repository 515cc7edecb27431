// From js-yaml's events to the JSON that sigs.k8s.io/yaml makes of a document.
import { EVENT_ID, SCALAR_STYLE, type Event, type ScalarEvent } from "js-yaml";
import { isObject, type Json, type JsonObject } from "../json/value.ts";
import { bytesOfBinary, toText } from "../text/encoding.ts";
import { MAX_DEPTH, YamlError, lineAt, tooDeep } from "./error.ts";
import { offsetOf, scalarText, type Parsed } from "./events.ts";
import { NO_KEY, parserFault } from "./faults.ts";
import { floatKeyText, isIntegerText, isTimestamp, resolvePlain, type Scalar } from "./scalars.ts";

export function setField(object: JsonObject, key: string, value: Json): void {
  if (key !== "__proto__") object[key] = value;
  else Object.defineProperty(object, key, { value, enumerable: true, writable: true, configurable: true });
}

export function buildDocument(parsed: Parsed): Json {
  return parsed.events.length ? new Builder(parsed).node(0) : null;
}

class Builder {
  private readonly source: string;
  private readonly events: Event[];
  /** The index of the next event; the first only opens the document. */
  private next = 1;
  /** By the index of each alias, the index of the node that it names. */
  private readonly targets = new Map<number, number>();
  private readonly expanding = new Set<number>();
  private nodes = 0;
  private aliasedNodes = 0;

  constructor({ source, events }: Parsed) {
    this.source = source;
    this.events = events;
    const anchors = new Map<string, number>();
    events.forEach((event, index) => {
      if (!("anchorStart" in event) || event.anchorStart < 0) return;
      const name = this.anchorOf(event);
      if (event.type !== EVENT_ID.ALIAS) return void anchors.set(name, index);
      this.targets.set(index, anchors.get(name) ?? this.fail(`unknown anchor '${name}' referenced`, event));
    });
  }

  node(depth: number): Json {
    if (depth > MAX_DEPTH) throw tooDeep();
    const event = this.take();
    if (event.type === EVENT_ID.SCALAR) return this.toJson(this.scalar(event), event);
    if (event.type === EVENT_ID.ALIAS) return this.expand(event, () => this.node(depth));
    if (event.type === EVENT_ID.MAPPING) return this.mapping(depth);
    const items: Json[] = [];
    while (!this.closes()) items.push(this.node(depth + 1));
    return items;
  }

  /** Entries apply in order, so a later duplicate wins, and a merge overrides the keys above it. */
  private mapping(depth: number): JsonObject {
    const object: JsonObject = {};
    while (!this.closes()) {
      const keyEvent = this.peek();
      if (!this.isMergeKey(keyEvent)) {
        setField(object, this.key(depth), this.node(depth + 1));
        continue;
      }
      this.next++;
      const isList = this.peek().type === EVENT_ID.SEQUENCE;
      const merged = this.node(depth + 1);
      for (const part of isList && Array.isArray(merged) ? merged.reverse() : [merged]) {
        if (!isObject(part)) this.fail("map merge requires map or sequence of maps as the value", keyEvent);
        for (const [key, value] of Object.entries(part)) setField(object, key, value ?? null);
      }
    }
    return object;
  }

  private isMergeKey(event: Event): boolean {
    if (event.type !== EVENT_ID.SCALAR || event.valueEnd - event.valueStart !== 2) return false;
    const tag = this.tagOf(event);
    const implicit = tag === "!" || (tag === "" && event.style === SCALAR_STYLE.PLAIN);
    return (implicit || tag === "!!merge") && scalarText(this.source, event) === "<<";
  }

  private key(depth: number): string {
    const event = this.peek();
    if (event.type === EVENT_ID.MAPPING || event.type === EVENT_ID.SEQUENCE)
      this.fail(`invalid map key: ${goSyntax(this.node(depth + 1))}`, event);
    this.take();
    if (event.type !== EVENT_ID.SCALAR) return this.expand(event, () => this.key(depth));
    const key = this.scalar(event);
    const bareColon = event.valueStart < 0 ? this.source.search(/^[ -]*:(?:\s|$)/m) : -1;
    if (bareColon !== -1) throw parserFault(NO_KEY, this.source, bareColon);
    if (typeof key === "bigint" && key >= 2n ** 63n)
      this.fail("unsupported map key of type: uint64", event, "");
    if (key === null) this.fail("unsupported map key of type: %!s(<nil>), key: <nil>", event, "");
    const isFloat = typeof key === "number" && !isIntegerText(scalarText(this.source, event));
    return isFloat ? floatKeyText(key) : String(key);
  }

  private scalar(event: ScalarEvent): Scalar {
    const text = scalarText(this.source, event);
    const tag = this.tagOf(event);
    if (tag === "") return event.style === SCALAR_STYLE.PLAIN ? resolvePlain(text) : text;
    if (tag === "!!binary") return this.binary(text, event);
    if (!["!!null", "!!bool", "!!int", "!!float", "!!timestamp"].includes(tag)) return text;
    if (tag === "!!timestamp" && isTimestamp(text)) return text;
    const value = resolvePlain(text);
    const found = tagOfValue(value, text);
    if (found === tag || (found === "!!int" && tag === "!!float")) return value;
    return this.fail(`cannot decode ${found} \`${text}\` as a ${tag}`, event);
  }

  private binary(text: string, event: Event): string {
    const letters = text.replace(/[\r\n]/g, "");
    if (letters.length % 4 !== 0 || !/^[A-Za-z\d+/]*={0,2}$/.test(letters))
      this.fail("!!binary value contains invalid base64 data", event);
    return toText(bytesOfBinary(atob(letters)));
  }

  private toJson(value: Scalar, event: Event): Json {
    if (typeof value === "bigint") return Number(value);
    if (typeof value !== "number" || Number.isFinite(value)) return value;
    const name = Number.isNaN(value) ? "NaN" : value > 0 ? "+Inf" : "-Inf";
    return this.fail(`unsupported value: ${name}`, event, "json: ");
  }

  /** Reads the node that the alias just taken names. Each use gets a copy, as templates may change one. */
  private expand<T>(alias: Event, read: () => T): T {
    const after = this.next;
    if (this.expanding.has(after)) this.fail(`anchor '${this.anchorOf(alias)}' value contains itself`, alias);
    this.expanding.add(after);
    this.next = this.targets.get(after - 1) ?? after;
    const value = read();
    this.expanding.delete(after);
    this.next = after;
    return value;
  }

  private peek(): Event {
    return this.events[this.next] ?? { type: EVENT_ID.POP };
  }

  private take(): Event {
    const event = this.peek();
    this.next++;
    this.nodes++;
    if (this.expanding.size) this.aliasedNodes++;
    if (this.nodes > 1000 && this.aliasedNodes > this.nodes * allowedAliasShare(this.nodes))
      this.fail("document contains excessive aliasing", event);
    return event;
  }

  private closes(): boolean {
    if (this.peek().type !== EVENT_ID.POP) return false;
    this.next++;
    return true;
  }

  private anchorOf(event: Event): string {
    return "anchorStart" in event ? this.source.slice(event.anchorStart, event.anchorEnd) : "";
  }

  private tagOf(event: ScalarEvent): string {
    if (event.tagStart < 0) return "";
    return this.source.slice(event.tagStart, event.tagEnd).replace(/^!<tag:yaml\.org,2002:(.*)>$/, "!!$1");
  }

  private fail(reason: string, event: Event, prefix = "yaml: "): never {
    throw new YamlError(reason, lineAt(this.source, offsetOf(event)), prefix + reason);
  }
}

/** go-yaml lets aliases make 99% of up to 400,000 nodes, falling to 10% of four million. */
function allowedAliasShare(nodes: number): number {
  return 0.99 - 0.89 * Math.min(1, Math.max(0, (nodes - 400_000) / 3_600_000));
}

function tagOfValue(value: Scalar, text: string): string {
  if (value === null) return "!!null";
  if (typeof value === "boolean") return "!!bool";
  if (typeof value === "string") return "!!str";
  return isIntegerText(text) ? "!!int" : "!!float";
}

/** Go's `%#v`, in which people meet an unrendered `{{ .Values.name }}`. */
function goSyntax(value: Json | undefined): string {
  if (Array.isArray(value)) return `[]interface {}{${value.map(goSyntax).join(", ")}}`;
  if (!isObject(value)) return value === null ? "interface {}(nil)" : JSON.stringify(value);
  const entries = Object.keys(value).sort();
  return `map[interface {}]interface {}{${entries.map((key) => `${goSyntax(key)}:${goSyntax(value[key])}`).join(", ")}}`;
}
