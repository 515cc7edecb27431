// What the flags and the page's pickers say about one chart, and the scenario that this makes.
import { NO_CHART } from "../archive/source.ts";
import type { ChartSource } from "../archive/types.ts";
import type { ClusterSpec } from "../cluster/cluster.ts";
import type { Deployment } from "../deployment/deployment.ts";
import type { ValueSource, HelmVersion } from "../helm/types.ts";
import type { Scenario } from "../sequence/scenario.ts";
import type { TextFile } from "../text/encoding.ts";

/** Flat, as the flags are, and without the charts, so that the page can send it to its worker. */
export interface Settings
  extends Omit<Deployment, "source" | "manifests" | "earlier" | "builtFrom">, Omit<ClusterSpec, "files"> {
  previousValues: ValueSource[];
  previousHelm?: HelmVersion;
  /** Whether an upgrade must find its release in `cluster`. */
  recorded?: boolean;
  cluster: TextFile[];
}

export interface Charts {
  /** A rollback or uninstall does without. */
  chart?: ChartSource;
  /** Installed before an upgrade; where it is missing, `chart` is upgraded to itself. */
  previous?: ChartSource;
  /** The source that `chart` was built from, to find CRDs lost in packaging. */
  builtFrom?: ChartSource;
}

export const DEFAULT_SETTINGS: Settings = {
  deployer: "helm",
  helm: 4,
  kubeVersion: "1.34",
  operation: "install",
  release: "release-name",
  namespace: "default",
  flags: {},
  otherFlags: [],
  values: [],
  previousValues: [],
  apiVersions: [],
  cluster: [],
};

export function needsChart({ operation }: Pick<Settings, "operation">): boolean {
  return operation === "install" || operation === "upgrade";
}

export function toScenario(
  { chart = NO_CHART, previous, builtFrom }: Charts,
  settings: Settings = DEFAULT_SETTINGS,
): Scenario {
  const {
    kubeVersion,
    apiVersions,
    cluster: files,
    previousValues,
    previousHelm,
    recorded,
    ...options
  } = settings;
  const earlier = { source: previous, values: previousValues, helm: previousHelm, recorded };
  return {
    cluster: { kubeVersion, apiVersions, files },
    deployments: [{ ...options, source: chart, earlier, builtFrom }],
  };
}
