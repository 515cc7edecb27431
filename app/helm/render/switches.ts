// Works out from a trace which values the conditions tested.
import type { Derived, Entry, Read, Span, Test } from "../../gotemplate/trace.ts";
import { type Origin, type Value, isMap, isTrue } from "../../gotemplate/value.ts";
import type { Switch } from "../types.ts";
import { locate } from "./locations.ts";

/** A value that is made from more of the log than this says too little about any one input. */
const MAX_ENTRIES = 2000;

export class SwitchFinder {
  private readonly byTest = new Map<Test, Switch[]>();
  private readonly byDerived = new Map<Derived, Read[]>();

  /** `file` stands in where a condition is in no file. */
  constructor(
    private readonly log: readonly Entry[],
    private readonly file: string,
  ) {}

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
    const reads = this.readsIn(test.span).map((read) => ({ path: pathOf(read), read }));
    // `and .a .a.b` and `index .a "b"` only pass through `a`.
    const passed = new Set(reads.flatMap(({ read }) => ancestorsOf(read)));
    const testedAt = locate(test.place) ?? { file: this.file, line: 1 };
    switches = reads
      .filter(({ path, read }) => !passed.has(path) || typeof read.value !== "object")
      .map(({ path, read: { value } }) => ({ path, on: isTrue(value), holds: holdsOf(value), testedAt }));
    this.byTest.set(test, switches);
    return switches;
  }

  private readsIn(span: Span): Read[] {
    const reads = new Set<Read>();
    const spans = new Set([span]);
    let budget = MAX_ENTRIES;
    for (const { start, end } of spans)
      for (let index = start; index < end && budget-- > 0; index++) {
        const entry = this.log[index];
        if (entry?.kind === "read") reads.add(entry);
        else if (entry?.kind === "span") spans.add(entry);
        else if (entry?.kind === "derived") for (const read of this.follow(entry)) reads.add(read);
      }
    return [...reads];
  }

  /** A field of a copy, a merge or a default is taken to be that field of the values that went into it. */
  private follow(derived: Derived): Read[] {
    let reads = this.byDerived.get(derived);
    if (reads) return reads;
    const tables = this.readsIn(derived.from).filter(({ value }) => value === null || isMap(value));
    const all = tables.map((table) => derived.fields.reduce(descend, table));
    const present = all.filter(({ value }) => value !== null);
    reads = present.length > 0 || new Set(tables.map(pathOf)).size > 1 ? present : all;
    this.byDerived.set(derived, reads);
    return reads;
  }
}

function descend(parent: Read, key: string): Read {
  return { kind: "read", parent, key, value: isMap(parent.value) ? (parent.value.get(key) ?? null) : null };
}

function holdsOf(value: Value): Switch["holds"] {
  return typeof value === "boolean" ? "boolean" : value === null ? "unset" : "other";
}

function ancestorsOf({ parent }: Origin): string[] {
  return parent?.parent ? [pathOf(parent), ...ancestorsOf(parent)] : [];
}

/** As `--set` takes it. */
function pathOf({ parent, key }: Origin): string {
  if (!parent) return "";
  const before = pathOf(parent);
  if (typeof key === "number") return `${before}[${key}]`;
  return (before && `${before}.`) + key.replace(/[.,=[\\]/g, "\\$&");
}

/** Outermost first. */
export function enclosing(guard: Test): Test[] {
  const tests: Test[] = [];
  for (let test: Test | undefined = guard; test; test = test.outer) tests.push(test);
  return tests.reverse();
}
