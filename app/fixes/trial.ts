import { withEdits } from "../archive/source.ts";
import { InputError } from "../errors/input.ts";
import { toText } from "../text/encoding.ts";
import { identityOn } from "../plan/objects.ts";
import { runHelm } from "../plan/operation.ts";
import type { Trace } from "../plan/trace.ts";
import { findProblems } from "../rules/all.ts";
import { rehearse } from "./commands/rehearse.ts";
import { commandsOf, joined, type Procedure } from "./commands/procedure.ts";
import type { Proposal, Situation } from "./fixer.ts";
import { withAssignments } from "./switches.ts";
import { ChartEditor, type FileEdits } from "./text/chart-editor.ts";
import { NotEditable } from "./text/edit.ts";

/** A procedure, acted out. */
export interface Trial {
  procedure: Procedure;
  /** The Helm command, as it goes after the commands before it. */
  outcome: Situation;
  /** Of every Helm command, in order. */
  traces: Trace[];
  /** What went wrong in the commands around it. */
  faults: string[];
}

/** Two findings with one cause are offered the same fix, which is then planned once. */
const trials = new WeakMap<Situation, Map<string, Trial>>();

/** Undefined where the chart cannot be edited so, or no longer loads. */
export async function runTrial(proposal: Proposal, situation: Situation): Promise<Trial | undefined> {
  try {
    const { procedure, edits } = procedureOf(proposal, situation);
    const known = trials.get(situation) ?? new Map<string, Trial>();
    const key = signature(procedure, edits);
    const trial = known.get(key) ?? (await act(procedure, situation));
    trials.set(situation, known.set(key, trial));
    return trial;
  } catch (error) {
    if (isWithdrawal(error)) return undefined;
    throw error;
  }
}

export function isWithdrawal(error: unknown): boolean {
  return error instanceof NotEditable || error instanceof InputError;
}

function procedureOf(
  proposal: Proposal,
  { scenario, trace }: Situation,
): { procedure: Procedure; edits: FileEdits } {
  const { edit, flags, set = [], operation = scenario.operation, before = [], after = [] } = proposal;
  const editor = new ChartEditor(trace.source);
  edit?.(editor);
  const edits = editor.finish();
  const chart = edit ? withEdits(trace.source, edits) : trace.source;
  const procedure = {
    before: typeof before === "function" ? before(chart) : before,
    chart,
    scenario: { ...withAssignments(scenario, set), operation, flags: { ...scenario.flags, ...flags } },
    after,
  };
  return { procedure, edits };
}

/** Equal for two procedures that do the same. */
function signature(procedure: Procedure, edits: FileEdits): string {
  const commands = commandsOf(procedure).map((command) => {
    if (command.run === "apply") return command.documents.map(({ text }) => text);
    if (command.run !== "helm") return command;
    const { operation, release, flags, values } = command.scenario;
    return [operation, release, flags, values.map(({ text }) => text)];
  });
  return JSON.stringify([commands, [...edits].map(([path, bytes]) => [path, bytes && toText(bytes)])]);
}

async function act(procedure: Procedure, situation: Situation): Promise<Trial> {
  const { chart, scenario } = procedure;
  const before = await rehearse(situation.trace.before, procedure.before);
  const trace = await runHelm(before.world, chart, scenario);
  const after = await rehearse(trace.mended, procedure.after);
  // An object that Helm then writes anew has lost nothing.
  const own = new Set(trace.objects.map(({ ref }) => identityOn(trace.mended.server, ref)));
  const faults = [...before.faults, ...after.faults].filter(
    ({ pruned }) => !pruned || !own.has(identityOn(trace.mended.server, pruned)),
  );
  const charts = { ...situation.charts, chart, previous: trace.previous?.source };
  return {
    procedure,
    outcome: { charts, scenario, trace, problems: await findProblems(trace, charts) },
    traces: [...before.traces, trace],
    faults: faults.map(({ says }) => says),
  };
}

/** One trial, and another that started from its outcome, as one. */
export function followedBy(first: Trial, second: Trial): Trial {
  return {
    procedure: joined(first.procedure, second.procedure),
    outcome: second.outcome,
    traces: [...first.traces.slice(0, -1), ...second.traces],
    faults: [...first.faults, ...second.faults],
  };
}
