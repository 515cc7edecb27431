// helm-controller keeps crds/ from Helm, and sends it itself, by the HelmRelease's policy.
import { crdsAmong, type ReadCrdFile } from "../../deployment/objects.ts";
import { isCrd } from "../../kube/objects.ts";
import type { WriteRequest } from "../../kube/types.ts";
import { build } from "../check.ts";
import { bracketed, firstOnly } from "../client-errors.ts";
import {
  assumeKindsOfUnwritable,
  neverEstablished,
  skipCrdsFolder,
  unreadable,
} from "../helm/crds-folder.ts";
import { CRDS, type HelmRun } from "../helm/run.ts";
import { isCurrent, write } from "../requests.ts";
import { crdsPolicy } from "./options.ts";

const FAILED = "failed to apply CustomResourceDefinitions: failed to";

export async function applyCrdsFolder(run: HelmRun, files: ReadCrdFile[]): Promise<void> {
  const { server, deployment } = run;
  const policy = crdsPolicy(deployment);
  if (policy === "Skip" || files.length === 0) return skipCrdsFolder(run, files);
  run.begin({ ...CRDS, label: `crds: ${policy}` });
  for (const read of files) {
    run.checkpoint(
      [...build(run, read.objects, { validate: false }), ...(read.error ? unreadable(run, read) : [])],
      (texts) => `${FAILED} parse CustomResourceDefinitions from ${read.file.name}: ${bracketed(texts)}`,
    );
  }
  const objects = files.flatMap((read) => read.objects);
  assumeKindsOfUnwritable(run, objects);
  run.skip(objects.filter(({ object }) => !isCrd(object)));
  for (const subject of crdsAmong(objects).filter(({ ref }) => server.resolve(ref.apiVersion, ref.kind))) {
    const { object, ref } = subject;
    const live = server.get(ref);
    const replaces = !!live && policy === "CreateReplace";
    // Server-side, a creation is an apply, which changes a CRD that exists whatever the policy.
    const method: WriteRequest["method"] = run.serverSide ? "apply" : replaces ? "replace" : "create";
    const request = { object, namespace: "", manager: run.traits.fieldManager, method, forceConflicts: true };
    const unchanged = !!live && isCurrent(run, object, live);
    const what = replaces
      ? "update CustomResourceDefinition(s)"
      : `create CustomResourceDefinition ${ref.name}`;
    run.checkpoint(
      await write(run, subject, 0, request, { unchanged, skipsExisting: true }),
      (texts) => `${FAILED} ${what}: ${firstOnly(texts)}`,
    );
  }
  run.checkpoint(
    neverEstablished(run),
    (texts) => `${FAILED} wait for CustomResourceDefinition(s): ${texts.join("\n")}`,
  );
}
