import { compareStrings } from "../gotemplate/bytes.ts";
import { textAt } from "../json/value.ts";
import { finish } from "./finish.ts";
import { build } from "./gate.ts";
import { runHooks } from "./hooks.ts";
import { keptOnUninstall } from "./ownership.ts";
import type { Run } from "./run.ts";
import type { ChartObject, Release, Trace } from "./trace.ts";
import { deleteAll } from "./writes.ts";

export async function uninstall(run: Run, release: Release): Promise<Trace> {
  const { manifest, hooks, crds, resolved, revision } = release;
  const plan = { resolved, manifest, hooks, crds, revision, dropped: [], previous: release };
  if (run.scenario.flags.dryRun) return finish(run, plan);
  await removeRelease(run, manifest, hooks);

  const left = [
    ...crds,
    ...hooks.filter(({ hook }) => !hook?.events.some((event) => event.endsWith("-delete"))),
  ];
  recordLeftBehind(run, left);
  return finish(run, plan);
}

export async function removeRelease(run: Run, manifest: ChartObject[], hooks: ChartObject[]): Promise<void> {
  // However the release was written, its delete hooks are applied server-side.
  run.serverSide = run.traits.serverSideApply;
  const failed = (): string => `failed to delete release: ${run.scenario.release}`;
  const isKept = ({ document }: ChartObject): boolean => keptOnUninstall(document.content, run.scenario.helm);

  await runHooks(run, hooks, "pre-delete");
  run.begin("check", "check");
  run.checkpoint(
    build(
      run,
      manifest.filter((subject) => !isKept(subject)),
      { validate: false, stored: true },
    ),
    failed,
  );
  run.begin("release", "delete");
  run.checkpoint(await deleteAll(run, inUninstallOrder(run, manifest), isKept), failed);
  await runHooks(run, hooks, "post-delete");
}

function inUninstallOrder({ traits: { uninstallOrder } }: Run, manifest: ChartObject[]): ChartObject[] {
  const kind = ({ document }: ChartObject): string => textAt(document.content, "kind");
  const rank = (subject: ChartObject): number =>
    uninstallOrder.indexOf(kind(subject)) + 1 || uninstallOrder.length + 1;
  return manifest.toSorted((a, b) => rank(a) - rank(b) || compareStrings(kind(a), kind(b)));
}

/** What came from crds/ or as a hook is no part of the release. */
function recordLeftBehind(run: Run, objects: ChartObject[]): void {
  const left = objects.filter(({ ref }) => run.server.get(ref));
  if (left.length === 0) return;
  run.begin("crds", "skip");
  for (const subject of left)
    run.record({ subject, wave: 0, effect: "skip", before: run.server.get(subject.ref) });
}
