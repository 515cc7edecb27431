import { withEdits } from "../archive/source.ts";
import type { ChartSource } from "../archive/types.ts";
import { InputError } from "../input/errors.ts";
import { identityOn } from "../plan/objects.ts";
import { runHelm } from "../plan/operation.ts";
import type { Trace } from "../plan/trace.ts";
import { findProblems } from "../rules/all.ts";
import { rehearse } from "./commands/rehearse.ts";
import { joined, type Procedure } from "./commands/procedure.ts";
import type { Proposal, Situation } from "./fixer.ts";
import { withAssignments } from "./switches.ts";
import { ChartEditor } from "./text/chart-editor.ts";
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

/** Undefined where the chart cannot be edited so, or no longer loads. */
export async function runTrial(proposal: Proposal, situation: Situation): Promise<Trial | undefined> {
  try {
    return await act(procedureOf(proposal, situation), situation);
  } catch (error) {
    if (isWithdrawal(error)) return undefined;
    throw error;
  }
}

export function isWithdrawal(error: unknown): boolean {
  return error instanceof NotEditable || error instanceof InputError;
}

function procedureOf(proposal: Proposal, { scenario, trace }: Situation): Procedure {
  const { flags, set = [], operation = scenario.operation, before = [], after = [] } = proposal;
  const chart = edited(trace.source, proposal);
  return {
    before: typeof before === "function" ? before(chart) : before,
    chart,
    scenario: { ...withAssignments(scenario, set), operation, flags: { ...scenario.flags, ...flags } },
    after,
  };
}

function edited(source: ChartSource, { edit }: Proposal): ChartSource {
  if (!edit) return source;
  const editor = new ChartEditor(source);
  edit(editor);
  return withEdits(source, editor.finish());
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
