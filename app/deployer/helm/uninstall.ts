import type { ChartObject } from "../../deployment/objects.ts";
import { compareStrings } from "../../gotemplate/bytes.ts";
import { HELM_TRAITS } from "../../helm/versions.ts";
import { textAt } from "../../json/value.ts";
import { chartOf, type Release } from "../../release/release.ts";
import type { Trace } from "../../trace/trace.ts";
import { build } from "../check.ts";
import { deleteAll } from "../requests.ts";
import { finishUnstarted, finishWith } from "./finish.ts";
import { runHooks } from "./hooks.ts";
import { plan } from "./planned.ts";
import { keptOnUninstall } from "./profile.ts";
import { refuseForHistory } from "./release-state.ts";
import { HelmRun, CHECK, RELEASE, CRDS } from "./run.ts";
import { waitForDeletion } from "./waits.ts";

export async function uninstall(run: HelmRun): Promise<Trace> {
  const { last: release, deployment } = run;
  const { dryRun, keepHistory, ignoreNotFound } = deployment.flags;
  if (!release) {
    const context = dryRun ? "" : `uninstall: Release not loaded: ${deployment.release}: `;
    if (!ignoreNotFound) refuseForHistory(run, "absent", `${context}release: not found`);
    return finishUnstarted(run);
  }
  const isOver = release.status === "uninstalled";
  if (isOver && keepHistory && !dryRun)
    refuseForHistory(run, "uninstalled", `the release named "${deployment.release}" is already deleted`);
  const { chart, manifest, hooks, origin } = release;
  const { crds } = chartOf(release);
  if (!dryRun && !isOver) {
    await removeRelease(run, manifest, hooks);
    const otherHooks = hooks.filter(({ hook }) => !hook?.events.some((event) => event.endsWith("-delete")));
    recordLeftBehind(run, [...crds, ...otherHooks]);
  }
  const objects = [...crds, ...manifest, ...hooks];
  const kept: Release | undefined = keepHistory ? { ...release, status: "uninstalled" } : undefined;
  return finishWith(run, kept, { chart, resolved: origin?.resolved, objects, previous: release });
}

export async function removeRelease(
  run: HelmRun,
  manifest: ChartObject[],
  hooks: ChartObject[],
): Promise<void> {
  // However the release was written, its delete hooks are applied server-side.
  run.serverSide = run.traits.serverSideApply;
  const failed = (): string => `failed to delete release: ${run.deployment.release}`;
  const isKept = ({ document }: ChartObject): boolean => keptOnUninstall(document.content, run.traits);

  plan(run, [...manifest, ...hooks]);
  await runHooks(run, hooks, "pre-delete");
  run.begin(CHECK);
  run.checkpoint(
    build(
      run,
      manifest.filter((subject) => !isKept(subject)),
      { validate: false, stored: true },
    ),
    failed,
  );
  run.begin({ ...RELEASE, label: "Delete", role: "delete" });
  run.checkpoint(await deleteAll(run, inUninstallOrder(run, manifest), isKept), failed);
  waitForDeletion(run, manifest);
  await runHooks(run, hooks, "post-delete");
}

function inUninstallOrder(run: HelmRun, manifest: ChartObject[]): ChartObject[] {
  const { uninstallOrder } = HELM_TRAITS[run.deployment.helm];
  const kind = ({ document }: ChartObject): string => textAt(document.content, "kind");
  const rank = (subject: ChartObject): number =>
    uninstallOrder.indexOf(kind(subject)) + 1 || uninstallOrder.length + 1;
  return manifest.toSorted((a, b) => rank(a) - rank(b) || compareStrings(kind(a), kind(b)));
}

/** What came from crds/ or as a hook is no part of the release. */
function recordLeftBehind(run: HelmRun, objects: ChartObject[]): void {
  const left = objects.filter(({ ref }) => run.server.get(ref));
  if (left.length === 0) return;
  run.begin({ ...CRDS, label: "Left behind", skipped: true });
  run.skip(left);
}
