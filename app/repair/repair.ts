import { diagnose, type Diagnosis } from "../analysis/diagnose.ts";
import type { Files } from "../archive/types.ts";
import { InputError } from "../errors/input.ts";
import { joined, type Procedure } from "../fixes/commands/procedure.ts";
import { wantsFixing } from "../fixes/offer.ts";
import type { Remedy } from "../fixes/remedies.ts";
import { problemId } from "../rules/all.ts";
import type { Problem } from "../rules/rule.ts";
import type { Command } from "../sequence/command.ts";
import { type Scenario, lastDeployment, withLast, clusterBeforeLast } from "../sequence/scenario.ts";
import { deploying, runSequence } from "../sequence/sequence.ts";

export interface AppliedFix {
  findingId: string;
  fixId: string;
  rule: string;
  title: string;
  cost: string;
}

/** The fixes applied so far. Plain data that is never changed, so an undo is the repair before. */
export interface Repair extends Procedure {
  /** What the user gave. It decides what the cluster holds before the first command. */
  original: Scenario;
  applied: AppliedFix[];
}

export function startRepair(original: Scenario): Repair {
  return { original, before: [], deployment: lastDeployment(original), after: [], applied: [] };
}

/** The deployment as it would go with the fixes so far: its findings are those that remain. */
export function diagnoseRepair({ original, deployment, before, applied }: Repair): Promise<Diagnosis> {
  if (applied.length === 0) return diagnose(original);
  const given = lastDeployment(original);
  const source = given.earlier.source ?? (given.operation === "upgrade" ? given.source : undefined);
  const fixed = withLast(original, { ...deployment, earlier: { ...given.earlier, source } });
  return diagnose(fixed, async (asked) => {
    const { helm } = lastDeployment(asked);
    const underHelm = (command: Command): Command =>
      command.run === "deploy" ? deploying({ ...command.deployment, helm }) : command;
    const cluster = await clusterBeforeLast(withLast(original, { ...given, helm }));
    return (await runSequence(cluster, before.map(underHelm))).cluster;
  });
}

/** Applies one of the fixes that the report of `diagnoseRepair` offers. */
export async function applyFix(
  repair: Repair,
  findingId: string,
  fixId: string,
  signal?: AbortSignal,
): Promise<Repair> {
  const { findRemedies, fixGroups } = await import("../fixes/remedies.ts");
  const diagnosis = await diagnoseRepair(repair);
  const groups = fixGroups(diagnosis.problems.filter(wantsFixing));
  const group = groups.find((problems) => problems.some((problem) => problemId(problem) === findingId)) ?? [];
  const remedy = (await findRemedies(group, diagnosis, signal)).find(({ id }) => id === fixId);
  const problem = group.find((each) => problemId(each) === findingId);
  if (!remedy || !problem)
    throw new InputError("That fix no longer applies: the chart or the scenario has changed.");
  return withRemedy(repair, problem, remedy);
}

/** Applies the best tried fix for each error, then for each warning, until none has one. */
export async function fixAll(start: Repair, signal?: AbortSignal): Promise<Repair> {
  const diagnosis = await diagnoseRepair(start);
  if (diagnosis.problems.every(({ severity }) => severity === "note")) return start;
  const { remedyAll } = await import("../fixes/remedy-all.ts");
  const steps = await remedyAll(diagnosis, signal);
  return steps.reduce((repair, { problem, remedy }) => withRemedy(repair, problem, remedy), start);
}

function withRemedy(repair: Repair, problem: Problem, { id, title, cost, trial }: Remedy): Repair {
  const applied = { findingId: problemId(problem), fixId: id, rule: problem.rule, title, cost };
  return { ...repair, ...joined(repair, trial.procedure), applied: [...repair.applied, applied] };
}

/** The fixed chart's .tgz first; then apply.sh, changes.patch if the chart was edited, and the files that the script reads. */
export async function repairFiles(repair: Repair): Promise<Files> {
  const { procedureFiles } = await import("../fixes/output/files.ts");
  const { problems } = await diagnoseRepair(repair);
  return procedureFiles(repair.original, repair, [
    ...repair.applied.map(({ rule, title, cost }) => `Fixes ${rule}: ${title}. ${cost}`),
    ...problems.flatMap(({ severity, rule, message }) =>
      severity === "note" ? [] : `Not fixed, ${rule}: ${message}`,
    ),
  ]);
}
