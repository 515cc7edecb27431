import { NONE } from "../arrays.ts";
import type { Environment, GoFunction } from "../functions.ts";
import type { Selection } from "../nodes.ts";
import type { Template, TemplateSet } from "../template-set.ts";
import { type GoMap, type Value, isList, isMap } from "../value.ts";
import { type Fingerprint, type Inputs, rootNameOf } from "./inputs.ts";

/** A long loop is run again rather than remembered. */
const MAX_ACCESSES = 10_000;

/** A way from a root to a value, and what was found there. */
export interface Access {
  root: string;
  /** Fields go through maps, structs and methods alike; keys go through maps only, and tell nil from missing. */
  by: "fields" | "keys";
  path: readonly string[];
  /** For a method at the end of the path. */
  args: readonly unknown[];
  found: Fingerprint;
}

/** All that the output of one template call depends on. */
export interface Dependencies {
  accesses: Access[];
  templates: Set<Template>;
  functions: Map<string, GoFunction | undefined>;
  /** Each tells whether a function would get the same answer from outside again. */
  conditions: ((run: Environment) => boolean)[];
  /** Of the calls within it that have a recording of their own. */
  inner: Set<Dependencies>;
  /** Whether they may hold for one template of a render, and not for the next. */
  vary: boolean;
  /** If not, the templates of the last render in which they were seen to hold. */
  holdFor: TemplateSet | undefined;
}

export interface Recorder {
  functions: ReadonlyMap<string, GoFunction>;
  /** Of the innermost call whose output may be kept. */
  recording: Recording | undefined;
}

/** The calls that are running depend on something that cannot be recorded, so none of them will be kept. */
export function stopRecording(run: Recorder): void {
  run.recording = undefined;
}

/**
 * Gathers a call's dependencies while it runs. Whatever it takes out of a root counts in full, so what it then does
 * with that needs no watching. Only the roots themselves must not be looked into by any other way.
 */
export class Recording {
  readonly dependencies: Dependencies = {
    accesses: [],
    templates: new Set(),
    functions: new Map(),
    conditions: [],
    inner: new Set(),
    vary: false,
    holdFor: undefined,
  };
  private readonly bySelection = new Map<Selection, Access>();
  /** Maps and lists that the call has made, with a root somewhere in them. */
  private wrappers: Set<unknown> | undefined;

  constructor(
    private readonly run: Recorder,
    private readonly inputs: Inputs,
    dot: GoMap,
  ) {
    this.add(dot, "fields", [], NONE, inputs.fingerprint(dot));
  }

  /** The node's fields from the one at `from` on led from a root to a value. */
  noteSelection(
    node: Selection,
    root: GoMap,
    from: number,
    args: readonly unknown[],
    value: Value | undefined,
  ): void {
    const { fields } = node;
    const last = args.length === 0 ? this.bySelection.get(node) : undefined;
    if (last && last.root === root.rootName && last.path.length === fields.length - from) return;
    const path = from === 0 ? fields : fields.slice(from);
    const access = this.add(root, "fields", path, args, this.inputs.fingerprint(value ?? null));
    if (access) this.bySelection.set(node, access);
  }

  noteInner(call: Dependencies): void {
    this.dependencies.inner.add(call);
    this.dependencies.vary ||= call.vary;
  }

  noteTemplate(template: Template): void {
    this.dependencies.templates.add(template);
  }

  noteFunction(name: string, found: GoFunction | undefined): void {
    this.dependencies.functions.set(name, found);
  }

  noteCondition(holds: Dependencies["conditions"][number]): void {
    if (this.dependencies.conditions.push(holds) > MAX_ACCESSES) stopRecording(this.run);
  }

  /** A text was parsed, which fails unless these exist. */
  noteFunctions(names: Iterable<string>): void {
    for (const name of names) this.noteFunction(name, this.run.functions.get(name));
  }

  /** A value is printed or ranged over. */
  noteUse(value: Value | undefined): void {
    if (this.leadsToRoot(value)) stopRecording(this.run);
  }

  /** `args` are as the function got them, a method's receiver first. */
  noteCall(callee: GoFunction, args: readonly unknown[], result: Value): void {
    const rest = callee.variadic ? (args.at(-1) as unknown[]) : NONE;
    if (!this.anyLeadsToRoot(args) && !this.anyLeadsToRoot(rest)) return;
    const operands = callee.variadic ? [...args.slice(0, -1), ...rest] : args;
    if (callee.takesKeys) this.noteKeys(operands);
    else if (operands.some((operand, at) => this.leadsToRoot(operand) && !callee.passesOn?.(at)))
      stopRecording(this.run);
    else if (isMap(result) || isList(result)) (this.wrappers ??= new Set()).add(result);
  }

  private noteKeys([holder, ...keys]: readonly unknown[]): void {
    const root = holder as GoMap;
    if (rootNameOf(holder) && keys.every((key) => typeof key === "string"))
      this.add(root, "keys", keys, NONE, this.inputs.underKeys(root, keys));
    // A single key reaches no further than the wrapper's own entries.
    else if (rootNameOf(holder) || keys.length > 1) stopRecording(this.run);
  }

  private anyLeadsToRoot(values: readonly unknown[]): boolean {
    for (let at = 0; at < values.length; at++) if (this.leadsToRoot(values[at])) return true;
    return false;
  }

  private leadsToRoot(value: unknown): boolean {
    return (
      typeof value === "object" && (rootNameOf(value) !== undefined || this.wrappers?.has(value) === true)
    );
  }

  private add(
    { rootName: root }: GoMap,
    by: Access["by"],
    path: readonly string[],
    args: readonly unknown[],
    found: Fingerprint | undefined,
  ): Access | undefined {
    const { accesses } = this.dependencies;
    if (root === undefined || found === undefined || accesses.length === MAX_ACCESSES)
      return void stopRecording(this.run);
    const access = { root, by, path, args, found };
    accesses.push(access);
    this.dependencies.vary ||= this.inputs.varies(path);
    return access;
  }
}
