// Whether a trial has made things better, and nothing worse.
import type { Cluster } from "../cluster/cluster.ts";
import { groupBy } from "../collections/group-by.ts";
import { isCustom, definedKind, kindKey, labelOf, type ChartObject } from "../deployment/objects.ts";
import { isCrd } from "../kube/objects.ts";
import type { KubeObject, ObjectRef, StoredObject } from "../kube/types.ts";
import { problemId } from "../rules/all.ts";
import { holdsData } from "../rules/evidence/deletions.ts";
import type { Problem } from "../rules/rule.ts";
import type { Trace } from "../trace/trace.ts";
import type { Situation } from "./fixer.ts";
import type { Trial } from "./trial.ts";

const stamp = (problem: Problem): string => `${problem.severity} ${problemId(problem)}`;

/** The errors that the trial has and the situation did not. */
export function newErrors(situation: Situation, { outcome }: Trial): Problem[] {
  const known = new Set(situation.problems.map(stamp));
  return outcome.problems.filter(
    (problem) => (problem.severity === "error" || problem.lossy) && !known.has(stamp(problem)),
  );
}

/** What is left of some problems after a trial. An error or warning that has become a note is gone. */
export function leftOf(problems: Problem[], { outcome, procedure }: Trial): Problem[] {
  const targets = new Map(problems.map((problem) => [problemId(problem), problem]));
  return outcome.problems.filter((problem) => {
    const target = targets.get(problemId(problem));
    // Commands after Helm undo a passing state of the cluster, of which the plan still warns.
    const passing =
      procedure.after.length > 0 && problem.severity === "warning" && problem.rule === "crd-not-upgraded";
    return target && !passing && (problem.severity !== "note" || target.severity === "note");
  });
}

/** Whether the trial loses a stored object that would have stayed, or leaves out an object of the chart. */
export function losesObjects({ trace }: Situation, trial: Trial, omitted: ChartObject[]): boolean {
  const { intended } = trial.outcome.trace;
  const loses = ({ ref }: StoredObject): boolean =>
    !!trace.intended.server.get(ref) && !trace.intended.server.holdOn(ref) && !intended.server.get(ref);
  // The problem may be that Helm deletes a CRD, and then it is no remedy to delete it sooner.
  const deletesEarly = trial.traces.slice(0, -1).some(({ lost }) => lost.some(({ object }) => isCrd(object)));
  return (
    deletesEarly ||
    trace.before.server.all().some((stored) => (isCustom(stored) || holdsData(stored)) && loses(stored)) ||
    leavesOut(trace, trial.traces, intended, omitted)
  );
}

/** An object that the commands delete, and that Helm stops short of making again. */
export function leftDeleted({ procedure, outcome }: Trial): ObjectRef | undefined {
  return procedure.before
    .flatMap((command) => (command.run === "delete" ? command.targets : []))
    .find((ref) => !outcome.trace.after.server.get(ref) && outcome.trace.intended.server.get(ref));
}

function written(trace: Trace): ChartObject[] {
  const touches = trace.steps.flatMap(({ role, skipped, touches }) =>
    role === "write" && !skipped ? touches : [],
  );
  return [
    ...touches.map(({ subject }) => subject),
    ...trace.objects.filter(({ delivery }) => delivery === "template"),
  ];
}

/** A CRD is known by its kind, as a repair may change its name. */
function identity({ ref, object }: { ref: ObjectRef; object: KubeObject }): string {
  return isCrd(object) ? definedKind(object).toLowerCase() : `${kindKey(ref)}/${ref.name}`;
}

function leavesOut(trace: Trace, traces: Trace[], { server }: Cluster, omitted: ChartObject[]): boolean {
  if (trace.deployment.operation === "uninstall") return false;
  const excused = new Set(omitted.map(({ label }) => label));
  const wanted = written(trace).filter(({ label }) => !excused.has(label));
  const got = traces.flatMap(written);
  const present = new Set([...got, ...server.all()].filter(isCustom).map(identity));
  if (wanted.some((subject) => isCustom(subject) && !present.has(identity(subject)))) return true;
  // Built-in objects are only counted, since their names may be random.
  const counts = (objects: ChartObject[]): Map<string, number> =>
    new Map(
      Array.from(
        groupBy(objects, ({ ref }) => ref.kind),
        ([kind, own]) => [kind, new Set(own.map(({ ref }) => labelOf(ref))).size],
      ),
    );
  const kept = counts(got);
  return [...counts(wanted.filter((subject) => !isCustom(subject)))].some(
    ([kind, count]) => count > (kept.get(kind) ?? 0),
  );
}
