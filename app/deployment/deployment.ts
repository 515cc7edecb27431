import type { ChartSource } from "../archive/types.ts";
import type { Document, HelmVersion, ValueSource } from "../helm/types.ts";
import type { Transformation } from "../kustomize/transform.ts";
import type { Operation, Flags } from "./flags.ts";
import type { GivenFlag } from "./other-flags.ts";

/** Each deployer, with the Helm that it renders with unless `--helm` follows. */
export const DEPLOYER_HELMS = { helm: undefined, argocd: 3, flux: 4, kubectl: undefined } satisfies Record<
  string,
  HelmVersion | undefined
>;

export type DeployerName = keyof typeof DEPLOYER_HELMS;

/** What to put on a cluster, by which deployer, and with which options. Plain data. */
export interface Deployment {
  deployer: DeployerName;
  operation: Operation;
  /** The revision that a rollback goes back to; by default, the one before the last. */
  revision?: number;
  release: string;
  namespace: string;
  /** The files that findings point to and fixes edit: a chart, or those that `manifests` were read from. */
  source: ChartSource;
  /** Objects that need no rendering. They go after the chart's own, if there is a chart. */
  manifests?: Document[];
  /** Kustomize's changes to the chart's objects, as a HelmRelease or helmfile gives them. */
  postRenderers?: Transformation[];
  /** In the order given. On an uninstall, the values that the chart was installed with. */
  values: ValueSource[];
  /** Its Application or HelmRelease, where that was given. Otherwise it is taken to be named like the release. */
  declaredAs?: { name: string; namespace: string };
  /** What its Application or HelmRelease refers to, and was not given. */
  unread?: { what: string; why: string }[];
  /** The Helm that renders the chart, whichever deployer sends it. */
  helm: HelmVersion;
  flags: Flags;
  /** Those of `other-flags.ts`, in the order given. Their values may be private, so no report holds them. */
  otherFlags: GivenFlag[];
  /**
   * What is known of the install that an upgrade starts from. `sequence/earlier-install.ts` fills in the rest, unless
   * the release is `recorded`: to be read from its Secrets in the cluster's files.
   */
  earlier: { source?: ChartSource; values: ValueSource[]; helm?: HelmVersion; recorded?: boolean };
  /** What `source` was built from, to find CRDs lost in packaging. */
  builtFrom?: ChartSource;
}
