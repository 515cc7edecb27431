import type { AcceptedEntry } from "../../config/accepted.ts";
import type { GivenFlag } from "../../deployment/other-flags.ts";
import type { CheckName } from "../../report/checks.ts";
import type { Arguments } from "../arguments.ts";

/** One prediction of a run. */
export interface Check {
  name: CheckName;
  /** As if this check were a command line of its own. */
  args: Arguments;
  /** The `.stowage.yaml` that applies, as the way to it from here. */
  config?: { file: string; accepted: AcceptedEntry[] };
}

export function checkOf(path: string, args: Arguments): Check {
  return { name: { path }, args: args.with(args.last("stack") === undefined ? [path] : [], args.flags) };
}

/** `flags` go first, so that those of the command line win. */
export function varied(check: Check, name: Partial<CheckName>, flags: GivenFlag[]): Check {
  const { args } = check;
  return {
    ...check,
    name: { ...check.name, ...name },
    args: args.with(args.operands, [...flags, ...args.flags]),
  };
}
