// What the flags and the page's pickers say about one chart, and the scenario that this makes.
import { NO_CHART } from "../archive/no-chart.ts";
import type { ChartSource } from "../archive/types.ts";
import type { ClusterSpec } from "../cluster/cluster.ts";
import { DEPLOYER_HELMS, type DeployerName, type Deployment } from "../deployment/deployment.ts";
import type { Flags } from "../deployment/flags.ts";
import type { ValueSource, HelmVersion } from "../helm/types.ts";
import type { Scenario } from "../sequence/scenario.ts";
import { valuesOf } from "../stack/chart-values.ts";
import type { ChartRelease } from "../stack/types.ts";
import type { TextFile } from "../text/encoding.ts";

/** Flat, as the flags are, and without the charts, so that the page can send it to its worker. */
export interface Settings
  extends
    Omit<Deployment, "source" | "manifests" | "earlier" | "builtFrom" | "postRenderers" | "unread">,
    Omit<ClusterSpec, "files"> {
  previousValues: ValueSource[];
  previousHelm?: HelmVersion;
  /** Whether an upgrade must find its release in `cluster`. */
  recorded?: boolean;
  cluster: TextFile[];
  declaration?: Declaration;
}

/** What an Application or HelmRelease says about its chart. The other settings go over it. */
export interface Declaration {
  /** `Kind/name`. */
  label: string;
  declaredAs: Deployment["declaredAs"];
  deployer: DeployerName;
  chart: ChartRelease;
  flags: Record<"install" | "upgrade", Flags>;
  unread: NonNullable<Deployment["unread"]>;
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

/** The settings that the flags start from. */
export function declaredSettings(base: Settings, declaration: Declaration): Settings {
  const { deployer, chart } = declaration;
  return {
    ...base,
    declaration,
    deployer,
    helm: DEPLOYER_HELMS[deployer] ?? base.helm,
    release: chart.releaseName,
    namespace: chart.namespace,
    apiVersions: chart.apiVersions ?? [],
  };
}

/** A HelmRelease has options of its own for an upgrade. */
export function flagsOf({ declaration, operation, flags }: Settings): Flags {
  return { ...declaration?.flags[operation === "upgrade" ? operation : "install"], ...flags };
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
    declaration,
    ...options
  } = settings;
  const earlier = { source: previous, values: previousValues, helm: previousHelm, recorded };
  const declared = declaration && {
    flags: flagsOf(settings),
    values: [...valuesOf(declaration.chart, chart), ...options.values],
    postRenderers: declaration.chart.postRenderers,
    declaredAs: declaration.declaredAs,
    unread: declaration.unread,
  };
  return {
    cluster: { kubeVersion, apiVersions, files },
    deployments: [{ ...options, ...declared, source: chart, earlier, builtFrom }],
  };
}
