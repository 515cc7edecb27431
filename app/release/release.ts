import type { ChartSource } from "../archive/types.ts";
import type { ChartObject } from "../deployment/objects.ts";
import type { GoMap } from "../gotemplate/value.ts";
import type { Metadata, ResolvedChart } from "../helm/chart/types.ts";
import type { ValueSource } from "../helm/types.ts";

/**
 * One revision of a release, as Helm stores it in a Secret. An upgrade, rollback or uninstall starts from this,
 * and must do without `origin`.
 */
export interface Release {
  revision: number;
  status:
    | "deployed"
    | "superseded"
    | "failed"
    | "uninstalling"
    | "uninstalled"
    | `pending-${"install" | "upgrade" | "rollback"}`;
  chart: Metadata;
  /** The chart's own values. */
  defaults: GoMap;
  /** The user's values, as they were given and merged into one. */
  values: ValueSource[];
  config: GoMap;
  manifest: ChartObject[];
  hooks: ChartObject[];
  /** Whether it was written by server-side apply. */
  serverSide: boolean;
  /** The revisions before it, oldest first. */
  history: Release[];
  /** What no Secret holds, and is known of a simulated install. `crds` is what crds/ held, installed or not. */
  origin?: { source: ChartSource; resolved: ResolvedChart; crds: ChartObject[] };
}

/** The history of the revision that follows `previous`. */
export function historyAfter(previous: Release | undefined): Release[] {
  if (!previous) return [];
  const status = previous.status === "deployed" ? "superseded" : previous.status;
  return [...previous.history, { ...previous, status, history: [] }];
}
