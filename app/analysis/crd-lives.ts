// What each Helm operation does to each CRD: read from the deployment's trace, and from a plan of each other operation.
import { NO_CHART } from "../archive/no-chart.ts";
import type { Cluster } from "../cluster/cluster.ts";
import { groupBy } from "../collections/group-by.ts";
import { deploy } from "../deployer/all.ts";
import type { Deployment } from "../deployment/deployment.ts";
import type { Flags, Operation } from "../deployment/flags.ts";
import { crdRef, crdsAmong } from "../deployment/objects.ts";
import { pause } from "../errors/cancel.ts";
import { releaseKey } from "../release/ownership.ts";
import { refOf } from "../kube/objects.ts";
import { chartOf, type Release } from "../release/release.ts";
import type { CrdFate, CrdLife, LedgerEntry } from "../report/types.ts";
import { subjectsOf, touchesOf } from "../rules/evidence/failures.ts";
import { startingCluster } from "../sequence/scenario.ts";
import type { Renderer } from "../trace/profile.ts";
import type { Touch, Trace } from "../trace/trace.ts";

/** Of several copies, the one with the strongest fate decides. */
const STRENGTH: CrdFate[] = ["refused", "deleted", "kept", "created", "updated", "left"];

const FATES: Record<Touch["effect"], CrdFate | undefined> = {
  create: "created",
  change: "updated",
  unchanged: "left",
  delete: "deleted",
  keep: "kept",
  skip: undefined,
};

/** An upgrade to the same chart changes nothing, and stands for one that does: there a CRD that Helm compares is updated. */
function fatesIn(trace: Trace, isStandIn: boolean): (entry: LedgerEntry) => CrdFate {
  const fates = groupBy(
    crdsAmong([
      ...subjectsOf(trace.failures).map((subject) => ({ ...subject, fate: "refused" })),
      ...trace.sideDeletions.map(({ subject }) => ({ ...subject, fate: "deleted" })),
      ...trace.jobs
        .flatMap(({ applied }) => (trace.deployment.operation === "upgrade" ? applied : []))
        .map((object) => ({ object, ref: refOf(object, ""), fate: "updated" })),
      ...touchesOf(trace).map(({ subject, effect }) => ({
        ...subject,
        fate: FATES[isStandIn && effect === "unchanged" ? "change" : effect],
      })),
    ]),
    ({ ref }) => ref.name,
  );
  return ({ name, suppliers }) => {
    const strongest = STRENGTH.find((fate) => fates.get(name)?.some((each) => each.fate === fate));
    const isAwaited = suppliers.length > 0 && trace.deployment.operation !== "uninstall";
    return strongest ?? (isAwaited && !trace.intended.server.get(crdRef(name)) ? "skipped" : "left");
  };
}

/** Leaves out all but the CRDs, which makes a plan quick. Where no template makes one, there is nothing to render again. */
function crdRenderer({ objects, rendering: known, deployer }: Trace): Renderer {
  const templated = crdsAmong(objects).some(({ delivery }) => delivery !== "crds");
  return async (...request) => {
    const { rendering, manifest, hooks, dropped } =
      known && !templated
        ? { rendering: known, manifest: [], hooks: [], dropped: [] }
        : await deployer.render(...request);
    return { rendering, manifest: crdsAmong(manifest), hooks: crdsAmong(hooks), dropped: crdsAmong(dropped) };
  };
}

function storedRenderer({ manifest, hooks }: Release): Renderer {
  const rendering = {
    manifest: [],
    hooks: [],
    dropped: [],
    errors: [],
    templates: [],
    questions: [],
    usesChance: false,
  };
  return async () => ({ rendering, manifest: crdsAmong(manifest), hooks: crdsAmong(hooks), dropped: [] });
}

function withOnlyCrds(cluster: Cluster): Cluster {
  const narrowed = Array.from(cluster.releases, ([key, release]) => {
    const { manifest, hooks } = release;
    return [key, { ...release, manifest: crdsAmong(manifest), hooks: crdsAmong(hooks) }] as const;
  });
  return { ...cluster, releases: new Map(narrowed) };
}

async function tracesOf(own: Trace, signal?: AbortSignal): Promise<Record<keyof CrdLife, Trace>> {
  const stored = own.source === NO_CHART ? (own.target ?? own.previous) : undefined;
  // With no chart, the release's own objects stand for one.
  const deployment = { ...own.deployment, source: chartOf(stored).source ?? own.source };
  const renderer = stored ? storedRenderer(stored) : crdRenderer(own);
  const plan = async (
    cluster: Cluster,
    base: Deployment,
    operation: Operation,
    flags: Flags = {},
  ): Promise<Trace> => {
    const isOwn =
      operation === deployment.operation &&
      (operation !== "install" || !flags.skipCrds === !deployment.flags.skipCrds);
    if (isOwn && !deployment.flags.dryRun) return own;
    await pause(signal);
    const asked = {
      ...base,
      operation,
      otherFlags: base.otherFlags.filter(({ name }) => name !== "install"),
      flags: { ...base.flags, dryRun: undefined, ...flags },
    };
    return deploy(withOnlyCrds(cluster), asked, renderer);
  };
  const installs = async (
    cluster: Cluster,
    base: Deployment,
  ): Promise<Record<"install" | "skipCrds", Trace>> => ({
    install: await plan(cluster, base, "install", { skipCrds: false }),
    skipCrds: await plan(cluster, base, "install", { skipCrds: true }),
  });

  if (deployment.operation === "install") {
    const first = await installs(own.before, deployment);
    const { intended } = deployment.flags.skipCrds ? first.skipCrds : first.install;
    return {
      ...first,
      upgrade: await plan(intended, deployment, "upgrade"),
      uninstall: await plan(intended, deployment, "uninstall"),
    };
  }
  const upgrade = own.target ? own : await plan(own.before, deployment, "upgrade");
  const { values } = upgrade.intended.releases.get(releaseKey(deployment)) ?? deployment;
  const fresh: Deployment = { ...deployment, operation: "install", values };
  const empty = await startingCluster({ cluster: { ...own.before.spec, files: [] }, deployments: [fresh] });
  return {
    ...(await installs(empty, fresh)),
    upgrade,
    uninstall: await plan(
      deployment.operation === "uninstall" ? own.before : upgrade.intended,
      deployment,
      "uninstall",
    ),
  };
}

export async function withLives(
  ledger: LedgerEntry[],
  own: Trace,
  signal?: AbortSignal,
): Promise<LedgerEntry[]> {
  if (ledger.length === 0) return ledger;
  const traces = await tracesOf(own, signal);
  const install = fatesIn(traces.install, false);
  const upgrade = fatesIn(traces.upgrade, traces.upgrade !== own);
  const skipCrds = fatesIn(traces.skipCrds, false);
  const uninstall = fatesIn(traces.uninstall, false);
  return ledger.map((entry) => ({
    ...entry,
    life: {
      install: install(entry),
      upgrade: upgrade(entry),
      skipCrds: skipCrds(entry),
      uninstall: uninstall(entry),
    },
  }));
}
