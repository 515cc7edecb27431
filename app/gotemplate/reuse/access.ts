import { NONE } from "../arrays.ts";
import type { Run } from "../frame.ts";
import { GoError, methodOf } from "../functions.ts";
import { Limiter } from "../limiter.ts";
import { Trace } from "../trace.ts";
import { GoStruct, type Value, isExported, isMap } from "../value.ts";
import { type Inputs, alike } from "./inputs.ts";
import type { Access } from "./recording.ts";

/** Whether the access finds the same in this render. */
export function findsSame({ root, by, path, args, found }: Access, inputs: Inputs, run: Run): boolean {
  const start = inputs.root(root);
  if (!start) return false;
  if (by === "keys") return alike(found, inputs.underKeys(start, path));
  let value: Value | undefined = start;
  for (let index = 0; index < path.length && value !== undefined; index++)
    value = fieldOf(value, path[index] as string, index === path.length - 1 ? args : NONE, run);
  return value !== undefined && alike(found, inputs.fingerprint(value));
}

/** Undefined where a template would fail. */
function fieldOf(holder: Value, name: string, args: readonly unknown[], run: Run): Value | undefined {
  const method = methodOf(holder, name);
  if ((method?.parameters.length ?? 0) !== args.length) return undefined;
  if (!method) {
    if (isMap(holder)) return holder.get(name) ?? holder.type?.zero ?? null;
    return holder instanceof GoStruct && isExported(name) ? holder.field(name) : undefined;
  }
  // What the method notes and costs is part of the kept call already.
  const { trace, limiter } = run;
  run.trace = new Trace();
  run.limiter = new Limiter();
  try {
    return method.call(holder, ...args, run);
  } catch (error) {
    if (error instanceof GoError) return undefined;
    throw error;
  } finally {
    run.trace = trace;
    run.limiter = limiter;
  }
}
