import { groupBy } from "../../collections/group-by.ts";
import { crdsAmong, type ChartObject } from "../../deployment/objects.ts";
import { compareStrings } from "../../gotemplate/bytes.ts";
import type { Hook } from "../../helm/types.ts";
import { textAt } from "../../json/value.ts";
import { isCrd } from "../../kube/objects.ts";
import { build } from "../check.ts";
import { bracketed, firstOnly } from "../client-errors.ts";
import { refused, deleteOnTheSide } from "../requests.ts";
import type { NewFailure, StepName } from "../run.ts";
import { HelmRun, CRDS } from "./run.ts";
import { awaitHookJobs } from "./waits.ts";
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
} satisfies Record<string, { phase: string; failure: string }>;

type HookEvent = keyof typeof EVENTS;

/** The hooks of one event with their objects, by weight and then name. */
function inTurn(hooks: readonly ChartObject[], event: HookEvent): [Hook, ChartObject[]][] {
  const name = (hook: Hook): string => textAt(hook.content, "metadata", "name");
  return [...groupBy(hooks, ({ hook }) => hook)]
    .filter((entry): entry is [Hook, ChartObject[]] => !!entry[0]?.events.includes(event))
    .sort(([a], [b]) => a.weight - b.weight || compareStrings(name(a), name(b)));
}

function deletesOn(run: HelmRun, hook: Hook, policy: string): boolean {
  if (!run.traits.safeHookPolicies) return hook.deletePolicies.includes(policy);
  if (hook.content && isCrd(hook.content)) return false;
  return (hook.deletePolicies.length > 0 ? hook.deletePolicies : ["before-hook-creation"]).includes(policy);
}

async function deleteHook(run: HelmRun, objects: ChartObject[]): Promise<NewFailure[]> {
  const failures: NewFailure[] = [];
  for (const subject of objects)
    failures.push(...refused(subject, await deleteOnTheSide(run, subject, "hook-policy")));
  return failures;
}

/** When the last of these does not finish, Helm heeds its hook-failed, and the hook-succeeded of the others. */
async function tidyAfterFailure(run: HelmRun, turns: [Hook, ChartObject[]][]): Promise<void> {
  for (const [index, [hook, objects]] of turns.entries()) {
    if (!deletesOn(run, hook, index === turns.length - 1 ? "hook-failed" : "hook-succeeded")) continue;
    for (const { ref } of objects) await run.stopped?.server.delete(ref);
  }
}

export async function runHooks(run: HelmRun, hooks: readonly ChartObject[], event: HookEvent): Promise<void> {
  const turns = inTurn(hooks, event);
  if (turns.length === 0) return;
  const { phase, failure } = EVENTS[event];
  const { flags } = run.deployment;
  const { namesHooks, creationErrors } = run.traits.wording;
  const step: StepName = { label: `${event.replace(/^p/, "P")} hooks`, role: "write", phase };
  if (flags.noHooks || (event === "crd-install" && flags.noCrdHook)) {
    run.begin({ ...step, skipped: true });
    turns.forEach(([, objects], batch) =>
      objects.forEach((subject) => run.record({ subject, batch, effect: "skip" })),
    );
    return;
  }
  run.begin(step);
  for (const [batch, [hook, objects]] of turns.entries()) {
    const deletesFirst = deletesOn(run, hook, "before-hook-creation");
    const unbuilt = build(run, objects, { validate: true });
    const purpose = deletesFirst && unbuilt[0]?.cause.kind === "no-such-kind" ? "deleting" : event;
    run.checkpoint(
      unbuilt,
      (texts) =>
        `${failure}unable to build kubernetes object for ${purpose} hook ${hook.template}: ${bracketed(texts)}`,
    );
    if (deletesFirst) run.checkpoint(await deleteHook(run, objects), (texts) => failure + firstOnly(texts));
    const refused = await createAll(run, objects, batch);
    const context = namesHooks ? `${failure}warning: Hook ${event} ${hook.template} failed: ` : "";
    run.checkpoint(refused, (texts) => context + creationErrors(texts));
    const wasGoing = !run.stopped;
    await awaitHookJobs(run, objects, failure);
    if (wasGoing && run.stopped) await tidyAfterFailure(run, turns.slice(0, batch + 1));
  }
  for (const [hook, objects] of turns.toReversed()) {
    if (deletesOn(run, hook, "hook-succeeded"))
      run.checkpoint(await deleteHook(run, objects), (texts) => failure + firstOnly(texts));
  }
}

/** CRDs whose hook never runs belong in the trace, as a step that is skipped. */
export function showDroppedCrds(run: HelmRun, dropped: readonly ChartObject[]): void {
  const crds = crdsAmong(dropped);
  if (crds.length === 0) return;
  const last = run.steps.at(-1);
  const label = crds.every(({ delivery }) => delivery === "crd-install") ? "crd-install hooks" : CRDS.label;
  if (last?.phase !== CRDS.phase || !last.skipped) run.begin({ ...CRDS, label, skipped: true });
  run.skip(crds);
}
