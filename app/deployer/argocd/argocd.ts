// Argo CD 3.4. The release's name stands for the Application's.
import type { Cluster } from "../../cluster/cluster.ts";
import type { Deployment } from "../../deployment/deployment.ts";
import { type ChartObject, crdsAmong, identityOn } from "../../deployment/objects.ts";
import { InputError } from "../../errors/input.ts";
import type { Rendering } from "../../helm/types.ts";
import { groupOf } from "../../kube/objects.ts";
import { releaseKey } from "../../release/ownership.ts";
import { nextRevision } from "../../release/release.ts";
import type { DeployerProfile } from "../../trace/profile.ts";
import type { Trace } from "../../trace/trace.ts";
import type { Deployer } from "../deployer.ts";
import { Run } from "../run.ts";
import { isSpared, asArgoSees, optionOf } from "./annotations.ts";
import { FIELD_MANAGER } from "./apply-wave.ts";
import { commands, preamble } from "./command-line.ts";
import { deleteApplication } from "./delete.ts";
import { optionsFor, EXPLANATIONS, lookupExplanation } from "./means.ts";
import { renderOffline, generate, driftAmong } from "./render.ts";
import { sync } from "./sync.ts";
import { applicationOf } from "./tracking.ts";

export const argoDeployer: Deployer = { deploy: deployApplication, preamble, commands };

function noSuchResource({ ref }: ChartObject): string {
  const { apiVersion, kind, namespace, name } = ref;
  return `The Kubernetes API could not find ${groupOf(apiVersion)}/${kind} for requested resource ${namespace}/${name}. Make sure the "${kind}" CRD is installed on the destination cluster.`;
}

function profileFor(
  deployment: Deployment,
  objects: ChartObject[] = [],
  rendering?: Rendering,
): DeployerProfile {
  const deletes = deployment.operation === "uninstall";
  return {
    name: "Argo CD",
    operation: deletes ? "deletion" : "sync",
    undoing: "rollback",
    verdict: deletes ? "uninstalls" : "syncs",
    fieldManager: FIELD_MANAGER,
    installsCrdsFolder: true,
    crdsFolderCost:
      "Argo CD applies crds/ on every sync, but whoever uses Helm itself gets no later change to it.",
    runsCrdInstallHooks: false,
    marksOwnership: false,
    onlyTemplates: true,
    serverSideApply: true,
    keepsOnPrune: (live) => isSpared(live, "Prune", deployment),
    keepsOnUninstall: (written = {}) => isSpared(written, "Delete", deployment),
    render: renderOffline,
    options: optionsFor(deployment, objects),
    explanations: { ...EXPLANATIONS, ...lookupExplanation(rendering) },
  };
}

async function deployApplication(before: Cluster, given: Deployment, render = renderOffline): Promise<Trace> {
  const deployment = { ...given, otherFlags: [] };
  const run = new Run(before, deployment, { prefix: "", noSuchKind: noSuchResource });
  const key = releaseKey(deployment);
  const previous = before.releases.get(key);
  const releases = new Map(before.releases);
  const common = {
    deployer: profileFor(deployment),
    previous,
    intended: { ...before, server: run.server, releases },
  };

  if (deployment.operation === "uninstall") {
    if (!previous) throw new InputError(`There is no Application ${deployment.release} to delete.`);
    const { chart, manifest, hooks, origin } = previous;
    await deleteApplication(run, {
      ...previous,
      hooks: hooks.map((hook) => asArgoSees(hook, previous.revision)),
    });
    releases.delete(key);
    noteConfirmations(run, "Delete");
    const message = `application '${deployment.release}' deleted`;
    return run.finish({
      ...common,
      chart,
      resolved: origin?.resolved,
      objects: [...manifest, ...hooks],
      assumptions: [],
      message,
    });
  }

  const revision = (previous?.revision ?? 0) + 1;
  const { crds, dropped, ...generated } = await generate(run, render);
  const { resolved, chart } = generated;
  const objects = withoutRepeats(
    generated.objects.map((subject) => asArgoSees(subject, revision)),
    run,
  );
  const passedOver = [...(deployment.flags.skipCrds ? crds : []), ...dropped];
  run.noteShipped([...objects, ...passedOver]);
  if (crdsAmong(passedOver).length > 0) {
    run.begin({ label: "Left out", role: "write", phase: "crds", skipped: true });
    run.skip(crdsAmong(passedOver));
  }
  const assumptions = await sync(run, objects, previous);
  noteConfirmations(run, "Prune");
  noteSharing(run);
  const release = nextRevision(previous, {
    chart,
    defaults: resolved?.defaults ?? new Map(),
    values: deployment.values,
    config: resolved?.givenValues ?? new Map(),
    manifest: objects.filter(({ hook }) => !hook),
    hooks: objects.filter(({ hook }) => hook),
    serverSide: optionOf("ServerSideApply", deployment) === "true",
    origin: resolved && { source: deployment.source, resolved, crds },
  });
  releases.set(key, release);
  return run.finish({
    ...common,
    ...generated,
    deployer: {
      ...profileFor(deployment, objects, generated.rendering),
      drift: () => driftAmong({ ...generated, objects, crds, dropped }, run),
    },
    objects: [...objects, ...passedOver],
    assumptions: ["a sync that prunes, and retries if it fails", ...assumptions],
    message: "successfully synced (all tasks run)",
  });
}

/** Of several copies of one object, only the last counts. */
function withoutRepeats(objects: ChartObject[], { server }: Run): ChartObject[] {
  const last = new Map(objects.map((subject) => [identityOn(server, subject.ref), subject]));
  return objects.filter(
    (subject) => !subject.ref.name || last.get(identityOn(server, subject.ref)) === subject,
  );
}

function noteConfirmations(run: Run, option: "Prune" | "Delete"): void {
  const deleted = run.steps.flatMap(({ touches }) => touches).filter(({ effect }) => effect === "delete");
  if (!deleted.some(({ before }) => optionOf(option, run.deployment, before) === "confirm")) return;
  run.unchecked.push({
    what: "whether someone confirms the deletion",
    why: `With ${option}=confirm, Argo CD waits for a person. The verdict is for when they agree.`,
  });
}

function noteSharing({ steps, deployment, unchecked }: Run): void {
  if (optionOf("FailOnSharedResource", deployment) !== "true") return;
  const shared = steps
    .flatMap(({ touches }) => touches)
    .find(
      ({ subject: { ref }, before }) =>
        before && (applicationOf({ ref, object: before }) ?? deployment.release) !== deployment.release,
    );
  if (!shared) return;
  unchecked.push({
    what: `whether ${shared.subject.label} is still another Application's`,
    why: "The cluster files say so, and with FailOnSharedResource=true that fails the sync.",
  });
}
