import type { Rendered, ChartObject } from "../../deployment/objects.ts";
import { bareMetadata } from "../../helm/chart/bare-metadata.ts";
import type { ResolvedChart } from "../../helm/chart/types.ts";
import { releaseKey } from "../../release/ownership.ts";
import { type Release, nextRevision } from "../../release/release.ts";
import { valuesInForce } from "../../release/values.ts";
import type { Trace } from "../../trace/trace.ts";
import { profileOf } from "./profile.ts";
import { HelmRun } from "./run.ts";
import { uncheckedFlags, assumptionsOf } from "./unchecked.ts";

/** What an install or upgrade worked with. */
export interface Prepared extends Rendered {
  resolved: ResolvedChart;
  crds: ChartObject[];
  previous?: Release;
}

/** Ends an install or upgrade, and stores its release. `remark` is printed in place of the usual last words. */
export function finish(run: HelmRun, prepared: Prepared, remark?: string): Trace {
  const { deployment, serverSide } = run;
  const { resolved, rendering, crds, manifest, hooks, dropped, previous } = prepared;
  const objects = [...crds, ...manifest, ...hooks, ...dropped];
  run.unchecked.unshift(...uncheckedFlags(deployment, resolved));
  const release = nextRevision(run.last, {
    chart: resolved.chart.metadata,
    defaults: resolved.defaults,
    values: valuesInForce(deployment, previous),
    config: resolved.givenValues,
    manifest,
    hooks,
    serverSide,
    origin: { source: deployment.source, resolved, crds },
  });
  return finishWith(run, release, { chart: release.chart, resolved, rendering, objects, previous }, remark);
}

/** Ends an operation that found nothing in the history to work on. */
export function finishUnstarted(run: HelmRun): Trace {
  const chart = run.last?.chart ?? bareMetadata({ name: run.deployment.release });
  return finishWith(run, run.last, { chart, objects: [], previous: run.last });
}

/** Without a `release`, the cluster forgets the one that it had. */
export function finishWith(
  run: HelmRun,
  release: Release | undefined,
  facts: Pick<Trace, "chart" | "resolved" | "rendering" | "objects" | "previous" | "target">,
  remark?: string,
): Trace {
  const { deployment, before, server, traits } = run;
  const releases = new Map(before.releases);
  if (release) releases.set(releaseKey(deployment), release);
  else releases.delete(releaseKey(deployment));
  return run.finish({
    ...facts,
    deployer: profileOf(deployment, traits),
    assumptions: assumptionsOf(run, facts),
    message: remark ?? traits.wording.success(deployment),
    intended: deployment.flags.dryRun ? before : { ...before, server, releases },
  });
}
