import { configure, valuesInForce } from "./configure.ts";
import { readCrdsFolder, skipCrdsFolder } from "./crds-folder.ts";
import { finish, type Plan } from "./finish.ts";
import { adopt, build } from "./gate.ts";
import { runHooks, showDroppedCrds } from "./hooks.ts";
import { without } from "./objects.ts";
import { waitForPods } from "./readiness.ts";
import { invalidLabels } from "./refused-flags.ts";
import { checkReleaseSize } from "./release-size.ts";
import { checkLoadable, render } from "./render.ts";
import type { Run } from "./run.ts";
import type { ChartObject, Release, Trace } from "./trace.ts";
import { rollBack, undoIfAtomic } from "./undo.ts";
import { bracketed, firstOnly, sentence } from "./wording.ts";
import { pruneAll, updateAll } from "./writes.ts";

export async function upgrade(run: Run, previous: Release): Promise<Trace> {
  const { scenario } = run;
  const revision = previous.revision + 1;
  const values = valuesInForce(scenario, previous);
  const resolved = configure(run.source, scenario, previous);
  run.serverSide &&= previous.serverSide || !!scenario.flags.serverSide;
  checkLoadable(run, resolved);

  const crdFiles = readCrdsFolder(resolved, scenario.namespace);
  skipCrdsFolder(run, crdFiles);
  const crds = crdFiles.flatMap(({ objects }) => objects);
  const rendered = await render(run, resolved, crds, revision);
  const { manifest, hooks } = rendered;
  showDroppedCrds(run, [...rendered.dropped, ...hooks.filter(({ delivery }) => delivery === "crd-install")]);
  const plan: Plan = { resolved, ...rendered, crds, revision, previous, values };

  const arriving = without(run.server, manifest, previous.manifest);
  const adopted = checkManifests(run, previous.manifest, manifest, arriving);
  if (scenario.flags.dryRun) return finish(run, plan);
  run.checkpoint(invalidLabels(run, revision), firstOnly);
  await checkReleaseSize(run, resolved.chart, rendered.rendering, revision);

  const stored = !run.stopped;
  await runHooks(run, hooks, "pre-upgrade");
  run.begin("release", "apply");
  const takesOverUpdates = !previous.serverSide;
  await updateAll(run, manifest, [...previous.manifest, ...adopted], { takesOverUpdates });
  await pruneAll(run, previous.manifest, manifest);
  await waitForPods(run, manifest);
  await runHooks(run, hooks, "post-upgrade");
  if (stored) await undoIfAtomic(run, (undoing) => rollBack(undoing, manifest, previous));
  return finish(run, plan);
}

/** The gate: gives the objects that the release adopts. */
function checkManifests(
  run: Run,
  old: ChartObject[],
  manifest: ChartObject[],
  arriving: ChartObject[],
): ChartObject[] {
  const { helm, flags } = run.scenario;
  run.begin("check", "check");
  run.checkpoint(
    build(run, old, { validate: false, stored: true }),
    (texts) => `unable to build kubernetes objects from current release manifest: ${bracketed(texts)}`,
  );
  run.checkpoint(build(run, manifest, { validate: !flags.disableOpenapiValidation }), bracketed);
  if (!run.traits.ownershipMarks) return [];
  const { existing, faults } = adopt(run, arriving);
  run.checkpoint(faults, (texts) => sentence(helm, `unable to continue with update: ${firstOnly(texts)}`));
  return existing;
}
