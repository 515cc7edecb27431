// Deleting an Application with its resources.
import { groupBy } from "../../collections/group-by.ts";
import type { ChartObject } from "../../deployment/objects.ts";
import type { Release } from "../../release/release.ts";
import { build } from "../check.ts";
import { firstOnly } from "../client-errors.ts";
import { deleteAll } from "../requests.ts";
import { Run } from "../run.ts";
import { unready, undeleted } from "../waits.ts";
import { type Phase, waveOf, isSpared, phasesOf } from "./annotations.ts";
import { applyWave, deleteHooks } from "./apply-wave.ts";
import { trackedBy } from "./tracking.ts";
import { byKindAndName } from "./waves.ts";

export async function awaitDeletion(run: Run, objects: ChartObject[]): Promise<void> {
  await unready(run, []);
  run.checkpoint(undeleted(run, objects), firstOnly);
}

async function runDeleteHooks(
  run: Run,
  hooks: ChartObject[],
  phase: Phase,
  jsonPhase: string,
): Promise<void> {
  const own = hooks.filter(({ object }) => phasesOf(object).includes(phase)).sort(byKindAndName);
  if (own.length === 0) return;
  // They are created all at once, whatever their waves.
  run.begin({ label: phase, role: "write", phase: jsonPhase });
  run.checkpoint(build(run, own, { validate: false }), firstOnly);
  await applyWave(run, own, own);
}

/** A wave is deleted all at once and until it is gone: so no webhook of its own holds it up, and no operator of its own helps. */
function inDeletionOrder(objects: ChartObject[]): ChartObject[] {
  const isWebhook = ({ ref }: ChartObject): number => Number(ref.kind.endsWith("WebhookConfiguration"));
  return objects.toSorted((a, b) => isWebhook(b) - isWebhook(a) || byKindAndName(a, b));
}

export async function deleteApplication(run: Run, previous: Release): Promise<void> {
  const { manifest, hooks } = previous;
  const { server, deployment } = run;
  const isDeleteHook = ({ object }: ChartObject): boolean =>
    phasesOf(object).some((phase) => phase.endsWith("Delete"));
  const tracked = [
    ...trackedBy(run, previous),
    ...hooks.filter((subject) => !isDeleteHook(subject) && server.get(subject.ref)),
  ];
  run.planned = [...manifest, ...hooks];
  await runDeleteHooks(run, hooks, "PreDelete", "pre-hooks");
  const waves = [...groupBy(tracked, ({ object }) => waveOf(object))].sort(([a], [b]) => b - a);
  for (const [number, objects] of waves) {
    run.begin({
      label: waves.length > 1 ? `Delete wave ${number}` : "Delete",
      role: "delete",
      phase: "release",
    });
    run.checkpoint(
      await deleteAll(run, inDeletionOrder(objects), (_, live) => isSpared(live, "Delete", deployment)),
      firstOnly,
    );
    await awaitDeletion(run, objects);
  }
  await runDeleteHooks(run, hooks, "PostDelete", "post-hooks");
  await deleteHooks(run, hooks.filter(isDeleteHook), "hook-succeeded");
}
