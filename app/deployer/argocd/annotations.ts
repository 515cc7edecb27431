// What Argo CD reads from an object's annotations, Helm's included.
import type { Deployment } from "../../deployment/deployment.ts";
import { type ChartObject, labelOf } from "../../deployment/objects.ts";
import type { Document, Hook } from "../../helm/types.ts";
import { textAt } from "../../json/value.ts";
import { withField, objectAt } from "../../kube/edit.ts";
import { annotation, isCrd } from "../../kube/objects.ts";
import type { KubeObject } from "../../kube/types.ts";
import { RESOURCE_POLICY } from "../../release/ownership.ts";

export const SYNC_WAVE = "argocd.argoproj.io/sync-wave";
export const SYNC_OPTIONS = "argocd.argoproj.io/sync-options";
export const HOOK = "argocd.argoproj.io/hook";

/** Each of Argo CD's hooks, and those of Helm that it stands for. It cannot tell an install from an upgrade. */
const HELM_HOOKS = {
  PreSync: ["pre-install", "pre-upgrade"],
  Sync: [],
  PostSync: ["post-install", "post-upgrade"],
  SyncFail: [],
  PreDelete: ["pre-delete"],
  PostDelete: ["post-delete"],
  Skip: [],
} satisfies Record<string, string[]>;

export type Phase = keyof typeof HELM_HOOKS;

/** Argo CD's names for Helm's delete policies. */
const POLICIES = new Map([
  ["BeforeHookCreation", "before-hook-creation"],
  ["HookSucceeded", "hook-succeeded"],
  ["HookFailed", "hook-failed"],
]);

export function listIn(object: KubeObject, key: string): string[] {
  return (annotation(object, key) ?? "")
    .split(",")
    .map((item) => item.trim())
    .filter(Boolean);
}

export function isHook(object: KubeObject): boolean {
  return [HOOK, "helm.sh/hook"].some((key) => annotation(object, key) !== undefined);
}

/** None for a hook that Argo CD never runs, such as a test. Its own annotation overrides Helm's. */
export function phasesOf(object: KubeObject): Phase[] {
  if (!isHook(object)) return ["Sync"];
  const all = Object.keys(HELM_HOOKS) as Phase[];
  const own = all.filter((phase) => listIn(object, HOOK).includes(phase));
  const events = listIn(object, "helm.sh/hook");
  return own.length > 0
    ? own
    : all.filter((phase) => HELM_HOOKS[phase].some((event) => events.includes(event)));
}

export function waveOf(object: KubeObject): number {
  const texts = [SYNC_WAVE, "helm.sh/hook-weight"].map((key) => annotation(object, key) ?? "");
  return Number(texts.find((text) => /^[+-]?\d+$/.test(text)) ?? 0);
}

/** The object as Argo CD sees it: a hook by either annotation, and with a name where it has only a `generateName`. */
export function asArgoSees(subject: ChartObject, revision: number): ChartObject {
  const { object, document, ref } = subject;
  if (!isHook(object)) return subject;
  const policies = [
    ...listIn(object, `${HOOK}-delete-policy`).flatMap((name) => POLICIES.get(name) ?? []),
    ...listIn(object, "helm.sh/hook-delete-policy").filter((name) => [...POLICIES.values()].includes(name)),
  ];
  // A document works some things out on demand, so it cannot be spread.
  const hook: Hook = Object.assign(Object.create(document) as Document, {
    events: annotation(object, HOOK) === undefined && subject.hook ? subject.hook.events : phasesOf(object),
    weight: waveOf(object),
    deletePolicies: policies.length > 0 ? policies : ["before-hook-creation"],
  });
  const prefix = textAt(object, "metadata", "generateName");
  if (ref.name || !prefix) return { ...subject, delivery: "hook", hook };
  // As long as the real one, which has the commit, the phase and the time.
  const phase = phasesOf(object)[0]?.toLowerCase() ?? "sync";
  const name = `${prefix}xxxxxxx-${phase}-${String(revision).padStart(10, "0")}`;
  const named = withField(object, "metadata", withField(objectAt(object, "metadata"), "name", name));
  return {
    ...subject,
    delivery: "hook",
    hook,
    object: named,
    ref: { ...ref, name },
    label: labelOf({ ...ref, name }),
  };
}

/** The value of a sync option for an object: its own, or else the Application's. */
export function optionOf(name: string, { flags }: Deployment, object: KubeObject = {}): string | undefined {
  const options = [...listIn(object, SYNC_OPTIONS), ...(flags.syncOptions ?? []).toReversed()];
  return options.find((option) => option.startsWith(`${name}=`))?.slice(name.length + 1);
}

/** A CRD is never tracked, so it is neither pruned nor deleted. With `confirm`, Argo CD waits for a person. */
export function isSpared(live: KubeObject, option: "Prune" | "Delete", deployment: Deployment): boolean {
  if (isCrd(live) || listIn(live, RESOURCE_POLICY).includes("keep")) return true;
  return optionOf(option, deployment, live) === "false";
}
