import type { ResolvedChart } from "../helm/chart/types.ts";
import type { CrdFile, RenderError } from "../helm/types.ts";
import type { Refusal } from "../kube/types.ts";
import { build } from "./gate.ts";
import { crdsAmong, objectsOf, servedApis } from "./objects.ts";
import { clientOptionFaults } from "./refused-flags.ts";
import type { Fault, Run } from "./run.ts";
import type { ChartObject } from "./trace.ts";
import { bracketed, creationErrors, firstOnly } from "./wording.ts";
import { createAll } from "./writes.ts";

interface ReadCrdFile {
  file: CrdFile;
  objects: ChartObject[];
  error?: RenderError;
}

export function readCrdFile(file: CrdFile, namespace: string): ReadCrdFile {
  const { documents, error } = file.read();
  return { file, objects: documents.flatMap((document) => objectsOf(document, "crds", namespace)), error };
}

export function readCrdsFolder(resolved: ResolvedChart, namespace: string): ReadCrdFile[] {
  return resolved.crdFiles.map((file) => readCrdFile(file, namespace));
}

export function skipCrdsFolder(run: Run, files: ReadCrdFile[]): void {
  if (files.length === 0) return;
  run.begin("crds", "skip");
  for (const subject of files.flatMap(({ objects }) => objects)) {
    run.record({ subject, wave: 0, effect: "skip", before: run.server.get(subject.ref) });
  }
}

function unreadable(run: Run, { file, objects, error }: ReadCrdFile): Fault[] {
  if (!error && objects.length > 0) return [];
  const source = error?.chain[0] ?? { file: file.file, line: 1 };
  const empty = run.scenario.helm === 4 ? "resources are empty" : "no objects visited";
  return [{ obstacle: { kind: "unreadable-crd-file", error, source }, text: error?.message ?? empty }];
}

/** Sends the files one after another, unrendered and without ownership marks. */
export async function installCrdsFolder(run: Run, files: ReadCrdFile[]): Promise<void> {
  if (files.length === 0) return;
  run.begin("crds", "apply");
  const discovered = run.traits.rediscoversBetweenCrdFiles ? run.server : run.server.clone();
  for (const read of files) {
    const context = `failed to install CRD ${read.file.name}: `;
    const unbuilt = [...build(run, read.objects, { validate: false, discovered }), ...unreadable(run, read)];
    run.checkpoint(unbuilt, (texts) => context + bracketed(texts));
    if (read === files[0])
      run.checkpoint(clientOptionFaults(run, "create"), (texts) => context + firstOnly(texts));
    assumeKindsOfUnwritable(run, read.objects);
    run.checkpoint(
      await createAll(run, read.objects),
      (texts) => context + creationErrors(run.scenario.helm, texts),
    );
  }
  run.checkpoint(neverEstablished(run), (texts) => texts.join("\n"));
}

/** The wait that every Helm 3 makes lets a CRD pass whose names are taken. The one that Helm 4 makes on request does not. */
function neverEstablished({ traits, scenario: { flags }, steps }: Run): Fault[] {
  if (traits.alwaysWaitsForCrds || !flags.wait || flags.legacyWait) return [];
  return (steps.at(-1)?.touches ?? []).flatMap(({ subject, result }): Fault[] => {
    const message = result?.nameConflict;
    if (!message) return [];
    const refusal: Refusal = {
      reason: "invalid-crd",
      message,
      fields: [{ path: ["spec", "names"], message }],
    };
    const text = `resource CustomResourceDefinition//${subject.ref.name} not ready. status: Failed, message: ${message}`;
    return [{ obstacle: { kind: "refused", subject, refusal }, text }];
  });
}

/** A CRD of a removed API version cannot even be stored, so its kinds are assumed in its place. */
function assumeKindsOfUnwritable({ server }: Run, objects: readonly ChartObject[]): void {
  for (const { ref, object } of crdsAmong(objects)) {
    if (!server.resolve(ref.apiVersion, ref.kind)) servedApis(object).forEach((api) => server.assume(api));
  }
}
