// What an operation deletes of all that the cluster held before it.
import type { ChartObject } from "../../deployment/objects.ts";
import { listAt, textAt } from "../../json/value.ts";
import type { KubeObject, StoredObject } from "../../kube/types.ts";
import type { SideDeletion, Trace } from "../../trace/trace.ts";
import { touchesOf } from "./failures.ts";

export type Cause = SideDeletion["by"] | "upgrade" | "rollback" | "uninstall";

export interface Deletion {
  subject: ChartObject;
  /** All that went, the object itself included. */
  removed: StoredObject[];
  by: Cause;
}

export const CAUSES: Record<Cause, { actor: string; why: string; advice: string }> = {
  upgrade: {
    actor: "The upgrade",
    why: "An upgrade deletes whatever has left the manifest. It reads helm.sh/resource-policy from the live object, so a policy in the new chart does not count.",
    advice: "Annotate the live object with helm.sh/resource-policy=keep before the upgrade.",
  },
  rollback: {
    actor: "The rollback",
    why: "A rollback deletes whatever the last revision has and the earlier one lacks. It reads helm.sh/resource-policy from the live object.",
    advice: "Annotate the live object with helm.sh/resource-policy=keep before the rollback.",
  },
  uninstall: {
    actor: "The uninstall",
    why: "An uninstall deletes the whole manifest. It reads helm.sh/resource-policy from the stored manifest, so an annotation added with kubectl does not count.",
    advice: "First upgrade to a chart whose templates have the annotation helm.sh/resource-policy: keep.",
  },
  atomic: {
    actor: "The cleanup after the failure",
    why: "After a failure, --atomic deletes the objects that are new to the release, including those that it adopted.",
    advice: "Leave out --atomic while the release adopts objects, or give them the keep policy.",
  },
  force: {
    actor: "Forcing the upgrade",
    why: "With --force, Helm 2 deletes an object that it cannot patch, and recreates it.",
    advice: "Leave out --force, and fix the change that the server refuses.",
  },
  "hook-policy": {
    actor: "A hook's delete policy",
    why: "The policy deletes the hook's object, and everything that depends on it.",
    advice: "Make the object an ordinary template, or change its delete policy.",
  },
};

export function deletionsOf(trace: Trace): Deletion[] {
  const { operation } = trace.deployment;
  const by = operation === "install" ? "upgrade" : operation;
  const inSteps = touchesOf(trace).flatMap(({ subject, removed }): Deletion[] =>
    removed?.length ? [{ subject, removed, by }] : [],
  );
  return [...inSteps, ...trace.sideDeletions].filter(({ subject }) => trace.before.server.get(subject.ref));
}

const STORES = new Set(["PersistentVolumeClaim", "PersistentVolume", "Namespace"]);

/** Whether it stands for something that no chart can write again. */
export function holdsData({ ref }: Pick<StoredObject, "ref">): boolean {
  return ref.apiVersion === "v1" && STORES.has(ref.kind);
}

/** Whether it is a StatefulSet whose claims the cluster deletes along with it. */
export function takesClaimsAlong(object: KubeObject | undefined): boolean {
  return (
    textAt(object, "kind") === "StatefulSet" &&
    textAt(object, "spec", "persistentVolumeClaimRetentionPolicy", "whenDeleted") === "Delete" &&
    listAt(object, "spec", "volumeClaimTemplates").length > 0
  );
}
