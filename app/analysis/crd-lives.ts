// What each Helm operation does to each CRD: read from the scenario's trace, and from a plan of each other operation.
import { groupBy } from "../collections/group-by.ts";
import { pause } from "../errors/cancel.ts";
import { crdRef, crdsAmong } from "../plan/objects.ts";
import { runHelm } from "../plan/operation.ts";
import { releaseKey } from "../plan/ownership.ts";
import { renderAgainst, type Renderer } from "../plan/render.ts";
import type { HelmFlags, Operation, Scenario } from "../plan/scenario.ts";
import type { Touch, Trace, World } from "../plan/trace.ts";
import { prepareWorld } from "../plan/world.ts";
import type { CrdFate, CrdLife, LedgerEntry } from "../report/types.ts";
import { subjectsOf, touchesOf } from "../rules/evidence/failures.ts";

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
      ...touchesOf(trace).map(({ subject, effect }) => ({
        ...subject,
        fate: FATES[isStandIn && effect === "unchanged" ? "change" : effect],
      })),
    ]),
    ({ ref }) => ref.name,
  );
  return ({ name, suppliers }) => {
    const strongest = STRENGTH.find((fate) => fates.get(name)?.some((each) => each.fate === fate));
    const isAwaited = suppliers.length > 0 && trace.scenario.operation !== "uninstall";
    return strongest ?? (isAwaited && !trace.mended.server.get(crdRef(name)) ? "skipped" : "left");
  };
}

/** Leaves out all but the CRDs, which makes a plan quick. Where no template makes one, there is nothing to render again. */
function crdRenderer({ objects, rendering: known }: Trace): Renderer {
  const templated = crdsAmong(objects).some(({ delivery }) => delivery !== "crds");
  return async (...request) => {
    const { rendering, manifest, hooks, dropped } =
      known && !templated
        ? { rendering: known, manifest: [], hooks: [], dropped: [] }
        : await renderAgainst(...request);
    return { rendering, manifest: crdsAmong(manifest), hooks: crdsAmong(hooks), dropped: crdsAmong(dropped) };
  };
}

function withOnlyCrds({ server, releases }: World): World {
  const narrowed = Array.from(releases, ([key, release]) => {
    const { manifest, hooks } = release;
    return [key, { ...release, manifest: crdsAmong(manifest), hooks: crdsAmong(hooks) }] as const;
  });
  return { server, releases: new Map(narrowed) };
}

async function tracesOf(own: Trace, signal?: AbortSignal): Promise<Record<keyof CrdLife, Trace>> {
  const { source, scenario } = own;
  const renderer = crdRenderer(own);
  const plan = async (
    world: World,
    base: Scenario,
    operation: Operation,
    flags: HelmFlags = {},
  ): Promise<Trace> => {
    const isOwn =
      operation === scenario.operation &&
      (operation !== "install" || !flags.skipCrds === !scenario.flags.skipCrds);
    if (isOwn && !scenario.flags.dryRun) return own;
    await pause(signal);
    const asked = { ...base, operation, flags: { ...base.flags, dryRun: undefined, ...flags } };
    return runHelm(withOnlyCrds(world), source, asked, renderer);
  };
  const installs = async (world: World, base: Scenario): Promise<Record<"install" | "skipCrds", Trace>> => ({
    install: await plan(world, base, "install", { skipCrds: false }),
    skipCrds: await plan(world, base, "install", { skipCrds: true }),
  });

  if (scenario.operation === "install") {
    const first = await installs(own.before, scenario);
    const { mended } = scenario.flags.skipCrds ? first.skipCrds : first.install;
    return {
      ...first,
      upgrade: await plan(mended, scenario, "upgrade"),
      uninstall: await plan(mended, scenario, "uninstall"),
    };
  }
  const upgrade = await plan(own.before, scenario, "upgrade");
  const { values } = upgrade.mended.releases.get(releaseKey(scenario))?.scenario ?? scenario;
  const fresh: Scenario = { ...scenario, operation: "install", values, cluster: [] };
  return {
    ...(await installs(await prepareWorld({ chart: source }, fresh), fresh)),
    upgrade,
    uninstall: await plan(
      scenario.operation === "upgrade" ? upgrade.mended : own.before,
      scenario,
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
  const upgrade = fatesIn(traces.upgrade, own.scenario.operation !== "upgrade");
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
