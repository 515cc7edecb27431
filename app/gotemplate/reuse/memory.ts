// A template call whose dot is a root is run once, and its output reused for as long as all that it read is the same:
// by the next template that includes it, after a value has changed, and under another Helm.
import type { Result, Run } from "../frame.ts";
import type { Statement } from "../nodes.ts";
import type { Template } from "../template-set.ts";
import type { Output, Test } from "../trace.ts";
import { type GoMap, isMap } from "../value.ts";
import { findsSame } from "./access.ts";
import type { Inputs } from "./inputs.ts";
import { type Dependencies, Recording } from "./recording.ts";

/** A sweep comes back to the scenario's own values after each switch. */
const KEPT_PER_CALL = 3;

/** How far a run has got in all that it counts or lists. */
interface Tally {
  steps: number;
  characters: number;
  notes: number;
  tests: number;
  remarks: number;
  chance: number;
}

interface KeptCall {
  template: Template;
  dependencies: Dependencies;
  output: Output;
  /** What it added to its run. */
  cost: Pick<Tally, "steps" | "characters" | "notes">;
  tests: Test[];
  remarks: unknown[];
  /** Set if it drew random bytes or read the clock. */
  drew: { seed: string; from: number; to: number } | undefined;
}

/** By the template's body and the name of its dot; the last used first. */
const memory = new WeakMap<readonly Statement[], Map<string, KeptCall[]>>();

/** The calls that may stand for this one; undefined if it is of a kind that is not kept. */
export function keptCalls({ body, source }: Template, dot: Result, { inputs }: Run): KeptCall[] | undefined {
  // What a text that is in no file notes is placed by its caller.
  if (!isMap(dot) || !dot.rootName || !inputs?.isIntact(dot) || source.file === undefined) return undefined;
  let byDot = memory.get(body);
  if (!byDot) memory.set(body, (byDot = new Map()));
  let calls = byDot.get(dot.rootName);
  if (!calls) byDot.set(dot.rootName, (calls = []));
  return calls;
}

/** Leaves the run as if the call had been made. */
export function recall(calls: KeptCall[], template: Template, run: Run): Output | undefined {
  const index = calls.findIndex(
    (call) => isSame(call.template, template) && drawsSame(call, run) && stillHold(call.dependencies, run),
  );
  const call = calls[index];
  if (!call) return undefined;
  if (index > 0) calls.unshift(...calls.splice(index, 1));
  run.limiter.spend(call.cost);
  run.trace.repeat(call.cost.notes, call.tests, call.remarks);
  if (call.drew && run.chance) run.chance.taken = call.drew.to;
  run.recording?.noteInner(call.dependencies);
  return call.output;
}

/** Starts to record a call. What it gives is to be called with the output, if the call succeeds. */
export function record(
  calls: KeptCall[],
  template: Template,
  dot: GoMap,
  run: Run,
): (output: Output) => void {
  const { trace, recording: outer } = run;
  const inputs = run.inputs as Inputs;
  const recording = (run.recording = new Recording(run, inputs, dot));
  const { dependencies } = recording;
  const before = tallyOf(run);
  return (output) => {
    const isWhole = run.recording === recording && trace.isComplete;
    run.recording = isWhole ? outer : undefined;
    if (!isWhole) return;
    outer?.noteInner(dependencies);
    const after = tallyOf(run);
    const cost = {
      steps: after.steps - before.steps,
      characters: after.characters - before.characters,
      notes: after.notes - before.notes,
    };
    const tests = trace.tests.slice(before.tests);
    const remarks = trace.remarks.slice(before.remarks);
    const drew =
      run.chance && after.chance > before.chance
        ? { seed: run.chance.seed, from: before.chance, to: after.chance }
        : undefined;
    if (calls.unshift({ template, dependencies, output, cost, tests, remarks, drew }) > KEPT_PER_CALL)
      calls.pop();
  };
}

function tallyOf({ limiter: { steps, characters }, trace, chance }: Run): Tally {
  return {
    steps,
    characters,
    notes: trace.noted,
    tests: trace.tests.length,
    remarks: trace.remarks.length,
    chance: chance?.taken ?? 0,
  };
}

function isSame(a: Template, b: Template | undefined): boolean {
  return a.body === b?.body && a.source.name === b.source.name && a.source.file === b.source.file;
}

function drawsSame({ drew }: KeptCall, { chance }: Run): boolean {
  return !drew || (drew.seed === chance?.seed && drew.from === chance.taken);
}

function stillHold(dependencies: Dependencies, run: Run): boolean {
  const { inputs, templates: available, functions: table } = run as Run & { inputs: Inputs };
  if (dependencies.holdFor === available) return true;
  const { accesses, templates, functions, conditions, inner } = dependencies;
  let hold =
    accesses.every((access) => findsSame(access, inputs, run)) && conditions.every((holds) => holds(run));
  templates.forEach((template) => (hold &&= isSame(template, available.get(template.name))));
  functions.forEach((callee, name) => (hold &&= table.get(name) === callee));
  inner.forEach((call) => (hold &&= stillHold(call, run)));
  if (hold && !dependencies.vary) dependencies.holdFor = available;
  return hold;
}
