import { NO_CHART } from "../archive/no-chart.ts";
import { withEdits } from "../archive/source.ts";
import { foreignFlags } from "../deployment/flags.ts";
import { identityOn } from "../deployment/objects.ts";
import { InputError } from "../errors/input.ts";
import { findProblems } from "../rules/all.ts";
import { runSequence } from "../sequence/sequence.ts";
import { toText } from "../text/encoding.ts";
import type { Trace } from "../trace/trace.ts";
import { commandsOf, joined, type Procedure } from "./commands/procedure.ts";
import type { Proposal, Situation } from "./fixer.ts";
import { withAssignments } from "./switches.ts";
import { ChartEditor, type FileEdits } from "./text/chart-editor.ts";
import { NotEditable } from "./text/edit.ts";

/** A procedure, acted out. */
export interface Trial {
  procedure: Procedure;
  /** The deployment, as it goes after the commands before it. */
  outcome: Situation;
  /** Of every deployment up to that one, in order. */
  traces: Trace[];
  /** What went wrong in the commands around it. */
  errors: string[];
}

/** Two findings with one cause are offered the same fix, which is then planned once. */
const trials = new WeakMap<Situation, Map<string, Trial>>();

/** Undefined where the deployer cannot do it, or the chart cannot be edited so or no longer loads. */
export async function runTrial(proposal: Proposal, situation: Situation): Promise<Trial | undefined> {
  try {
    const { procedure, edits } = procedureOf(proposal, situation);
    if (needsOtherDeployer(procedure, situation)) return undefined;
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

/** Whether it brings in a flag that the deployer has no place for. */
function needsOtherDeployer(procedure: Procedure, { deployment }: Situation): boolean {
  const given = foreignFlags(deployment);
  return commandsOf(procedure).some(
    (command) =>
      command.run === "deploy" && foreignFlags(command.deployment).some((flag) => !given.includes(flag)),
  );
}

export function isWithdrawal(error: unknown): boolean {
  return error instanceof NotEditable || error instanceof InputError;
}

function procedureOf(
  proposal: Proposal,
  { deployment, trace }: Situation,
): { procedure: Procedure; edits: FileEdits } {
  const { edit, flags, set = [], operation = deployment.operation, before = [], after = [] } = proposal;
  if (trace.source === NO_CHART && (edit || set.length > 0)) throw new NotEditable();
  const editor = new ChartEditor(trace.source);
  edit?.(editor);
  const edits = editor.finish();
  const chart = edit ? withEdits(trace.source, edits) : trace.source;
  const assigned = withAssignments(deployment, set);
  const procedure = {
    before: typeof before === "function" ? before(chart) : before,
    deployment: {
      ...assigned,
      revision: proposal.revision ?? deployment.revision,
      source: chart,
      operation,
      flags: { ...assigned.flags, ...flags },
    },
    after,
  };
  return { procedure, edits };
}

/** Equal for two procedures that do the same. */
function signature(procedure: Procedure, edits: FileEdits): string {
  const commands = commandsOf(procedure).map((command) => {
    if (command.run === "apply") return command.documents.map(({ text }) => text);
    if (command.run !== "deploy") return command;
    const { operation, revision, release, flags, values } = command.deployment;
    return [operation, revision, release, flags, values.map(({ text }) => text)];
  });
  return JSON.stringify([commands, [...edits].map(([path, bytes]) => [path, bytes && toText(bytes)])]);
}

async function act(procedure: Procedure, situation: Situation): Promise<Trial> {
  const { before, deployment } = procedure;
  const commands = commandsOf(procedure);
  const { traces, errors } = await runSequence(situation.trace.before, commands);
  const turn = before.filter(({ run }) => run === "deploy").length;
  const trace = traces[turn] as Trace;
  // An object that the deployment then writes anew has lost nothing.
  const own = new Set(trace.objects.map(({ ref }) => identityOn(trace.intended.server, ref)));
  const around = errors.filter(
    ({ command, pruned }) =>
      command !== commands[before.length] && !(pruned && own.has(identityOn(trace.intended.server, pruned))),
  );
  return {
    procedure,
    outcome: { deployment, trace, problems: await findProblems(trace) },
    traces: traces.slice(0, turn + 1),
    errors: around.map(({ message }) => message),
  };
}

/** One trial, and another that started from its outcome, as one. */
export function followedBy(first: Trial, second: Trial): Trial {
  return {
    procedure: joined(first.procedure, second.procedure),
    outcome: second.outcome,
    traces: [...first.traces.slice(0, -1), ...second.traces],
    errors: [...first.errors, ...second.errors],
  };
}
