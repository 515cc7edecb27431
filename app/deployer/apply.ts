// `kubectl apply`, for the deployers that are built on it.
import type { ChartObject } from "../deployment/objects.ts";
import { unless } from "../errors/unless.ts";
import { sameJson, textAt } from "../json/value.ts";
import { objectAt } from "../kube/edit.ts";
import { LAST_APPLIED } from "../kube/metadata.ts";
import { annotation } from "../kube/objects.ts";
import type { KubeObject } from "../kube/types.ts";
import { isCurrent, write } from "./requests.ts";
import { Run, type NewFailure } from "./run.ts";

export interface Applying {
  manager: string;
  serverSide?: boolean;
  forceConflicts?: boolean;
  /** What was applied last time, where the live object's own annotation does not say. */
  original?: KubeObject;
  /** `--force`: an object that cannot be changed is deleted and created anew. */
  force?: boolean;
  /** `--validate=strict`, which is kubectl's own default. */
  strict?: boolean;
}

function lastAppliedOf(live: KubeObject): KubeObject | undefined {
  return unless(SyntaxError, () => objectAt(JSON.parse(annotation(live, LAST_APPLIED) ?? "")));
}

/** The object's kind must be served. */
export async function apply(
  run: Run,
  subject: ChartObject,
  batch: number,
  applying: Applying,
): Promise<NewFailure[]> {
  const { manager, serverSide, forceConflicts, force, strict } = applying;
  const { object } = subject;
  const before = run.server.get(subject.ref);
  const original = before && (lastAppliedOf(before) ?? applying.original);
  const unchanged =
    !!before && sameJson(applying.original ?? original, object) && isCurrent(run, object, before);
  const request = { object, namespace: run.deployment.namespace, manager };
  if (serverSide)
    return write(
      run,
      subject,
      batch,
      { ...request, method: "apply", forceConflicts, takesOverUpdates: true },
      { unchanged },
    );
  if (unchanged) {
    run.record({ subject, batch, effect: "unchanged", before });
    return [];
  }
  const method = before ? "patch" : "create";
  return write(
    run,
    subject,
    batch,
    { ...request, method, original, lastApplied: true, strict },
    { recreates: force && !!before },
  );
}

/** The failure of an object that has only a generateName. */
export function unnamed(subject: ChartObject): NewFailure[] {
  const prefix = textAt(subject.object, "metadata", "generateName");
  if (!prefix || textAt(subject.object, "metadata", "name")) return [];
  const text = `from ${prefix}: cannot use generate name with apply`;
  return [{ cause: { kind: "unappliable", why: "generate-name", subject }, text }];
}
