import { crdsAmong, servedApis, type ChartObject, type ReadCrdFile } from "../../deployment/objects.ts";
import { build } from "../check.ts";
import { bracketed, firstOnly } from "../client-errors.ts";
import { unreadableFile } from "../render.ts";
import type { NewFailure } from "../run.ts";
import { withNamesTaken } from "../waits.ts";
import { refusedOptions } from "./refused-flags.ts";
import { HelmRun, CRDS } from "./run.ts";
import { watchesStatus } from "./waits.ts";
import { createAll } from "./writes.ts";

export function skipCrdsFolder(run: HelmRun, files: ReadCrdFile[]): void {
  if (files.length === 0) return;
  run.begin({ ...CRDS, skipped: true });
  run.skip(files.flatMap(({ objects }) => objects));
}

export function unreadable(run: HelmRun, file: ReadCrdFile): NewFailure[] {
  if (!file.error && file.objects.length > 0) return [];
  return [unreadableFile(file, file.error?.message ?? run.traits.wording.emptyCrdFile)];
}

/** Sends the files one after another, unrendered and without ownership marks. */
export async function installCrdsFolder(run: HelmRun, files: ReadCrdFile[]): Promise<void> {
  if (files.length === 0) return;
  run.begin(CRDS);
  const discovered = run.traits.rediscoversBetweenCrdFiles ? run.server : run.server.clone();
  for (const read of files) {
    const context = `failed to install CRD ${read.file.name}: `;
    const unbuilt = [...build(run, read.objects, { validate: false, discovered }), ...unreadable(run, read)];
    run.checkpoint(unbuilt, (texts) => context + bracketed(texts));
    if (read === files[0])
      run.checkpoint(refusedOptions(run, "create"), (texts) => context + firstOnly(texts));
    assumeKindsOfUnwritable(run, read.objects);
    run.checkpoint(
      await createAll(run, read.objects),
      (texts) => context + run.traits.wording.creationErrors(texts),
    );
  }
  run.checkpoint(neverEstablished(run), (texts) => texts.join("\n"));
}

/** The wait that every Helm 3 makes lets a CRD pass whose names are taken. The one that Helm 4 makes on request does not. */
export function neverEstablished(run: HelmRun): NewFailure[] {
  if (!watchesStatus(run) || !run.deployment.flags.wait) return [];
  const written = (run.steps.at(-1)?.touches ?? []).flatMap(({ subject, result }) => (result ? subject : []));
  return withNamesTaken(
    run,
    written,
    ({ ref }, conflict) =>
      `resource CustomResourceDefinition//${ref.name} not ready. status: Failed, message: ${conflict}`,
  );
}

/** A CRD of a removed API version cannot even be stored, so its kinds are assumed in its place. */
export function assumeKindsOfUnwritable({ server }: HelmRun, objects: readonly ChartObject[]): void {
  for (const { ref, object } of crdsAmong(objects)) {
    if (!server.resolve(ref.apiVersion, ref.kind)) servedApis(object).forEach((api) => server.assume(api));
  }
}
