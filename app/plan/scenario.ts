import type { ChartSource } from "../archive/types.ts";
import type { HelmVersion, ValueSource } from "../helm/types.ts";
import type { TextFile } from "../text/encoding.ts";

export type Operation = "install" | "upgrade" | "uninstall";

/** Helm's on-or-off flags that change what happens; a missing one is off. */
export interface HelmFlags {
  skipCrds?: boolean;
  noHooks?: boolean;
  noCrdHook?: boolean;
  takeOwnership?: boolean;
  forceConflicts?: boolean;
  /** `--server-side=false`. */
  clientSide?: boolean;
  /** `--server-side=true`, which also moves a release that was written client-side. */
  serverSide?: boolean;
  /** `--force` or `--force-replace`. */
  forceReplace?: boolean;
  createNamespace?: boolean;
  wait?: boolean;
  /** `--wait=legacy`, along with `wait`. */
  legacyWait?: boolean;
  /** `--atomic` or `--rollback-on-failure`. */
  atomic?: boolean;
  reuseValues?: boolean;
  resetValues?: boolean;
  resetThenReuseValues?: boolean;
  skipSchemaValidation?: boolean;
  disableOpenapiValidation?: boolean;
  dryRun?: "client" | "server";
}

export interface GivenFlag {
  name: string;
  /** "true" for a bare on-or-off flag. */
  value: string;
}

/** What to predict. Plain data: the page and the command fill in the same. */
export interface Scenario {
  helm: HelmVersion;
  /** `1.34` or `1.34.3`. */
  kubeVersion: string;
  operation: Operation;
  release: string;
  namespace: string;
  flags: HelmFlags;
  /** Those of `other-flags.ts`, in the order given. Their values may be private, so no report holds them. */
  otherFlags: GivenFlag[];
  /** In the order given. On an uninstall, the values that the chart was installed with. */
  values: ValueSource[];
  /** On an upgrade, the values that the previous chart was installed with; see `earlierValues` for none. */
  previousValues: ValueSource[];
  /** The Helm that made the earlier install, where it is not `helm`. */
  previousHelm?: HelmVersion;
  /** Assumed to be served: `group/version/Kind`, or `group/version` for all its kinds. */
  apiVersions: string[];
  /** What `kubectl get … -o yaml` prints, or plain manifests. */
  cluster: TextFile[];
}

export interface Charts {
  chart: ChartSource;
  /** Installed before an upgrade; where it is missing, `chart` is upgraded to itself. */
  previous?: ChartSource;
  /** The source that `chart` was built from, to find CRDs lost in packaging. */
  builtFrom?: ChartSource;
}

export const DEFAULT_SCENARIO: Scenario = {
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
