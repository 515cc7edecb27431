// The order of a sync: by phase, then wave, then kind, then name.
import type { Deployment } from "../../deployment/deployment.ts";
import { type ChartObject, definedKind, kindKey } from "../../deployment/objects.ts";
import { compareStrings } from "../../gotemplate/bytes.ts";
import { HELM_TRAITS } from "../../helm/versions.ts";
import { isCrd } from "../../kube/objects.ts";
import { type Phase, waveOf, optionOf, phasesOf } from "./annotations.ts";

export interface Wave {
  phase: Phase;
  number: number;
  pruned: ChartObject[];
  applied: ChartObject[];
}

interface Task {
  subject: ChartObject;
  phase: Phase;
  number: number;
  prunes?: boolean;
}

const SYNC_PHASES: Phase[] = ["PreSync", "Sync", "PostSync", "SyncFail"];
/** Helm 3's, less its first. Every other kind comes last, and among those only the name counts. */
const KIND_ORDER = HELM_TRAITS[3].kindOrder.filter((kind) => kind !== "PriorityClass");

export function byKindAndName({ ref: a }: ChartObject, { ref: b }: ChartObject): number {
  const rank = (kind: string): number => KIND_ORDER.indexOf(kind) + 1 || KIND_ORDER.length + 1;
  return rank(a.kind) - rank(b.kind) || compareStrings(a.name, b.name);
}

/** Pruning goes through the waves backwards, or with PruneLast after all of them. */
function pruneTasks(leaving: ChartObject[], applied: Task[], deployment: Deployment): Task[] {
  const numbers = [...new Set(leaving.map(({ object }) => waveOf(object)))].sort((a, b) => a - b);
  const last = applied.reduce(
    (most, { phase, number }) => (phase === "Sync" ? Math.max(most, number) : most),
    Math.max(0, ...numbers),
  );
  return leaving.map((subject) => {
    const mirrored = numbers.at(-1 - numbers.indexOf(waveOf(subject.object))) ?? 0;
    const isLast = optionOf("PruneLast", deployment, subject.object) === "true";
    return { subject, phase: "Sync", number: isLast ? last + 1 : mirrored, prunes: true };
  });
}

/** Moves each object that others need to just before the first of those, into its phase and wave. */
function hoisted(
  tasks: Task[],
  supplies: (subject: ChartObject) => string | false,
  needs: (subject: ChartObject) => string,
): Task[] {
  const firstUsers = new Map<string, Task>();
  const ahead = new Map<Task, Task[]>();
  const staying = tasks.filter((task) => {
    if (task.prunes) return true;
    const supplied = supplies(task.subject);
    if (!supplied && !firstUsers.has(needs(task.subject))) firstUsers.set(needs(task.subject), task);
    const user = supplied && firstUsers.get(supplied);
    if (user) ahead.set(user, [...(ahead.get(user) ?? []), { ...user, subject: task.subject }]);
    return !user;
  });
  return staying.flatMap((task) => [...(ahead.get(task) ?? []), task]);
}

export function wavesOf(objects: ChartObject[], leaving: ChartObject[], deployment: Deployment): Wave[] {
  const applied = objects.flatMap((subject) =>
    phasesOf(subject.object)
      .filter((phase) => SYNC_PHASES.includes(phase))
      .map((phase): Task => ({ subject, phase, number: waveOf(subject.object) })),
  );
  const sorted = [...applied, ...pruneTasks(leaving, applied, deployment)].sort(
    (a, b) =>
      SYNC_PHASES.indexOf(a.phase) - SYNC_PHASES.indexOf(b.phase) ||
      a.number - b.number ||
      byKindAndName(a.subject, b.subject),
  );
  const afterNamespaces = hoisted(
    sorted,
    ({ ref }) => ref.kind === "Namespace" && ref.name,
    ({ ref }) => ref.namespace,
  );
  const tasks = hoisted(
    afterNamespaces,
    ({ object }) => isCrd(object) && definedKind(object),
    ({ ref }) => kindKey(ref),
  );
  const waves: Wave[] = [];
  for (const { subject, phase, number, prunes } of tasks) {
    let wave = waves.at(-1);
    if (wave?.phase !== phase || wave.number !== number)
      waves.push((wave = { phase, number, pruned: [], applied: [] }));
    (prunes ? wave.pruned : wave.applied).push(subject);
  }
  return waves;
}
