// How Helm's client creates, updates and deletes lists of objects.
import { flagName } from "../../deployment/flags.ts";
import { identityOn, namespaceOn, without, type ChartObject } from "../../deployment/objects.ts";
import { sameJson, textAt } from "../../json/value.ts";
import { isBuiltInGroup } from "../../kube/built-in.ts";
import { groupOf } from "../../kube/objects.ts";
import type { KubeObject, WriteRequest } from "../../kube/types.ts";
import { withOwnership } from "../../release/ownership.ts";
import { firstOnly } from "../client-errors.ts";
import { write, inBatches, deleteAll, isCurrent } from "../requests.ts";
import type { NewFailure } from "../run.ts";
import { keptOnPrune } from "./profile.ts";
import { refusedOptions } from "./refused-flags.ts";
import { HelmRun, PRUNE } from "./run.ts";
import { applyFailed } from "./wording.ts";

function asSent(run: HelmRun, { object, delivery }: ChartObject): KubeObject {
  return delivery === "template" && run.traits.ownershipMarks
    ? withOwnership(object, run.deployment)
    : object;
}

type Options = Pick<WriteRequest, "original" | "forceConflicts" | "takesOverUpdates">;

function replaces({ deployment, traits, serverSide }: HelmRun): boolean {
  return !!deployment.flags.forceReplace && traits.force === "replaces" && !serverSide;
}

/** Sends one object; with an `original`, as a change to what was sent before. */
async function send(
  run: HelmRun,
  subject: ChartObject,
  batch: number,
  options: Options = {},
): Promise<NewFailure[]> {
  const { original } = options;
  const { server, deployment } = run;
  const { ref } = subject;
  if (!server.resolve(ref.apiVersion, ref.kind)) {
    // The check before this has failed on it already.
    run.record({ subject, batch, effect: "create" });
    return [];
  }
  const object = asSent(run, subject);
  const before = server.get(ref);
  const unchanged = !!before && !!original && sameJson(original, object) && isCurrent(run, object, before);
  // For a custom kind the client compares with the stored manifest alone, which lacks the ownership marks.
  const alwaysPatched =
    deployment.operation !== "install" &&
    run.traits.ownershipMarks &&
    !isBuiltInGroup(groupOf(ref.apiVersion));
  if (unchanged && !run.serverSide && !alwaysPatched && !replaces(run)) {
    run.record({ subject, batch, effect: "unchanged", before });
    return [];
  }
  const request: WriteRequest = {
    object,
    namespace: deployment.namespace,
    manager: run.traits.fieldManager,
    method: run.serverSide ? "apply" : !before || !original ? "create" : replaces(run) ? "replace" : "patch",
    ...options,
  };
  const failures = await write(run, subject, batch, request, {
    unchanged,
    skipsExisting: subject.delivery === "crds",
    recreates:
      request.method === "patch" && deployment.flags.forceReplace && run.traits.force === "recreates",
  });
  return failures.map(({ cause, ...failure }) => ({
    ...failure,
    cause,
    ...(run.serverSide &&
      cause.kind === "refused" && { text: applyFailed(ref, namespaceOn(server, ref), cause.refusal) }),
  }));
}

/** Binding writes the volume's name into a claim, and a replacement that lacks it is refused. */
function noteUnboundClaim(run: HelmRun, { ref, label }: ChartObject, live: KubeObject): void {
  if (!replaces(run) || ref.kind !== "PersistentVolumeClaim" || textAt(live, "spec", "volumeName")) return;
  run.unchecked.push({
    what: `whether ${label} is bound`,
    why: `--${flagName("forceReplace", run.deployment.helm)} fails on a bound claim. Give the live claim with --cluster, or leave the flag out.`,
  });
}

/** Tries every object, whatever happens to the others. */
export async function createAll(
  run: HelmRun,
  objects: readonly ChartObject[],
  firstBatch = 0,
): Promise<NewFailure[]> {
  const failures: NewFailure[] = [];
  for (const [subject, batch] of inBatches(objects, firstBatch)) {
    const forceConflicts = run.deployment.flags.forceConflicts && subject.delivery === "crds";
    failures.push(...(await send(run, subject, batch, { forceConflicts })));
  }
  return failures;
}

/** One object after another. A failed creation stops Helm at once; failed changes are gathered. */
export async function updateAll(
  run: HelmRun,
  objects: readonly ChartObject[],
  originals: readonly ChartObject[],
  { takesOverUpdates }: Pick<Options, "takesOverUpdates">,
): Promise<void> {
  const { server, deployment } = run;
  run.checkpoint(refusedOptions(run, "update"), firstOnly);
  const known = new Map(originals.map((original) => [identityOn(server, original.ref), original]));
  const failedChanges: NewFailure[] = [];
  for (const [subject, batch] of inBatches(objects)) {
    const { kind, name } = subject.ref;
    const live = server.get(subject.ref);
    if (!live) {
      run.checkpoint(
        await send(run, subject, batch),
        (texts) => `failed to create resource: ${firstOnly(texts)}`,
      );
      continue;
    }
    const original = known.get(identityOn(server, subject.ref));
    if (!original && !run.traits.serverSideApply) {
      const text = run.traits.wording.notInRelease(subject.ref);
      run.record({ subject, batch, effect: "change", before: live });
      run.checkpoint([{ cause: { kind: "not-owned", subject, live }, text }], firstOnly);
      continue;
    }
    noteUnboundClaim(run, subject, live);
    const failure = replaces(run) ? "failed to replace object" : `cannot patch "${name}" with kind ${kind}`;
    const prefix = run.serverSide ? "" : `${failure}: `;
    const failures = await send(run, subject, batch, {
      original: original ? asSent(run, original) : live,
      forceConflicts: deployment.flags.forceConflicts,
      takesOverUpdates,
    });
    failedChanges.push(...failures.map((failure) => ({ ...failure, text: prefix + failure.text })));
  }
  run.checkpoint(failedChanges, (texts) => texts.join(" && "));
}

/** Deletes what the earlier manifest has and the later one lacks. */
export async function pruneAll(run: HelmRun, earlier: ChartObject[], later: ChartObject[]): Promise<void> {
  const leaving = without(run.server, earlier, later);
  if (leaving.length === 0) return;
  run.begin(PRUNE);
  const failures = await deleteAll(run, leaving, (_, live) => keptOnPrune(live, run.traits));
  const reported = failures.flatMap(({ cause, text }): NewFailure[] => {
    // Every Helm passes over an object that it cannot even read.
    if (!run.traits.failsOnUndeleted || cause.kind !== "refused" || run.server.checkRead(cause.subject.ref))
      return [];
    const { ref } = cause.subject;
    const object = `namespace=${namespaceOn(run.server, ref)}, name=${ref.name}, kind=${ref.kind}`;
    return [{ cause, text: `failed to delete resource ${object}: ${text}` }];
  });
  run.checkpoint(reported, (texts) => texts.join(" && "));
}
