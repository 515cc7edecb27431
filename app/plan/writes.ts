// How Helm's client creates, updates and deletes lists of objects.
import { field, isObject, sameJson, textAt, type Json } from "../json/value.ts";
import { isBuiltInGroup } from "../kube/built-in.ts";
import { groupOf } from "../kube/objects.ts";
import type { KubeObject, WriteRequest, WriteResult } from "../kube/types.ts";
import { identityOn, namespaceOn, without } from "./objects.ts";
import { keptOnUpgrade, withOwnership } from "./ownership.ts";
import { clientOptionFaults } from "./refused-flags.ts";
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

type Options = Pick<WriteRequest, "original" | "forceConflicts" | "takesOverUpdates">;

function replaces({ scenario, traits, serverSide }: Run): boolean {
  return !!scenario.flags.forceReplace && traits.force === "replaces" && !serverSide;
}

/** Sends one object; with an `original`, as a change to what was sent before. */
async function send(run: Run, subject: ChartObject, wave: number, options: Options = {}): Promise<Fault[]> {
  const { original } = options;
  const { server, scenario } = run;
  const { ref } = subject;
  if (!server.resolve(ref.apiVersion, ref.kind)) {
    // The check before this has failed on it already.
    run.record({ subject, wave, effect: "create" });
    return [];
  }
  const object = asSent(run, subject);
  const before = server.get(ref);
  const unchanged = !!before && !!original && sameJson(original, object) && isCurrent(run, object, before);
  // For a custom kind the client compares with the stored manifest alone, which lacks the ownership marks.
  const alwaysPatched =
    scenario.operation === "upgrade" && run.traits.ownershipMarks && !isBuiltInGroup(groupOf(ref.apiVersion));
  if (unchanged && !run.serverSide && !alwaysPatched && !replaces(run)) {
    run.record({ subject, wave, effect: "unchanged", before });
    return [];
  }
  const request: WriteRequest = {
    object,
    namespace: scenario.namespace,
    manager: "helm",
    method: run.serverSide ? "apply" : !before || !original ? "create" : replaces(run) ? "replace" : "patch",
    ...options,
  };
  const result = await writeOrRecreate(run, subject, request);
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

/** Under --force, Helm 2 answers a refused patch by deleting the object and creating it anew. */
async function writeOrRecreate(run: Run, subject: ChartObject, request: WriteRequest): Promise<WriteResult> {
  const { server, scenario, traits } = run;
  const result = await server.write(request);
  const recreates = request.method === "patch" && scenario.flags.forceReplace && traits.force === "recreates";
  if (!result.refusal || !recreates) return result;
  const { removed, refusal } = await server.delete(subject.ref);
  if (refusal) return { ...result, refusal };
  run.sideDeletions.push({ subject, removed, by: "force" });
  return server.write({ ...request, method: "create" });
}

/** Binding writes the volume's name into a claim, and a replacement that lacks it is refused. */
function noteUnboundClaim(run: Run, { ref, label }: ChartObject, live: KubeObject): void {
  if (!replaces(run) || ref.kind !== "PersistentVolumeClaim" || textAt(live, "spec", "volumeName")) return;
  run.unchecked.push({
    what: `whether ${label} is bound`,
    why: `--${run.traits.forceFlag} fails on a bound claim. Give the live claim with --cluster, or leave the flag out.`,
  });
}

function isCurrent({ server, scenario }: Run, object: KubeObject, live: KubeObject): boolean {
  if (contains(live, { ...object, status: undefined })) return true;
  // A built-in object is stored with its defaults, and without its zero values.
  return server.isUpToDate(object, scenario.namespace);
}

function contains(live: Json | undefined, wanted: Json | undefined): boolean {
  if (wanted === undefined || wanted === null) return true;
  if (!isObject(wanted)) return sameJson(live, wanted);
  return Object.keys(wanted).every((key) => contains(field(live, key), wanted[key]));
}

/** Tries every object, whatever happens to the others. */
export async function createAll(run: Run, objects: readonly ChartObject[], firstWave = 0): Promise<Fault[]> {
  const faults: Fault[] = [];
  for (const [subject, wave] of inWaves(objects, firstWave)) {
    const forceConflicts = run.scenario.flags.forceConflicts && subject.delivery === "crds";
    faults.push(...(await send(run, subject, wave, { forceConflicts })));
  }
  return faults;
}

/** One object after another. A failed creation stops Helm at once; failed changes are gathered. */
export async function updateAll(
  run: Run,
  objects: readonly ChartObject[],
  originals: readonly ChartObject[],
  { takesOverUpdates }: Pick<Options, "takesOverUpdates">,
): Promise<void> {
  const { server, scenario } = run;
  run.checkpoint(clientOptionFaults(run, "update"), firstOnly);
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
    noteUnboundClaim(run, subject, live);
    const failure = replaces(run) ? "failed to replace object" : `cannot patch "${name}" with kind ${kind}`;
    const prefix = run.serverSide ? "" : `${failure}: `;
    const faults = await send(run, subject, wave, {
      original: original ? asSent(run, original) : live,
      forceConflicts: scenario.flags.forceConflicts,
      takesOverUpdates,
    });
    failedChanges.push(...faults.map((fault) => ({ ...fault, text: prefix + fault.text })));
  }
  run.checkpoint(failedChanges, (texts) => texts.join(" && "));
}

/** Deletes what the earlier manifest has and the later one lacks. */
export async function pruneAll(run: Run, earlier: ChartObject[], later: ChartObject[]): Promise<void> {
  const leaving = without(run.server, earlier, later);
  if (leaving.length === 0) return;
  run.begin("prune", "delete");
  const faults = await deleteAll(run, leaving, (_, live) => keptOnUpgrade(live, run.scenario.helm));
  const reported = faults.flatMap(({ obstacle, text }): Fault[] => {
    // Every Helm passes over an object that it cannot even read.
    if (
      !run.traits.failsOnUndeleted ||
      obstacle.kind !== "refused" ||
      run.server.checkRead(obstacle.subject.ref)
    )
      return [];
    const { ref } = obstacle.subject;
    const object = `namespace=${namespaceOn(run.server, ref)}, name=${ref.name}, kind=${ref.kind}`;
    return [{ obstacle, text: `failed to delete resource ${object}: ${text}` }];
  });
  run.checkpoint(reported, (texts) => texts.join(" && "));
}

/** Deletes each object that exists and is not kept. */
export async function deleteAll(
  run: Run,
  objects: readonly ChartObject[],
  isKept: (subject: ChartObject, live: KubeObject) => boolean,
): Promise<Fault[]> {
  const faults: Fault[] = [];
  for (const [subject, wave] of inWaves(objects)) {
    const before = run.server.get(subject.ref);
    if (!before || isKept(subject, before)) {
      run.record({ subject, wave, effect: before ? "keep" : "skip", before });
      continue;
    }
    const { removed, refusal } = await run.server.delete(subject.ref);
    run.record({ subject, wave, effect: "delete", before, removed });
    if (refusal) faults.push({ obstacle: { kind: "refused", subject, refusal }, text: refusal.message });
  }
  return faults;
}
