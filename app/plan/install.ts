import { resolveChart } from "../helm/chart/resolve.ts";
import { namespaceRef } from "../kube/admission/request.ts";
import { installCrdsFolder, readCrdsFolder, skipCrdsFolder } from "./crds-folder.ts";
import { finish, type Plan } from "./finish.ts";
import { adopt, build } from "./gate.ts";
import { runHooks, showDroppedCrds } from "./hooks.ts";
import { releaseKey } from "./ownership.ts";
import { checkReleaseSize } from "./release-size.ts";
import { checkLoadable, isOffline, notInstallable, render, type Rendered } from "./render.ts";
import { waitForPods } from "./readiness.ts";
import { invalidLabels } from "./refused-flags.ts";
import type { Run } from "./run.ts";
import type { ChartObject, Trace } from "./trace.ts";
import { undoIfAtomic } from "./undo.ts";
import { removeRelease } from "./uninstall.ts";
import { bracketed, creationErrors, firstOnly, sentence } from "./wording.ts";
import { createAll, updateAll } from "./writes.ts";

const VALIDATION_SKIPPED = "Validation skipped because CRDs are not installed";

export async function install(run: Run): Promise<Trace> {
  const { scenario, source } = run;
  const { flags } = scenario;
  const resolved = resolveChart(source, scenario.values, scenario.helm);
  const taken = run.before.releases.has(releaseKey(scenario));
  checkLoadable(run, resolved, taken ? [notInstallable("cannot re-use a name that is still in use")] : []);

  const crdFiles = readCrdsFolder(resolved, scenario.namespace);
  if (flags.skipCrds || flags.dryRun) skipCrdsFolder(run, crdFiles);
  else await installCrdsFolder(run, crdFiles);

  const crds = crdFiles.flatMap(({ objects }) => objects);
  const rendered = await render(run, resolved, crds, 1);
  const { manifest, hooks } = rendered;
  const plan: Plan = { resolved, ...rendered, crds, revision: 1 };

  showDroppedCrds(run, rendered.dropped);
  if (!flags.dryRun) await runHooks(run, hooks, "crd-install");
  else if (!flags.noCrdHook && hooks.some(({ delivery }) => delivery === "crd-install")) {
    return finish(run, { ...plan, remark: `WARNING: ${VALIDATION_SKIPPED}` });
  }

  const adopted = isOffline(scenario) ? [] : checkManifest(run, rendered);
  if (flags.dryRun) return finish(run, plan);
  if (flags.createNamespace) createNamespace(run);
  run.checkpoint(invalidLabels(run, 1), firstOnly);
  await checkReleaseSize(run, resolved.chart, rendered.rendering, 1);

  const stored = !run.stopped;
  await runHooks(run, hooks, "pre-install");
  await writeManifest(run, manifest, adopted);
  await waitForPods(run, manifest);
  await runHooks(run, hooks, "post-install");
  if (stored) await undoIfAtomic(run, (undoing) => removeRelease(undoing, manifest, hooks));
  return finish(run, plan);
}

/** It comes after the gate, so a template of the same Namespace is not seen to exist. */
function createNamespace({ server, scenario: { namespace }, serverSide }: Run): void {
  if (server.get(namespaceRef(namespace))) return;
  const metadata = { name: namespace, labels: { name: namespace } };
  const object = { apiVersion: "v1", kind: "Namespace", metadata };
  server.store({ object, namespace: "", manager: "helm", method: serverSide ? "apply" : "create" });
}

/** The gate: gives the objects that the release adopts. */
function checkManifest(run: Run, { manifest }: Rendered): ChartObject[] {
  const { helm, flags } = run.scenario;
  run.begin("check", "check");
  const context =
    helm === 2 ? "validation failed" : "unable to build kubernetes objects from release manifest";
  run.checkpoint(
    build(run, manifest, { validate: !flags.disableOpenapiValidation }),
    (texts) => `${context}: ${bracketed(texts)}`,
  );
  if (!run.traits.ownershipMarks) return [];
  const { existing, faults } = adopt(run, manifest);
  run.checkpoint(faults, (texts) => sentence(helm, `unable to continue with install: ${firstOnly(texts)}`));
  return existing;
}

async function writeManifest(run: Run, manifest: ChartObject[], adopted: ChartObject[]): Promise<void> {
  const { helm, release } = run.scenario;
  run.begin("release", "apply");
  if (adopted.length > 0) return updateAll(run, manifest, adopted, { takesOverUpdates: true });
  const context = helm === 2 ? `release ${release} failed: ` : "";
  run.checkpoint(await createAll(run, manifest), (texts) => context + creationErrors(helm, texts));
}
