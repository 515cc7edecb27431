import { readCrdsFolder, without, type ChartObject } from "../../deployment/objects.ts";
import { withoutUnrendered } from "../../deployment/unrendered.ts";
import { isPending, lastSuccessful, type Release, runningRevision } from "../../release/release.ts";
import { configure } from "../../release/values.ts";
import type { Trace } from "../../trace/trace.ts";
import { build } from "../check.ts";
import { bracketed, firstOnly } from "../client-errors.ts";
import { adopt } from "./adopt.ts";
import { skipCrdsFolder } from "./crds-folder.ts";
import { finish, type Prepared } from "./finish.ts";
import { runHooks, showDroppedCrds } from "./hooks.ts";
import { install } from "./install.ts";
import { invalidLabels } from "./refused-flags.ts";
import { checkReleaseSize } from "./release-size.ts";
import { refuseForHistory } from "./release-state.ts";
import { checkLoadable, render } from "./render.ts";
import { rollBack } from "./rollback.ts";
import { HelmRun, RELEASE, CHECK } from "./run.ts";
import { undoIfAtomic } from "./undo.ts";
import { waitForPods } from "./waits.ts";
import { pruneAll, updateAll } from "./writes.ts";

/** Gives the revision to start from, as it would be once whatever the history refuses is mended. */
function checkHistory(run: HelmRun): Release | undefined {
  const { last, deployment } = run;
  if (last && isPending(last)) {
    refuseForHistory(run, "pending", "another operation (install/upgrade/rollback) is in progress");
    return lastSuccessful(last) ?? last;
  }
  const running = last && runningRevision(last);
  if (!running)
    refuseForHistory(
      run,
      last ? "not-deployed" : "absent",
      `"${deployment.release}" has no deployed releases`,
    );
  return running;
}

export async function upgrade(run: HelmRun): Promise<Trace> {
  const { deployment, last } = run;
  const previous = checkHistory(run);
  // With nothing to start from, the rest of the trace is that of `upgrade --install`.
  if (!previous || !last) return install(run);
  const revision = last.revision + 1;

  const resolved = configure(deployment, previous);
  run.serverSide &&= last.serverSide || !!deployment.flags.serverSide;
  checkLoadable(run, resolved);

  const crdFiles = readCrdsFolder(resolved, deployment.namespace);
  await (run.applyCrdsFolder ?? skipCrdsFolder)(run, crdFiles);
  const crds = crdFiles.flatMap(({ objects }) => objects);
  const rendered = await render(run, resolved, crds, revision);
  const { manifest, hooks } = rendered;
  showDroppedCrds(run, [...rendered.dropped, ...hooks.filter(({ delivery }) => delivery === "crd-install")]);
  const prepared: Prepared = { resolved, ...rendered, crds, previous };

  const arriving = without(run.server, manifest, previous.manifest);
  const adopted = checkManifests(run, previous.manifest, manifest, arriving);
  if (deployment.flags.dryRun) return finish(run, prepared);
  run.checkpoint(invalidLabels(run, revision), firstOnly);
  await checkReleaseSize(run, resolved.chart, rendered.rendering, revision);

  const stored = !run.stopped;
  await runHooks(run, hooks, "pre-upgrade");
  run.begin(RELEASE);
  const takesOverUpdates = !previous.serverSide;
  await updateAll(run, manifest, [...previous.manifest, ...adopted], { takesOverUpdates });
  await pruneAll(run, withoutUnrendered(previous.manifest, rendered.rendering), manifest);
  await waitForPods(run, manifest);
  await runHooks(run, hooks, "post-upgrade");
  const target = lastSuccessful(last);
  if (stored) await undoIfAtomic(run, target && ((undoing) => rollBack(undoing, manifest, target)));
  return finish(run, prepared);
}

/** The gate: gives the objects that the release adopts. */
function checkManifests(
  run: HelmRun,
  old: ChartObject[],
  manifest: ChartObject[],
  arriving: ChartObject[],
): ChartObject[] {
  const { flags } = run.deployment;
  run.begin(CHECK);
  run.checkpoint(
    build(run, old, { validate: false, stored: true }),
    (texts) => `unable to build kubernetes objects from current release manifest: ${bracketed(texts)}`,
  );
  run.checkpoint(build(run, manifest, { validate: !flags.disableOpenapiValidation }), bracketed);
  if (!run.traits.ownershipMarks) return [];
  const { existing, failures } = adopt(run, arriving);
  run.checkpoint(failures, (texts) =>
    run.traits.wording.sentence(`unable to continue with update: ${firstOnly(texts)}`),
  );
  return existing;
}
