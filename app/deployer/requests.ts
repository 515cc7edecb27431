// Writing and deleting, each with its record in the trace.
import type { ChartObject } from "../deployment/objects.ts";
import { type Json, isObject, sameJson, field } from "../json/value.ts";
import type { WriteRequest, KubeObject, Refusal } from "../kube/types.ts";
import type { SideDeletion } from "../trace/trace.ts";
import { Run, type NewFailure } from "./run.ts";

/** The turn of each object: a run of one kind goes at the same time. */
export function inBatches(objects: readonly ChartObject[], first = 0): [ChartObject, number][] {
  let batch = first;
  return objects.map((subject, index) => {
    if (index > 0 && objects[index - 1]?.ref.kind !== subject.ref.kind) batch++;
    return [subject, batch];
  });
}

interface Writing {
  /** Whether the object is known to be as it should be already. */
  unchanged?: boolean;
  /** Whether an object that exists is left alone without an error. */
  skipsExisting?: boolean;
  /** Whether a refused change is answered by deleting the object and creating it anew. */
  recreates?: boolean;
}

export async function write(
  run: Run,
  subject: ChartObject,
  batch: number,
  request: WriteRequest,
  { unchanged, skipsExisting, recreates }: Writing = {},
): Promise<NewFailure[]> {
  const { server } = run;
  const before = server.get(subject.ref);
  const early = before ? undefined : server.refusalOfPod(subject, run.planned);
  if (early) {
    const result = { refusal: early.refusal, dropped: [], unchecked: [], broken: [] };
    run.record({ subject, batch, effect: "create", result });
    const bypass = (): void => {
      server.store(request);
      server.forceStart(subject.ref);
    };
    return [{ cause: { kind: "refused", subject, ...early }, text: early.refusal.message, bypass }];
  }
  let result = await server.write(request);
  if (result.refusal && recreates) {
    const refusal = await deleteOnTheSide(run, subject, "force");
    result = refusal ? { ...result, refusal } : await server.write({ ...request, method: "create" });
  }
  if (skipsExisting && result.refusal?.reason === "already-exists") {
    run.record({ subject, batch, effect: "skip", before });
    return [];
  }
  run.record({
    subject,
    batch,
    effect: unchanged ? "unchanged" : before ? "change" : "create",
    before,
    result,
  });
  const bypass = (): void => server.store(before ? { ...request, method: "apply" } : request);
  return refused(subject, result.refusal).map((failure) => ({ ...failure, bypass }));
}

/** Deletes each object that exists and is not kept. */
export async function deleteAll(
  run: Run,
  objects: readonly ChartObject[],
  isKept: (subject: ChartObject, live: KubeObject) => boolean,
): Promise<NewFailure[]> {
  const failures: NewFailure[] = [];
  for (const [subject, batch] of inBatches(objects)) {
    const before = run.server.get(subject.ref);
    if (!before || isKept(subject, before)) {
      run.record({ subject, batch, effect: before ? "keep" : "skip", before });
      continue;
    }
    const { removed, refusal } = await run.server.delete(subject.ref);
    run.record({ subject, batch, effect: "delete", before, removed });
    failures.push(...refused(subject, refusal));
  }
  return failures;
}

/** A deletion that is no step of its own. */
export async function deleteOnTheSide(
  run: Run,
  subject: ChartObject,
  by: SideDeletion["by"],
): Promise<Refusal | undefined> {
  const { removed, refusal } = await run.server.delete(subject.ref);
  if (removed.length > 0) run.sideDeletions.push({ subject, removed, by });
  return refusal;
}

export function refused(subject: ChartObject, refusal: Refusal | undefined): NewFailure[] {
  return refusal ? [{ cause: { kind: "refused", subject, refusal }, text: refusal.message }] : [];
}

/** Whether the live object has all that the manifest says. */
export function isCurrent({ server, deployment }: Run, object: KubeObject, live: KubeObject): boolean {
  if (contains(live, { ...object, status: undefined })) return true;
  // A built-in object is stored with its defaults, and without its zero values.
  return server.isUpToDate(object, deployment.namespace);
}

function contains(live: Json | undefined, wanted: Json | undefined): boolean {
  if (wanted === undefined || wanted === null) return true;
  if (!isObject(wanted)) return sameJson(live, wanted);
  return Object.keys(wanted).every((key) => contains(field(live, key), wanted[key]));
}
