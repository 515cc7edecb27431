import type { ChartSource } from "../archive/types.ts";
import type { Cluster } from "../cluster/cluster.ts";
import type { Deployment } from "../deployment/deployment.ts";
import type { ValueSource } from "../helm/types.ts";
import type { Renderer } from "../trace/profile.ts";
import type { Trace } from "../trace/trace.ts";

/** Turns a deployment into requests against a cluster. Each is one folder here, and is listed in `all.ts`. */
export interface Deployer {
  /** Leaves `cluster` as it is. `render` stands in for its own rendering, to deploy only a part of a chart. */
  deploy(cluster: Cluster, deployment: Deployment, render?: Renderer): Promise<Trace>;
  /** For apply.sh: the lines that go before all commands, and those that carry out a deployment. */
  preamble(deployment: Deployment, attach: Attachments): string[];
  commands(deployment: Deployment, attach: Attachments): string[];
}

/** Gives each thing that a command needs a path beside the script. */
export interface Attachments {
  /** Whether the commands go into a report, which others may read. */
  isShared: boolean;
  chart(source: ChartSource): string;
  file(path: string, content: () => string): string;
  /** Helm's flags for values. */
  values(sources: ValueSource[]): string[];
}
