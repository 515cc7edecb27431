// A stack is plain data: what a repository says, before any chart is rendered or anything is planned.
import type { ValueSource } from "../helm/types.ts";
import type { JsonObject } from "../json/value.ts";
import type { Manifest } from "../repository/manifest.ts";
import type { Place, StandIn, Unread } from "../repository/place.ts";

/** "manifests": plain files or a kustomization, for `kubectl apply`. "charts": only charts, whose order is to be found. */
export type Tool = "helmfile" | "argocd" | "flux" | "manifests" | "charts";

export interface Stack {
  tool: Tool;
  /** The file or folder that was read, from the repository's root. */
  path: string;
  /** The helmfile environment that was read. */
  environment?: string;
  /** The names by which Git sources mean this repository: see `origin.ts`. */
  origins?: string[];
  /** In the order written, each after its parent. */
  parts: Part[];
  /** What belongs to no one part, such as a remote helmfile. */
  unread: Unread[];
  standIns: StandIn[];
}

/** One of the stacks that a repository holds: a cluster's folder, or an environment of a helmfile. */
export interface StackChoice {
  tool: Tool;
  /** What to call it in a list: `production`. */
  name: string;
  path: string;
  environment?: string;
}

/** What its tool deploys in one go: a helmfile release, an Application, a Kustomization or a HelmRelease. */
export interface Part {
  /** Unique in the stack, and the same before and after a change: `HelmRelease/shop/web`. */
  id: string;
  /** What the repository calls it. Two parts may have one name. */
  name: string;
  at: Place;
  /** The object that declares it, for Argo CD and Flux. */
  declaredBy?: Manifest;
  /** The id of the part that creates that object. */
  parent?: string;
  /** For objects that name none; "" if the repository does not say. */
  namespace: string;
  /** The cluster that it goes to, as the repository names it; absent for the tool's own. */
  cluster?: string;
  /** One for a release. An Application has one for each source that is a chart, and may have manifests too. */
  charts: ChartRelease[];
  manifests: Manifest[];
  /** `needs` and `dependsOn`. Waves and waiting are in `options`. */
  after: Dependency[];
  options: PartOptions;
  /** Set where the tool leaves it alone (`suspend`, a false `condition`) or removes it (`installed: false`). */
  inactive?: { state: "skipped" | "removed"; at: Place };
  unread: Unread[];
  standIns: StandIn[];
}

export interface Dependency {
  /** As it is written: `cert-manager/cert-manager`. */
  name: string;
  /** The id that this means. The stack may hold no such part. */
  id: string;
  at: Place;
}

export interface ChartRelease {
  chart: ChartReference;
  /** Where the chart is named. */
  at: Place;
  releaseName: string;
  namespace: string;
  /** As on Helm's command line: files in their order, and `--set` flags over all files. */
  values: PlacedValues[];
  /** Kustomizations without `resources`, each applied to the output of the last: see `kustomize/post-render.ts`. */
  postRenderers: { kustomization: JsonObject; at: Place }[];
  /** Argo CD's `skipCrds`, or helmfile's `--skip-crds`. Flux says it in its options. */
  skipCrds?: boolean;
  skipSchemaValidation?: boolean;
  /** What the repository tells the templates, in place of the cluster's own version and beside its APIs. */
  kubeVersion?: string;
  apiVersions?: string[];
}

export type ChartReference =
  /** A folder or archive in this repository, from its root. */
  | { kind: "local"; path: string }
  /**
   * `repository` is an `https://` or `oci://` address without the chart's name, or "" if it is not known.
   * `version` is a range; "" means the newest.
   */
  | { kind: "remote"; repository: string; name: string; version: string }
  /** A folder of another Git repository. */
  | { kind: "git"; repository: string; path: string; revision: string };

export type PlacedValues =
  | { source: ValueSource; at: Place }
  /** A values file inside a chart that is not in the repository, by its path from the chart's root. */
  | { chartFile: string; optional: boolean; at: Place };

export type PartOptions =
  HelmfileOptions | ApplicationOptions | KustomizationOptions | HelmReleaseOptions | { kind: "manifests" };

/** After `helmDefaults`. */
export interface HelmfileOptions {
  kind: "helmfile";
  wait: boolean;
  waitForJobs: boolean;
  atomic: boolean;
  createNamespace: boolean;
  /** Every other flag that helmfile would give to `helm upgrade --install`, as words. */
  flags: string[];
  stateFile: StateFile;
}

/**
 * One run of a state file, shared by its releases. `needs` reach only within it: helmfile refuses any other.
 * It goes in rounds, each of all the releases whose needs are done, and a round waits for the whole of the last.
 */
export interface StateFile {
  path: string;
  /** Unique in the stack, which may run one file several times. */
  index: number;
  /** The indexes of all that finish before it starts. Nested helmfiles go in turn; a folder's files go at once. */
  after: number[];
  /** The items of `helmfiles` that lead to it, the outermost first. */
  listedAt: Place[];
}

export interface ApplicationOptions {
  kind: "application";
  /** Its wave among its parent's objects. For one that an ApplicationSet generates, the set's wave. */
  wave: number;
  /** Whether argocd-cm has a health check for Applications. Without one, the next wave does not wait for this one. */
  holdsWave: boolean;
  automated: boolean;
  prune: boolean;
  /** `syncPolicy.retry.limit`; negative for no limit. */
  retryLimit?: number;
  /** Such as `ServerSideApply=true`. */
  syncOptions: string[];
  /** Whether deleting the Application deletes its objects. */
  cascades: boolean;
  /** The ApplicationSet that generates it, and its step if that set has a RollingSync strategy. */
  set?: { name: string; step?: number };
}

export interface KustomizationOptions {
  kind: "kustomization";
  /** Ready only once all its objects are healthy; `healthChecks` then count for nothing. */
  wait: boolean;
  healthChecks: { apiVersion: string; kind: string; namespace: string; name: string }[];
  prune: boolean;
  force: boolean;
}

export type CrdsPolicy = "Skip" | "Create" | "CreateReplace";

export interface HelmReleaseOptions {
  kind: "helm-release";
  createNamespace: boolean;
  install: HelmReleaseAction;
  upgrade: HelmReleaseAction;
}

export interface HelmReleaseAction {
  crds: CrdsPolicy;
  wait: boolean;
  waitForJobs: boolean;
  hooks: boolean;
  takeOwnership: boolean;
  openApiValidation: boolean;
  schemaValidation: boolean;
  force: boolean;
  /** Absent where the controller's default holds. */
  serverSideApply?: boolean;
  /** How often a failure is tried again; negative for no limit. */
  retries: number;
  /** Whether it is tried again without being undone first. */
  retryOnFailure?: boolean;
  remediateLastFailure?: boolean;
  preserveValues?: boolean;
}
