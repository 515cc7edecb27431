// What a run notes down so that its output can be explained. Noting is cheap; explaining is done on demand.
import type { Source } from "./template-set.ts";
import type { GoMap, Origin, Value } from "./value.ts";

/** Past this many notes a run goes on without them, so that a long loop cannot fill the memory. */
const MAX_NOTES = 1_000_000;

/** The entries of the log that were made while one value was worked out. */
export interface Span {
  kind: "span";
  start: number;
  end: number;
}

/** An entry of the input was looked up. */
export interface Read extends Origin {
  kind: "read";
  value: Value;
}

/** Fields were taken from a value that is not itself part of the input, but was made from `from`. */
export interface Derived {
  kind: "derived";
  from: Span;
  fields: readonly string[];
}

/** The text of one template call. */
export interface Output {
  kind: "output";
  source: Source;
  text: string;
  pieces: Piece[];
  /** The entries of the log from here up to this one were made by the call. */
  logStart: number;
}

export type Entry = Span | Read | Derived | Output;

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
  /** The condition in whose branch this one stands. */
  outer: Test | undefined;
}

const NO_ENTRIES: Span = { kind: "span", start: 0, end: 0 };

export class Trace {
  readonly log: Entry[] = [];
  readonly tests: Test[] = [];
  /** The innermost condition whose branch is running. */
  guard: Test | undefined;

  /** Traces that share an allowance are bounded together. */
  constructor(private readonly allowance = Trace.allowance()) {}

  static allowance(): { notes: number } {
    return { notes: MAX_NOTES };
  }

  note(entry: Entry): void {
    if (this.allowance.notes-- > 0) this.log.push(entry);
  }

  /** Notes a look-up in a map, and says whether it is known where the entry comes from. */
  read(map: GoMap, key: string): boolean {
    if (map.origin) {
      this.note({ kind: "read", parent: map.origin, key, value: map.get(key) ?? null });
      return true;
    }
    const span = map.spans?.get(key);
    if (span) this.note(span);
    return span !== undefined;
  }

  since(start: number): Span {
    const end = this.log.length;
    return start === end ? NO_ENTRIES : { kind: "span", start, end };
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
