// How Helm's client creates, updates and deletes lists of objects.
import { field, isObject, sameJson, type Json } from "../input/json.ts";
import { isBuiltInGroup } from "../kube/built-in.ts";
import { groupOf } from "../kube/objects.ts";
import type { KubeObject, WriteRequest } from "../kube/types.ts";
import { identityOn, namespaceOn } from "./objects.ts";
import { withOwnership } from "./ownership.ts";
import type { Fault, Run } from "./run.ts";
import type { ChartObject } from "./trace.ts";
import { applyFailed, firstOnly } from "./wording.ts";

/** The turn of each object: a run of one kind goes at the same time. */
function inWaves(objects: readonly ChartObject[], first = 0): [ChartObject, number][] {
  let wave = first;
  return objects.map((subject, index) => {
    if (index > 0 && objects[index - 1]?.ref.kind !== subject.ref.kind) wave++;
    return [subject, wave];
  });
}

function asSent(run: Run, { object, delivery }: ChartObject): KubeObject {
  return delivery === "template" && run.traits.ownershipMarks ? withOwnership(object, run.scenario) : object;
}

/** Sends one object; with an `original`, as a change to what was sent before. */
async function send(run: Run, subject: ChartObject, wave: number, original?: KubeObject): Promise<Fault[]> {
  const { server, scenario } = run;
  const { ref } = subject;
  if (!server.resolve(ref.apiVersion, ref.kind)) {
    // The check before this has failed on it already.
    run.record({ subject, wave, effect: "create" });
    return [];
  }
  const object = asSent(run, subject);
  const before = server.get(ref);
  const unchanged = !!before && !!original && isUnchanged(original, object, before);
  // For a custom kind the client compares with the stored manifest alone, which lacks the ownership marks.
  const alwaysPatched =
    scenario.operation === "upgrade" && run.traits.ownershipMarks && !isBuiltInGroup(groupOf(ref.apiVersion));
  if (unchanged && !run.serverSide && !alwaysPatched) {
    run.record({ subject, wave, effect: "unchanged", before });
    return [];
  }
  const request: WriteRequest = {
    object,
    namespace: scenario.namespace,
    manager: "helm",
    method: run.serverSide ? "apply" : before && original ? "patch" : "create",
    original,
    forceConflicts: scenario.flags.forceConflicts && !subject.hook,
  };
  const result = await server.write(request);
  const { refusal } = result;
  const leftAlone = subject.delivery === "crds" && refusal?.reason === "already-exists";
  if (leftAlone) run.record({ subject, wave, effect: "skip", before });
  else
    run.record({
      subject,
      wave,
      effect: unchanged ? "unchanged" : before ? "change" : "create",
      before,
      result,
    });
  if (!refusal || leftAlone) return [];
  const text = run.serverSide ? applyFailed(ref, namespaceOn(server, ref), refusal) : refusal.message;
  const mend = (): void =>
    server.store({ ...request, method: run.serverSide || before ? "apply" : "create" });
  return [{ obstacle: { kind: "refused", subject, refusal }, text, mend }];
}

function isUnchanged(original: KubeObject, wanted: KubeObject, live: KubeObject): boolean {
  return sameJson(original, wanted) && contains(live, { ...wanted, status: undefined });
}

function contains(live: Json | undefined, wanted: Json | undefined): boolean {
  if (wanted === undefined || wanted === null) return true;
  if (!isObject(wanted)) return sameJson(live, wanted);
  return Object.keys(wanted).every((key) => contains(field(live, key), wanted[key]));
}

/** Tries every object, whatever happens to the others. */
export async function createAll(run: Run, objects: readonly ChartObject[], firstWave = 0): Promise<Fault[]> {
  const faults: Fault[] = [];
  for (const [subject, wave] of inWaves(objects, firstWave)) faults.push(...(await send(run, subject, wave)));
  return faults;
}

/** One object after another. A failed creation stops Helm at once; failed changes are gathered. */
export async function updateAll(
  run: Run,
  objects: readonly ChartObject[],
  originals: readonly ChartObject[],
): Promise<void> {
  const { server, scenario } = run;
  const known = new Map(originals.map((original) => [identityOn(server, original.ref), original]));
  const failedChanges: Fault[] = [];
  for (const [subject, wave] of inWaves(objects)) {
    const { kind, name } = subject.ref;
    const live = server.get(subject.ref);
    if (!live) {
      run.checkpoint(
        await send(run, subject, wave),
        (texts) => `failed to create resource: ${firstOnly(texts)}`,
      );
      continue;
    }
    const original = known.get(identityOn(server, subject.ref));
    if (!original && !run.traits.serverSideApply) {
      const text =
        scenario.helm === 2
          ? `kind ${kind} with the name "${name}" already exists in the cluster and wasn't defined in the previous release`
          : `no ${kind} with the name "${name}" found`;
      run.record({ subject, wave, effect: "change", before: live });
      run.checkpoint([{ obstacle: { kind: "not-owned", subject, live }, text }], firstOnly);
      continue;
    }
    const prefix = run.serverSide ? "" : `cannot patch "${name}" with kind ${kind}: `;
    const faults = await send(run, subject, wave, original ? asSent(run, original) : live);
    failedChanges.push(...faults.map((fault) => ({ ...fault, text: prefix + fault.text })));
  }
  run.checkpoint(failedChanges, (texts) => texts.join(" && "));
}

/** Deletes each object that exists and is not kept. */
export function deleteAll(
  run: Run,
  objects: readonly ChartObject[],
  isKept: (subject: ChartObject, live: KubeObject) => boolean,
): Fault[] {
  return inWaves(objects).flatMap(([subject, wave]): Fault[] => {
    const before = run.server.get(subject.ref);
    if (!before || isKept(subject, before)) {
      run.record({ subject, wave, effect: before ? "keep" : "skip", before });
      return [];
    }
    const { removed, refusal } = run.server.delete(subject.ref);
    run.record({ subject, wave, effect: "delete", before, removed });
    return refusal ? [{ obstacle: { kind: "refused", subject, refusal }, text: refusal.message }] : [];
  });
}
