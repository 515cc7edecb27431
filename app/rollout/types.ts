// A rollout is what becomes of a stack on a cluster: each part's trace, and what the parts need of each other.
import type { Cluster, ClusterSpec } from "../cluster/cluster.ts";
import type { Deployment } from "../deployment/deployment.ts";
import type { ChartObject } from "../deployment/objects.ts";
import type { HelmVersion } from "../helm/types.ts";
import type { RemoteChart } from "../repository/given-charts.ts";
import type { Unread } from "../repository/place.ts";
import type { ChartSupply } from "../stack/charts.ts";
import type { ChartRelease, Part, Stack } from "../stack/types.ts";
import type { Trace } from "../trace/trace.ts";
import type { Graph } from "./graph.ts";

export interface SuppliedStack {
  stack: Stack;
  /** Keep it from one run to the next: charts are opened once for each. */
  supply: ChartSupply;
}

/** What to predict. */
export interface StackScenario extends SuppliedStack {
  cluster: ClusterSpec;
  helm: HelmVersion;
  /** The same stack before a change, which the cluster is taken to run. */
  earlier?: SuppliedStack;
}

/** A part, with what rendering it shows. */
export interface Member {
  part: Part;
  /** Unique in the stack, and the part's own name where that is. */
  name: string;
  /** One for each chart that was found, or one for its manifests. None if it is inactive. */
  deployments: { deployment: Deployment; chart?: ChartRelease; objects: ChartObject[] }[];
  /** All that it holds once the cluster has every kind of the stack. */
  objects: ChartObject[];
  /** Those of them that its templates leave out while a kind is missing. */
  gated: Set<ChartObject>;
  unread: Unread[];
  missingCharts: RemoteChart[];
  /** Filled in as it is deployed or removed. */
  traces: Trace[];
}

/** One part's need of another. */
export interface PartNeed {
  /** `capability`: without the kind, objects are silently left out. `object`: a Secret or the like, for a pod. */
  kind: "kind" | "capability" | "webhook" | "namespace" | "object";
  consumer: Member;
  /** Any one of them will do. */
  providers: [Member, ...Member[]];
  /** The consumer's objects that have the need, and the first provider's that meet it. */
  subjects: ChartObject[];
  supplies: ChartObject[];
  /** Met only once the provider's pods run: a webhook, or a kind that an operator registers. */
  needsPods: boolean;
  /** The cluster has it from the start, or may well have, so that only a rebuild depends on the order. */
  isSpare: boolean;
  /** The helmfile that installs the provider before the stack's own tool is there. */
  bootstrappedBy?: string;
}

export type Edge = readonly [from: string, to: string];

export interface Schedule {
  /** What no change of `needs`, `dependsOn` or waves can alter: a part comes after the one that creates it. */
  built: Edge[];
  /** Those, and what the repository asks for. */
  edges: Edge[];
  declared: Graph<string>;
  /** That, and what only happens to hold: helmfile ends each round before it starts the next. */
  actual: Graph<string>;
  /** The part that creates each, those that it names, and what those wait for. */
  follows: Map<Member, Member[]>;
  /** In helmfile, counted from 0 within a state file. */
  rounds: Map<Member, number>;
}

export interface Rollout {
  /** With the parts that its charts declare. */
  stack: Stack;
  /** In an order that works, as far as one does. Each was deployed in turn, with time for its pods to start. */
  members: Member[];
  /** What a change takes off the cluster, as the earlier stack had it. */
  removed: Member[];
  needs: PartNeed[];
  schedule: Schedule;
  /** Each can go once those before it are up. */
  stages: Member[][];
  /** `group/version/Kind` of the kinds that only what was not read can supply. */
  presumedKinds: string[];
  /** By `Part.cluster`, or "", at the end. */
  clusters: Map<string, Cluster>;
}
