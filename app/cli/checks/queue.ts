import type { GivenFlag } from "../../deployment/other-flags.ts";
import type { Check } from "./check.ts";
import type { Options } from "./options.ts";

/** A run's checks as plain data, for a second thread. */
export interface Queue {
  checks: (Omit<Check, "args"> & { operands: string[]; flags: GivenFlag[]; earlierFlags?: GivenFlag[] })[];
  options: Options;
  /** Shared: the index of the first check that no thread has taken. */
  next: Int32Array;
}

/** The checks that this thread gets to first. */
export function* claimed<Item>(checks: Item[], next: Int32Array): Generator<[number, Item]> {
  for (;;) {
    const index = Atomics.add(next, 0, 1);
    const check = checks[index];
    if (!check) return;
    yield [index, check];
  }
}
