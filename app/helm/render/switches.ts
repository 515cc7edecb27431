// Works out from a trace which values the conditions tested.
import type { Derived, Output, Read, Span, Test } from "../../gotemplate/trace.ts";
import { type Origin, type Value, isMap, isTrue } from "../../gotemplate/value.ts";
import type { Switch } from "../types.ts";
import { locate } from "./locations.ts";

/** A value that is made from more of the log than this says too little about any one input. */
const MAX_ENTRIES = 1000;

export class SwitchFinder {
  private readonly byTest = new Map<Test, Switch[]>();
  private budget = 0;

  /** `file` stands in where a condition is in no file. */
  constructor(private readonly file: string) {}

  /** Each value once, where it is first tested. */
  testedBy(tests: Iterable<Test>): Switch[] {
    const found = new Map<string, Switch>();
    for (const test of tests)
      for (const tested of this.switchesOf(test)) if (!found.has(tested.path)) found.set(tested.path, tested);
    return [...found.values()];
  }

  private switchesOf(test: Test): Switch[] {
    let switches = this.byTest.get(test);
    if (switches) return switches;
    this.budget = MAX_ENTRIES;
    const reads = this.readsIn(test.span);
    const testedAt = (reads.length > 0 && locate(test.place)) || { file: this.file, line: 1 };
    switches = reads.map((read) => ({
      path: pathOf(read),
      on: read.on,
      holds: holdsOf(read.value),
      testedAt,
    }));
    this.byTest.set(test, switches);
    return switches;
  }

  /** Less those that were only passed through, as `a` is in `and .a .a.b` and `index .a "b"`. */
  private readsIn(span: Span): Read[] {
    const reads: Read[] = [];
    this.collect(span, reads, new Set());
    if (reads.length < 2) return reads;
    const passed = new Set(reads.flatMap(ancestorsOf));
    return reads.filter((read) => !passed.has(pathOf(read)));
  }

  private collect(span: Span, reads: Read[], seen: Set<Span>): void {
    seen.add(span);
    for (let index = span.start; index < span.end && this.budget-- > 0; index++) {
      const entry = span.log[index];
      if (entry?.kind === "read") reads.push(entry);
      else if (entry?.kind === "derived") reads.push(...this.follow(entry));
      else if (entry?.kind === "span" && !seen.has(entry)) this.collect(entry, reads, seen);
      else if (entry?.kind === "call") this.collect(wholeOf(entry.output), reads, seen);
    }
  }

  /** A field of a copy, a merge or a default is taken to be that field of the values that went into it. */
  private follow({ from, fields }: Derived): Read[] {
    const tables = this.readsIn(from).filter(({ value }) => value === null || isMap(value));
    const all = tables.map((table) => fields.reduce(descend, table));
    const present = all.filter(({ value }) => value !== null);
    return present.length > 0 || new Set(tables.map(pathOf)).size > 1 ? present : all;
  }
}

function wholeOf({ log }: Output): Span {
  return { kind: "span", log, start: 0, end: log.length };
}

function descend(parent: Read, key: string): Read {
  const value = isMap(parent.value) ? (parent.value.get(key) ?? null) : null;
  return { kind: "read", parent, key, value, on: isTrue(value) };
}

function holdsOf(value: Value): Switch["holds"] {
  return typeof value === "boolean" ? "boolean" : value === null ? "unset" : "other";
}

function ancestorsOf({ parent }: Origin): string[] {
  return parent?.parent ? [pathOf(parent), ...ancestorsOf(parent)] : [];
}

/** As `--set` takes it. */
function pathOf(origin: Origin): string {
  const { parent, key } = origin;
  if (!parent) return "";
  if (typeof key === "number") return `${pathOf(parent)}[${key}]`;
  return (origin.path ??= (parent.parent ? `${pathOf(parent)}.` : "") + key.replace(/[.,=[\\]/g, "\\$&"));
}

/** Outermost first. */
export function enclosing(guard: Test): Test[] {
  const tests: Test[] = [];
  for (let test: Test | undefined = guard; test; test = test.outer) tests.push(test);
  return tests.reverse();
}
