import { readCrdsFolder, without, type ChartObject } from "../../deployment/objects.ts";
import { withoutUnrendered } from "../../deployment/unrendered.ts";
import type { Release } from "../../release/release.ts";
import { configure } from "../../release/values.ts";
import type { Trace } from "../../trace/trace.ts";
import { build } from "../check.ts";
import { bracketed, firstOnly } from "../client-errors.ts";
import { adopt } from "./adopt.ts";
import { skipCrdsFolder } from "./crds-folder.ts";
import { finish, type Prepared } from "./finish.ts";
import { runHooks, showDroppedCrds } from "./hooks.ts";
import { invalidLabels } from "./refused-flags.ts";
import { checkReleaseSize } from "./release-size.ts";
import { checkLoadable, render } from "./render.ts";
import { HelmRun, RELEASE, CHECK } from "./run.ts";
import { rollBack, undoIfAtomic } from "./undo.ts";
import { waitForPods } from "./waits.ts";
import { pruneAll, updateAll } from "./writes.ts";

export async function upgrade(run: HelmRun, previous: Release): Promise<Trace> {
  const { deployment } = run;
  const revision = previous.revision + 1;

  const resolved = configure(deployment, previous);
  run.serverSide &&= previous.serverSide || !!deployment.flags.serverSide;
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
  if (stored) await undoIfAtomic(run, (undoing) => rollBack(undoing, manifest, previous));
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
