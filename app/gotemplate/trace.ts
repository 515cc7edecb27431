// What a run notes down so that its output can be explained. Noting is cheap; explaining is done on demand.
import type { Source } from "./template-set.ts";
import { type GoMap, type Origin, type Value, isTrue } from "./value.ts";

/** Past this many notes a run goes on without them, so that a long loop cannot fill the memory. */
const MAX_NOTES = 1_000_000;
const MAX_REMARKS = 1000;

/** The entries of a log that were made while one value was worked out. */
export interface Span {
  kind: "span";
  log: readonly Entry[];
  start: number;
  end: number;
}

export interface TracedMap extends GoMap {
  /** For a map that a template built, how each entry's value came about. */
  spans?: Map<string, Span>;
}

/** An entry of the input was looked up. */
export interface Read extends Origin {
  kind: "read";
  value: Value;
  /** As it was then: a template may fill or empty a map later. */
  on: boolean;
}

/** Fields were taken from a value that is not itself part of the input, but was made from `from`. */
export interface Derived {
  kind: "derived";
  from: Span;
  fields: readonly string[];
}

/** The text of one template call. It knows nothing of the caller, so it can serve many. */
export interface Output {
  source: Source;
  text: string;
  pieces: Piece[];
  log: Entry[];
}

export interface Call {
  kind: "call";
  output: Output;
  guard: Test | undefined;
}

export type Entry = Span | Read | Derived | Call;

/** A stretch of output that one statement wrote. */
export interface Piece {
  /** Offset in the output. */
  start: number;
  /** Offset in the source. */
  at: number;
  /** How an action's value came about; undefined for text that was copied as it stands. */
  span: Span | undefined;
  guard: Test | undefined;
}

export interface Place {
  source: Source;
  at: number;
}

/** A condition was evaluated. */
export interface Test {
  span: Span;
  place: Place;
  /** The condition in whose branch this one stands, within its template call. */
  outer: Test | undefined;
}

const NO_ENTRIES: Span = { kind: "span", log: [], start: 0, end: 0 };

export interface Allowance {
  notes: number;
}

export class Trace {
  /** Of the template call that is running. */
  log: Entry[] = [];
  readonly tests: Test[] = [];
  /** What functions have to tell whoever started the run. */
  readonly remarks: unknown[] = [];
  /** The innermost condition whose branch is running. */
  guard: Test | undefined;

  /** Traces that share an allowance are bounded together. */
  constructor(private readonly allowance = Trace.allowance()) {}

  static allowance(): Allowance {
    return { notes: MAX_NOTES };
  }

  /** A count that grows by one with each note. */
  get noted(): number {
    return MAX_NOTES - this.allowance.notes;
  }

  get isComplete(): boolean {
    return this.allowance.notes > 0 && this.remarks.length < MAX_REMARKS;
  }

  /** On entering and on leaving a template call. */
  moveTo(log: Entry[], guard: Test | undefined): void {
    this.log = log;
    this.guard = guard;
  }

  /** Adds what a template call noted when it was first made. */
  repeat(notes: number, tests: readonly Test[], remarks: readonly unknown[]): void {
    if (this.allowance.notes > 0) for (const test of tests) this.tests.push(test);
    this.allowance.notes -= notes;
    for (const remark of remarks) this.remark(remark);
  }

  remark(remark: unknown): void {
    if (this.remarks.length < MAX_REMARKS) this.remarks.push(remark);
  }

  note(entry: Entry): void {
    if (this.allowance.notes-- > 0) this.log.push(entry);
  }

  /** Notes a look-up in a map, and says whether it is known where the entry comes from. */
  read(map: TracedMap, key: string, found: Value | undefined): boolean {
    if (map.origin) {
      this.note({ kind: "read", parent: map.origin, key, value: found ?? null, on: isTrue(found) });
      return true;
    }
    const span = map.spans?.get(key);
    if (span) this.note(span);
    return span !== undefined;
  }

  since(start: number): Span {
    const { log } = this;
    return start === log.length ? NO_ENTRIES : { kind: "span", log, start, end: log.length };
  }

  test(span: Span, place: Place): Test | undefined {
    if (span.start === span.end || this.allowance.notes-- <= 0) return this.guard;
    const test = { span, place, outer: this.guard };
    this.tests.push(test);
    return test;
  }

  write(output: Output, text: string, at: number, span?: Span): void {
    if (this.allowance.notes-- > 0)
      output.pieces.push({ start: output.text.length, at, span, guard: this.guard });
    output.text += text;
  }
}
