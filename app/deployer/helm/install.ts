import { readCrdsFolder, type Rendered, type ChartObject } from "../../deployment/objects.ts";
import { resolveChart } from "../../helm/chart/resolve.ts";
import { namespaceRef } from "../../kube/admission/request.ts";
import type { Trace } from "../../trace/trace.ts";
import { build } from "../check.ts";
import { bracketed, firstOnly } from "../client-errors.ts";
import { adopt } from "./adopt.ts";
import { installCrdsFolder, skipCrdsFolder } from "./crds-folder.ts";
import { finish, type Prepared } from "./finish.ts";
import { runHooks, showDroppedCrds } from "./hooks.ts";
import { isOffline } from "./profile.ts";
import { invalidLabels } from "./refused-flags.ts";
import { checkReleaseSize } from "./release-size.ts";
import { checkNameIsFree } from "./release-state.ts";
import { checkLoadable, render } from "./render.ts";
import { HelmRun, CHECK, RELEASE } from "./run.ts";
import { undoIfAtomic } from "./undo.ts";
import { removeRelease } from "./uninstall.ts";
import { waitForPods } from "./waits.ts";
import { createAll, updateAll } from "./writes.ts";

const VALIDATION_SKIPPED = "Validation skipped because CRDs are not installed";

export async function install(run: HelmRun): Promise<Trace> {
  const { deployment } = run;
  const { source, flags } = deployment;
  const resolved = resolveChart(source, deployment.values, deployment.helm);
  checkLoadable(run, resolved);
  checkNameIsFree(run);

  const crdFiles = readCrdsFolder(resolved, deployment.namespace);
  if (run.applyCrdsFolder) await run.applyCrdsFolder(run, crdFiles);
  else if (flags.skipCrds || flags.dryRun) skipCrdsFolder(run, crdFiles);
  else await installCrdsFolder(run, crdFiles);

  const crds = crdFiles.flatMap(({ objects }) => objects);
  const rendered = await render(run, resolved, crds, 1);
  const { manifest, hooks } = rendered;
  const prepared: Prepared = { resolved, ...rendered, crds };

  showDroppedCrds(run, rendered.dropped);
  if (!flags.dryRun) await runHooks(run, hooks, "crd-install");
  else if (!flags.noCrdHook && hooks.some(({ delivery }) => delivery === "crd-install")) {
    return finish(run, prepared, `WARNING: ${VALIDATION_SKIPPED}`);
  }

  const adopted = isOffline(deployment, run.traits) ? [] : checkManifest(run, rendered);
  if (flags.dryRun) return finish(run, prepared);
  if (flags.createNamespace) createNamespace(run);
  run.checkpoint(invalidLabels(run, 1), firstOnly);
  checkReleaseNamespace(run);
  await checkReleaseSize(run, resolved.chart, rendered.rendering, 1);

  const stored = !run.stopped;
  await runHooks(run, hooks, "pre-install");
  await writeManifest(run, manifest, adopted);
  await waitForPods(run, manifest);
  await runHooks(run, hooks, "post-install");
  if (stored) await undoIfAtomic(run, (undoing) => removeRelease(undoing, manifest, hooks));
  return finish(run, prepared);
}

/** It comes after the gate, so a template of the same Namespace is not seen to exist. */
function createNamespace({ server, deployment: { namespace }, serverSide, traits }: HelmRun): void {
  if (server.get(namespaceRef(namespace))) return;
  const metadata = { name: namespace, labels: { name: namespace } };
  const object = { apiVersion: "v1", kind: "Namespace", metadata };
  server.store({
    object,
    namespace: "",
    manager: traits.fieldManager,
    method: serverSide ? "apply" : "create",
  });
}

/** The release's Secret goes there before any hook or template, a Namespace included. */
function checkReleaseNamespace(run: HelmRun): void {
  const { namespace } = run.deployment;
  if (!run.traits.recordsInNamespace || run.server.get(namespaceRef(namespace))) return;
  const text = `create: failed to create: namespaces "${namespace}" not found`;
  run.checkpoint([{ cause: { kind: "no-release-namespace" }, text }], firstOnly);
}

/** The gate: gives the objects that the release adopts. */
function checkManifest(run: HelmRun, { manifest }: Rendered): ChartObject[] {
  const { flags } = run.deployment;
  const { unbuiltManifest, sentence } = run.traits.wording;
  run.begin(CHECK);
  run.checkpoint(
    build(run, manifest, { validate: !flags.disableOpenapiValidation }),
    (texts) => `${unbuiltManifest}: ${bracketed(texts)}`,
  );
  if (!run.traits.ownershipMarks) return [];
  const { existing, failures } = adopt(run, manifest);
  run.checkpoint(failures, (texts) => sentence(`unable to continue with install: ${firstOnly(texts)}`));
  return existing;
}

async function writeManifest(run: HelmRun, manifest: ChartObject[], adopted: ChartObject[]): Promise<void> {
  const { releaseFailed, creationErrors } = run.traits.wording;
  run.begin(RELEASE);
  if (adopted.length > 0) return updateAll(run, manifest, adopted, { takesOverUpdates: true });
  run.checkpoint(
    await createAll(run, manifest),
    (texts) => releaseFailed(run.deployment.release) + creationErrors(texts),
  );
}
