import type { Deployment } from "../deployment/deployment.ts";
import type { Flags } from "../deployment/flags.ts";
import type { Rendered, ChartObject } from "../deployment/objects.ts";
import type { ResolvedChart } from "../helm/chart/types.ts";
import type { SourceLocation } from "../helm/types.ts";
import { ApiServer } from "../kube/api-server.ts";
import type { KubeObject } from "../kube/types.ts";

/** Renders a chart as a deployer would against a server in its present state. */
export type Renderer = (
  server: ApiServer,
  resolved: ResolvedChart,
  deployment: Deployment,
  revision: number,
) => Promise<Rendered>;

export interface Drift {
  subject: ChartObject;
  /** What writes the first line that differs. */
  source: SourceLocation;
}

/** The objects at both ends of a problem. */
export interface Involved {
  subjects: ChartObject[];
  providers?: ChartObject[];
}

type Explanation = { why?: string; advice?: string };

/** A setting of the deployer's own that may mend a problem. It is tried like any fix. */
export interface DeployerOption {
  id: string;
  /** The rules whose problems it is tried on. */
  rules: string[];
  title: string;
  cost: string;
  flags: Flags;
  /** For a setting that goes on the chart's objects: the annotations for each. Without any, it is not tried. */
  annotations?(problem: Involved): [ChartObject, Record<string, string>][];
  /** Whether it means to leave the chart's hooks out. */
  omitsHooks?: boolean;
  lastResort?: boolean;
}

/** All that rules, fixes and the report know of the deployer that ran: its words, and how it behaves. */
export interface DeployerProfile {
  /** `Helm`. */
  name: string;
  /** What it calls this operation, and its undoing of a failed one: `upgrade`, `rollback`. */
  operation: string;
  undoing: string;
  /** The verdict if all goes well. */
  verdict: "installs" | "upgrades" | "rolls-back" | "uninstalls" | "syncs" | "applies";
  fieldManager: string;
  installsCrdsFolder: boolean;
  /** Set where a setting of its own passes over crds/, with whether the user asked for that. */
  skipsCrdsFolder?: { by: string; asked: boolean };
  /** What it costs to keep a CRD in crds/, where that is not as with Helm. */
  crdsFolderCost?: string;
  runsCrdInstallHooks: boolean;
  /** Whether it marks objects as a release's, and adopts those that bear the marks. */
  marksOwnership: boolean;
  /** Whether it only runs `helm template`: no release, no `lookup`, and `.Release.IsInstall` always true. */
  onlyTemplates?: boolean;
  /** Whether it can write by server-side apply. */
  serverSideApply: boolean;
  /** Whether it spares a live object that has left the chart. */
  keepsOnPrune(live: KubeObject): boolean;
  /** Whether it spares an object, as the chart wrote it, when the release is removed. */
  keepsOnUninstall(written: KubeObject | undefined): boolean;
  render: Renderer;
  options?: DeployerOption[];
  /** Its own sentences in place of a rule's, by the rule's name or a problem's id. */
  explanations?: Record<string, Explanation | ((problem: Involved) => Explanation | undefined)>;
  /** For a deployer that keeps comparing the cluster with a fresh render: the objects that differ from one render to the next. */
  drift?(): Promise<Drift[]>;
}
