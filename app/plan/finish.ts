import type { ResolvedChart } from "../helm/chart/types.ts";
import type { Rendering, ValueSource } from "../helm/types.ts";
import type { ApiServer } from "../kube/api-server.ts";
import { isBuiltInGroup } from "../kube/built-in.ts";
import { groupOf, isCrd } from "../kube/objects.ts";
import type { StoredObject } from "../kube/types.ts";
import { releaseKey } from "./ownership.ts";
import type { Run } from "./run.ts";
import type { ChartObject, Release, Trace, World } from "./trace.ts";
import { uncheckedFlags, uncheckedRules } from "./unchecked.ts";
import { successMessage } from "./wording.ts";

/** What an operation worked with. */
export interface Plan {
  resolved: ResolvedChart;
  rendering?: Rendering;
  crds: ChartObject[];
  manifest: ChartObject[];
  hooks: ChartObject[];
  dropped: ChartObject[];
  revision: number;
  previous?: Release;
  /** Where they are not the scenario's own. */
  values?: ValueSource[];
  /** What Helm prints in place of its usual last words. */
  remark?: string;
}

export function finish(run: Run, plan: Plan): Trace {
  const { source, scenario, before, stopped } = run;
  const mended = worldAfter(run, plan);
  const after = stopped ? { server: stopped.server, releases: before.releases } : mended;
  return {
    source,
    scenario,
    resolved: plan.resolved,
    charts: plan.resolved.uses,
    rendering: plan.rendering,
    objects: [...plan.crds, ...plan.manifest, ...plan.hooks, ...plan.dropped],
    steps: run.steps,
    failures: run.failures,
    runtimeApis: run.runtimeApis,
    sideDeletions: run.sideDeletions,
    unchecked: [
      ...uncheckedFlags(run, plan.resolved, plan.manifest),
      ...uncheckedRules(run),
      ...run.unchecked,
    ],
    undoFailure: run.undoFailure,
    message: stopped?.message ?? plan.remark ?? successMessage(scenario),
    lost: lostBetween(before.server, after.server),
    previous: plan.previous,
    before,
    after,
    mended,
  };
}

function worldAfter({ source, scenario, before, server, serverSide }: Run, plan: Plan): World {
  if (scenario.flags.dryRun) return before;
  const releases = new Map(before.releases);
  const { resolved, revision, manifest, hooks, crds, values = scenario.values } = plan;
  const release = {
    source,
    scenario: { ...scenario, values },
    resolved,
    revision,
    serverSide,
    manifest,
    hooks,
    crds,
  };
  if (scenario.operation === "uninstall") releases.delete(releaseKey(scenario));
  else releases.set(releaseKey(scenario), release);
  return { server, releases };
}

export function isCustom({ ref, object }: StoredObject): boolean {
  return isCrd(object) || !isBuiltInGroup(groupOf(ref.apiVersion));
}

function lostBetween(before: ApiServer, after: ApiServer): StoredObject[] {
  return before.all().filter((stored) => isCustom(stored) && !after.get(stored.ref));
}
