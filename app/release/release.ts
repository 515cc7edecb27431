import type { ChartSource } from "../archive/types.ts";
import type { ChartObject } from "../deployment/objects.ts";
import type { GoMap } from "../gotemplate/value.ts";
import type { Metadata, ResolvedChart } from "../helm/chart/types.ts";
import type { ValueSource } from "../helm/types.ts";

export const STATUSES = [
  "deployed",
  "superseded",
  "failed",
  "uninstalling",
  "uninstalled",
  "pending-install",
  "pending-upgrade",
  "pending-rollback",
  "unknown",
] as const;

/**
 * One revision of a release, as Helm stores it in a Secret. An upgrade, rollback or uninstall starts from this,
 * and must do without `origin`.
 */
export interface Release {
  revision: number;
  status: (typeof STATUSES)[number];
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
  /** Set where it was decoded from a Secret, in place of `origin`. */
  record?: {
    /** The root chart's templates and crds/, to read and never to render: a Secret holds no subchart. */
    source: ChartSource;
    crds: ChartObject[];
    /** The hooks that ran, and whether each outlived its run. */
    ranHooks: { subject: ChartObject; isLeft: boolean }[];
    /** False where Helm stopped in the hooks before it. */
    reachedManifest: boolean;
  };
}

/** Oldest first. */
export function revisionsOf(last: Release | undefined): Release[] {
  return last ? [...last.history, last] : [];
}

export function isPending({ status }: Release): boolean {
  return status.startsWith("pending-");
}

/** What an upgrade starts from. After a failed upgrade, that is not the last revision. */
export function runningRevision(last: Release): Release | undefined {
  const deployed = revisionsOf(last).findLast(({ status }) => status === "deployed");
  return deployed ?? (last.status === "failed" || last.status === "superseded" ? last : undefined);
}

export function lastSuccessful(last: Release): Release | undefined {
  return revisionsOf(last).findLast(({ status }) => status === "deployed" || status === "superseded");
}

/** The chart's files and its crds/, as far as they are known. */
export function chartOf(release: Release | undefined): { source?: ChartSource; crds: ChartObject[] } {
  return release?.origin ?? release?.record ?? { crds: [] };
}

/** The deployed revision that follows `last`. */
export function nextRevision(
  last: Release | undefined,
  contents: Omit<Release, "revision" | "status" | "history">,
): Release {
  return {
    ...contents,
    revision: (last?.revision ?? 0) + 1,
    status: "deployed",
    history: historyAfter(last),
  };
}

function historyAfter(last: Release | undefined): Release[] {
  return revisionsOf(last).map((each) =>
    each === last || each.status === "deployed"
      ? { ...each, status: each.status === "deployed" ? "superseded" : each.status, history: [] }
      : each,
  );
}
