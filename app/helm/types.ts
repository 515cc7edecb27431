import type { JsonObject } from "../json/value.ts";
import type { TextFile } from "../text/encoding.ts";

export type HelmVersion = 2 | 3 | 4;

/** One `-f` or `--set…` flag. */
export type ValueSource =
  | ({ kind: "file" } & TextFile)
  | { kind: "set" | "set-string" | "set-json" | "set-literal"; text: string }
  | { kind: "set-file"; text: string; files: TextFile[] };

/** `file` is a key of `ChartSource.files`; lines and columns count from 1. */
export interface SourceLocation {
  file: string;
  line: number;
  column?: number;
}

/** A value that a template or a dependency tests. */
export interface Switch {
  /** From the root chart's values, as `--set` takes it: `ingressOperator.create`. */
  path: string;
  /** Whether the value counts as true now. */
  on: boolean;
  /** What it holds; `--set path=true` only makes sense for "boolean" and "unset". */
  holds: "boolean" | "unset" | "other";
  testedAt: SourceLocation;
}

/** One use of a chart in the tree; a subchart with two aliases is here twice. */
export interface ChartUse {
  /** Names from the root down, aliases applied: `shop/operator`. */
  id: string;
  parent?: string;
  /** The name in its own Chart.yaml. */
  name: string;
  alias?: string;
  version: string;
  appVersion?: string;
  library: boolean;
  /** Prefix of its files in `ChartSource.files`: "" or `charts/operator/`. */
  folder: string;
  /** False also when a chart above it is disabled. */
  enabled: boolean;
  condition?: string;
  tags: string[];
  /** The condition or tag that decides, or that would decide if it were set. */
  enabledBy?: Switch;
}

/** One YAML document, rendered from a template or read from crds/. */
export interface Document {
  /** `ChartUse.id`. */
  chart: string;
  /** Helm's name for the file, as in `# Source:`. */
  template: string;
  /** Its key in `ChartSource.files`. */
  file: string;
  text: string;
  /** Undefined where the document holds only comments. Shared between renders, so never changed. */
  content: JsonObject | undefined;
  /** The template line that made a line of `text`, followed through `include` and `tpl`. Worked out on demand. */
  sourceOf(line: number): SourceLocation;
  /** The values whose conditions enclose this document, outermost first. */
  switches: Switch[];
}

export interface Hook extends Document {
  events: string[];
  weight: number;
  deletePolicies: string[];
}

/** A file that Helm would install from crds/. */
export interface CrdFile {
  chart: string;
  /** Helm's name for it in an error: `crds/widgets.yaml`. */
  name: string;
  file: string;
  /** Parsed on first use, and cached by the identity of the file's bytes. */
  read(): { documents: Document[]; error?: RenderError };
}

export interface RenderError {
  /** What Helm prints, without `Error: ` and the operation's prefix. */
  message: string;
  /** The cause alone, in a few words. */
  cause: string;
  stage: "values" | "kube-version" | "parse" | "execute" | "fail" | "yaml";
  chart: string;
  /** Where it arose, then each `include` or `tpl` that led there, out to the rendered template. */
  chain: SourceLocation[];
}

/** A question that a template put to the cluster, by `.Capabilities.APIVersions.Has` or `lookup`. */
export interface ClusterQuestion {
  by: "capabilities" | "lookup";
  /** `group/version` or `group/version/Kind`; for `lookup`, the latter. */
  api: string;
  /** The object that `lookup` asked for. */
  name?: string;
  found: boolean;
  askedAt: SourceLocation;
  /** The template that was being rendered (a key of `ChartSource.files`); `askedAt` may be in a helper. */
  template: string;
}

/** Everything outside the chart that a template can see. */
export interface RenderContext {
  release: { name: string; namespace: string; isUpgrade: boolean; revision: number };
  /** Such as `1.34.3`. */
  kubeVersion: string;
  /** What the cluster serves. With `offline`, additions to Helm's built-in list, as `--api-versions`. */
  apiVersions: readonly string[];
  /** Answer as `helm template` does. */
  offline: boolean;
  /** An object, or a list of them for an empty name; undefined if not found. Throws for a kind that is not served. */
  lookup?(apiVersion: string, kind: string, namespace: string, name: string): JsonObject | undefined;
  /** "seeded": one chart always gives one result, and keys are quick stand-ins. */
  randomness: "real" | "seeded";
  /** With "seeded": as another render would go, a day later and with other draws. */
  later?: boolean;
  /** Called when a template reads the list of APIs other than by `Has`. */
  onApisListed?(): void;
  skipSchemaValidation?: boolean;
}

export interface RenderedTemplate {
  /** A key of `ChartSource.files`. */
  file: string;
  /** A `ChartUse.id`. */
  chart: string;
  /** Every value that an `if` or `with` tested. It takes a while to work out. */
  switches(): Switch[];
}

export interface Rendering {
  /** In Helm's install order. */
  manifest: Document[];
  /** In the order that `helm template` prints them. */
  hooks: Hook[];
  /** Documents that this Helm throws away for an unknown hook, such as `crd-install` after Helm 2. */
  dropped: Hook[];
  /** Helm stops at the first; the other templates are rendered all the same. */
  errors: RenderError[];
  /** Each template that ran. */
  templates: RenderedTemplate[];
  questions: ClusterQuestion[];
  /** Whether a template drew a random value or read the clock. */
  usesChance: boolean;
}
