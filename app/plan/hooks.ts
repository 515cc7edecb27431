import { compareStrings } from "../gotemplate/bytes.ts";
import type { Hook } from "../helm/types.ts";
import { textAt } from "../json/value.ts";
import { isCrd } from "../kube/objects.ts";
import { groupBy } from "../collections/group-by.ts";
import { build } from "./gate.ts";
import { crdsAmong } from "./objects.ts";
import type { Phase } from "./phases.ts";
import { awaitHookJobs } from "./refused-pods.ts";
import type { Fault, Run } from "./run.ts";
import type { ChartObject } from "./trace.ts";
import { bracketed, creationErrors, firstOnly } from "./wording.ts";
import { createAll } from "./writes.ts";

const EVENTS = {
  "crd-install": { phase: "crds", failure: "" },
  "pre-install": { phase: "pre-hooks", failure: "failed pre-install: " },
  "post-install": { phase: "post-hooks", failure: "failed post-install: " },
  "pre-upgrade": { phase: "pre-hooks", failure: "pre-upgrade hooks failed: " },
  "post-upgrade": { phase: "post-hooks", failure: "post-upgrade hooks failed: " },
  "pre-rollback": { phase: "pre-hooks", failure: "" },
  "post-rollback": { phase: "post-hooks", failure: "" },
  "pre-delete": { phase: "pre-hooks", failure: "" },
  "post-delete": { phase: "post-hooks", failure: "uninstallation completed with 1 error(s): " },
} satisfies Record<string, { phase: Phase; failure: string }>;

type HookEvent = keyof typeof EVENTS;

/** The hooks of one event with their objects, by weight and then name. */
function inTurn(hooks: readonly ChartObject[], event: HookEvent): [Hook, ChartObject[]][] {
  const name = (hook: Hook): string => textAt(hook.content, "metadata", "name");
  return [...groupBy(hooks, ({ hook }) => hook)]
    .filter((entry): entry is [Hook, ChartObject[]] => !!entry[0]?.events.includes(event))
    .sort(([a], [b]) => a.weight - b.weight || compareStrings(name(a), name(b)));
}

function deletesOn(run: Run, hook: Hook, policy: string): boolean {
  if (!run.traits.safeHookPolicies) return hook.deletePolicies.includes(policy);
  if (hook.content && isCrd(hook.content)) return false;
  return (hook.deletePolicies.length > 0 ? hook.deletePolicies : ["before-hook-creation"]).includes(policy);
}

async function deleteHook(run: Run, objects: ChartObject[]): Promise<Fault[]> {
  const faults: Fault[] = [];
  for (const subject of objects) {
    const { removed, refusal } = await run.server.delete(subject.ref);
    if (removed.length > 0) run.sideDeletions.push({ subject, removed, by: "hook-policy" });
    if (refusal) faults.push({ obstacle: { kind: "refused", subject, refusal }, text: refusal.message });
  }
  return faults;
}

export async function runHooks(run: Run, hooks: readonly ChartObject[], event: HookEvent): Promise<void> {
  const turns = inTurn(hooks, event);
  if (turns.length === 0) return;
  const { phase, failure } = EVENTS[event];
  const { helm, flags } = run.scenario;
  if (flags.noHooks || (event === "crd-install" && flags.noCrdHook)) {
    run.begin(phase, "skip");
    turns.forEach(([, objects], wave) =>
      objects.forEach((subject) => run.record({ subject, wave, effect: "skip" })),
    );
    return;
  }
  run.begin(phase, "apply");
  for (const [wave, [hook, objects]] of turns.entries()) {
    const deletesFirst = deletesOn(run, hook, "before-hook-creation");
    const unbuilt = build(run, objects, { validate: true });
    const purpose = deletesFirst && unbuilt[0]?.obstacle.kind === "no-such-kind" ? "deleting" : event;
    run.checkpoint(
      unbuilt,
      (texts) =>
        `${failure}unable to build kubernetes object for ${purpose} hook ${hook.template}: ${bracketed(texts)}`,
    );
    if (deletesFirst) run.checkpoint(await deleteHook(run, objects), (texts) => failure + firstOnly(texts));
    const refused = await createAll(run, objects, wave);
    const context = helm === 2 ? "" : `${failure}warning: Hook ${event} ${hook.template} failed: `;
    run.checkpoint(refused, (texts) => context + creationErrors(helm, texts));
    await awaitHookJobs(run, objects, failure);
  }
  for (const [hook, objects] of turns.toReversed()) {
    if (deletesOn(run, hook, "hook-succeeded"))
      run.checkpoint(await deleteHook(run, objects), (texts) => failure + firstOnly(texts));
  }
}

/** CRDs whose hook never runs belong in the trace, as a step that is skipped. */
export function showDroppedCrds(run: Run, dropped: readonly ChartObject[]): void {
  const crds = crdsAmong(dropped);
  if (crds.length === 0) return;
  const last = run.steps.at(-1);
  if (last?.phase !== "crds" || last.action !== "skip") run.begin("crds", "skip");
  for (const subject of crds)
    run.record({ subject, wave: 0, effect: "skip", before: run.server.get(subject.ref) });
}
