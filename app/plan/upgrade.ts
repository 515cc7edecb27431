import { configure, valuesInForce } from "./configure.ts";
import { readCrdsFolder, skipCrdsFolder } from "./crds-folder.ts";
import { finish, type Plan } from "./finish.ts";
import { adopt, build } from "./gate.ts";
import { runHooks, showDroppedCrds } from "./hooks.ts";
import { identityOn } from "./objects.ts";
import { keptOnUpgrade } from "./ownership.ts";
import { undoIfAtomic, waitForPods } from "./readiness.ts";
import { checkReleaseSize } from "./release-size.ts";
import { checkLoadable, render } from "./render.ts";
import type { Run } from "./run.ts";
import type { ChartObject, Release, Trace } from "./trace.ts";
import { bracketed, firstOnly, sentence } from "./wording.ts";
import { deleteAll, updateAll } from "./writes.ts";

export async function upgrade(run: Run, previous: Release): Promise<Trace> {
  const { scenario } = run;
  const revision = previous.revision + 1;
  const values = valuesInForce(scenario, previous);
  const resolved = configure(run.source, scenario, previous);
  run.serverSide &&= previous.serverSide;
  checkLoadable(run, resolved);

  const crdFiles = readCrdsFolder(resolved, scenario.namespace);
  skipCrdsFolder(run, crdFiles);
  const crds = crdFiles.flatMap(({ objects }) => objects);
  const rendered = await render(run, resolved, crds, revision);
  const { manifest, hooks } = rendered;
  showDroppedCrds(run, [...rendered.dropped, ...hooks.filter(({ delivery }) => delivery === "crd-install")]);
  const plan: Plan = { resolved, ...rendered, crds, revision, previous, values };

  const arriving = without(run, manifest, previous.manifest);
  const leaving = without(run, previous.manifest, manifest);
  const adopted = checkManifests(run, previous.manifest, manifest, arriving);
  if (scenario.flags.dryRun) return finish(run, plan);
  await checkReleaseSize(run, resolved.chart, rendered.rendering, revision);

  const stored = !run.stopped;
  await runHooks(run, hooks, "pre-upgrade");
  run.begin("release", "apply");
  await updateAll(run, manifest, [...previous.manifest, ...adopted]);
  if (leaving.length > 0) {
    run.begin("prune", "delete");
    // Helm only logs a deletion that fails here.
    deleteAll(run, leaving, (_, live) => keptOnUpgrade(live));
  }
  waitForPods(run, manifest);
  await runHooks(run, hooks, "post-upgrade");
  if (stored)
    undoIfAtomic(
      run,
      arriving.filter(({ object }) => !keptOnUpgrade(object)),
    );
  return finish(run, plan);
}

function without({ server }: Run, objects: ChartObject[], others: ChartObject[]): ChartObject[] {
  const identities = new Set(others.map(({ ref }) => identityOn(server, ref)));
  return objects.filter(({ ref }) => !identities.has(identityOn(server, ref)));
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
