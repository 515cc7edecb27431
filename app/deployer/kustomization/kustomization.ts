// Flux's kustomize-controller: a Kustomization's objects by server-side apply, in two stages, and then pruning.
import type { Cluster } from "../../cluster/cluster.ts";
import type { Deployment } from "../../deployment/deployment.ts";
import { type ChartObject, identityOn, objectsOf, without } from "../../deployment/objects.ts";
import { annotation, isCrd, label } from "../../kube/objects.ts";
import type { KubeObject } from "../../kube/types.ts";
import { releaseKey } from "../../release/ownership.ts";
import { nextRevision } from "../../release/release.ts";
import type { KustomizationOptions } from "../../stack/types.ts";
import type { DeployerProfile } from "../../trace/profile.ts";
import type { Trace } from "../../trace/trace.ts";
import { apply } from "../apply.ts";
import { build } from "../check.ts";
import { firstOnly } from "../client-errors.ts";
import { chartOfManifests } from "../render.ts";
import { deleteAll, deleteOnTheSide, inBatches } from "../requests.ts";
import { type NewFailure, Run } from "../run.ts";
import { unready } from "../waits.ts";

const MANAGER = "kustomize-controller";

export type Reconciling = Pick<KustomizationOptions, "wait" | "prune" | "force">;

function says(object: KubeObject | undefined, key: string, value: string): boolean {
  const name = `kustomize.toolkit.fluxcd.io/${key}`;
  return (
    !!object && [annotation(object, name), label(object, name)].some((each) => each?.toLowerCase() === value)
  );
}

export function isSpared(object: KubeObject | undefined): boolean {
  return says(object, "prune", "disabled") || says(object, "reconcile", "disabled");
}

function profileOf({ operation }: Deployment): DeployerProfile {
  return {
    name: "Flux",
    operation: operation === "uninstall" ? "deletion" : "reconciliation",
    undoing: "rollback",
    verdict: operation === "uninstall" ? "uninstalls" : "applies",
    fieldManager: MANAGER,
    installsCrdsFolder: false,
    runsCrdInstallHooks: false,
    marksOwnership: false,
    serverSideApply: true,
    keepsOnPrune: isSpared,
    keepsOnUninstall: isSpared,
    render: () => Promise.reject(new Error("A Kustomization has no chart to render.")),
  };
}

/** `deployment` has only manifests, in the order in which kustomize prints them. */
export async function reconcileKustomization(
  before: Cluster,
  deployment: Deployment,
  options: Reconciling,
): Promise<Trace> {
  const { manifests = [], namespace, operation } = deployment;
  const run = new Run(before, deployment, {
    prefix: "",
    noSuchKind: ({ ref }) =>
      `${ref.kind}/${ref.namespace}/${ref.name} dry-run failed: no matches for kind "${ref.kind}" in version "${ref.apiVersion}"`,
  });
  const written = manifests.flatMap((document) => objectsOf(document, "template", namespace));
  const objects =
    operation === "uninstall" ? [] : written.filter(({ object }) => !says(object, "ssa", "ignore"));
  const previous = before.releases.get(releaseKey(deployment));
  const originals = new Map(
    previous?.manifest.map(({ ref, object }) => [identityOn(run.server, ref), object]),
  );
  run.planned = objects;
  run.noteShipped(objects);

  const isDefinition = ({ object }: ChartObject): boolean => isCrd(object) || object.kind === "Namespace";
  await applyStage(run, "CRDs and namespaces", objects.filter(isDefinition), originals, options);
  await applyStage(
    run,
    "Apply",
    objects.filter((each) => !isDefinition(each)),
    originals,
    options,
  );
  const leaving = options.prune ? without(run.server, previous?.manifest ?? [], objects) : [];
  if (leaving.length > 0) {
    run.begin({ label: "Prune", role: "delete", phase: "prune" });
    run.checkpoint(await deleteAll(run, leaving.toReversed(), (_, live) => isSpared(live)), firstOnly);
  }
  if (options.wait)
    run.checkpoint(await unready(run, objects), (texts) => `health check failed: ${texts.join(", ")}`);

  const chart = chartOfManifests(deployment);
  const releases = new Map(before.releases);
  if (operation === "uninstall") releases.delete(releaseKey(deployment));
  else {
    const release = nextRevision(previous, {
      chart,
      defaults: new Map(),
      config: new Map(),
      values: [],
      hooks: [],
      manifest: objects,
      serverSide: true,
    });
    releases.set(releaseKey(deployment), release);
  }
  return run.finish({
    deployer: profileOf(deployment),
    chart,
    objects: operation === "uninstall" ? (previous?.manifest ?? []) : objects,
    previous,
    assumptions: [],
    message: operation === "uninstall" ? "Deleted" : "Applied",
    intended: { ...before, server: run.server, releases },
  });
}

/** A stage is tried as a whole before any of it is written. */
async function applyStage(
  run: Run,
  name: string,
  objects: ChartObject[],
  originals: ReadonlyMap<string, KubeObject>,
  { force }: Reconciling,
): Promise<void> {
  if (objects.length === 0) return;
  const { server } = run;
  run.begin({ label: name, role: "write", phase: "release" });
  run.checkpoint(build(run, objects, { validate: false }), firstOnly);
  const failures: NewFailure[] = [];
  for (const [subject, batch] of inBatches(objects)) {
    const { ref, object } = subject;
    if (
      !server.resolve(ref.apiVersion, ref.kind) ||
      (says(object, "ssa", "ifnotpresent") && server.get(ref))
    ) {
      run.skip([subject]);
      continue;
    }
    const applying = {
      manager: MANAGER,
      serverSide: true,
      forceConflicts: true,
      original: originals.get(identityOn(server, ref)),
    };
    const refused = await apply(run, subject, batch, applying);
    const isImmutable = refused.some(
      ({ cause }) => cause.kind === "refused" && cause.refusal.reason === "immutable-field",
    );
    const recreates = isImmutable && (force || says(object, "force", "enabled"));
    if (recreates) await deleteOnTheSide(run, subject, "force");
    failures.push(...(recreates ? await apply(run, subject, batch, applying) : refused));
  }
  run.checkpoint(failures, firstOnly);
}
