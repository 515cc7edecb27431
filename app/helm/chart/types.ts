import type { ChartSource } from "../../archive/types.ts";
import type { GoMap } from "../../gotemplate/value.ts";
import type { Json } from "../../json/value.ts";
import type { ChartUse, CrdFile, HelmVersion, RenderError } from "../types.ts";

export interface Maintainer {
  name: string;
  email: string;
  url: string;
}

export interface Dependency {
  name: string;
  /** A constraint, such as `1.x`. */
  version: string;
  repository: string;
  condition: string;
  tags?: string[];
  enabled: boolean;
  importValues?: Json[];
  alias: string;
}

/** Chart.yaml, with requirements.yaml laid over it. A list or map that is not there is undefined: Go's nil. */
export interface Metadata {
  name: string;
  home: string;
  sources?: string[];
  version: string;
  description: string;
  keywords?: string[];
  maintainers?: Maintainer[];
  icon: string;
  apiVersion: string;
  condition: string;
  tags: string;
  appVersion: string;
  deprecated: boolean;
  annotations?: Record<string, string>;
  kubeVersion: string;
  dependencies?: Dependency[];
  type: string;
}

export interface ChartFile {
  /** From its own chart's folder: `templates/service.yaml`. */
  name: string;
  /** Its key in `ChartSource.files`. */
  file: string;
  /** Less a byte order mark. The same array for as long as the file is unchanged, so it can key a cache. */
  bytes: Uint8Array;
}

/** A chart as Helm loads it, before any values are given. Shared, so never changed. */
export interface Chart {
  metadata: Metadata;
  /** Prefix of its files in `ChartSource.files`: "" or `charts/operator/`. */
  folder: string;
  /** Its own values.yaml. */
  values: GoMap;
  schema?: ChartFile;
  templates: ChartFile[];
  /** What `.Files` holds, crds/ included. */
  files: ChartFile[];
  /** All that charts/ holds. */
  subcharts: Chart[];
  /** Keys of `ChartSource.files` that .helmignore hides. On the root chart only, for the whole tree. */
  ignored: string[];
  /** Files that are past Helm's limit of 5 MiB, with Helm's error. On the root chart only, for the whole tree. */
  oversized: { file: string; message: string }[];
}

/** A chart that takes part in the release. */
export interface EnabledChart {
  /** `ChartUse.id`. */
  id: string;
  /** Helm's prefix for its templates: `shop/charts/operator`. */
  path: string;
  chart: Chart;
  /** As `.Chart` shows it: named by its alias, and with only the enabled dependencies. */
  metadata: Metadata;
  subcharts: EnabledChart[];
}

export interface ResolvedChart {
  source: ChartSource;
  helm: HelmVersion;
  chart: Chart;
  root: EnabledChart;
  /** The root's `.Values`, with each subchart's under its name. Made anew on each call, so templates may change it. */
  values(): GoMap;
  /** What `-f` and `--set` gave, as the release stores it. Never changed. */
  givenValues: GoMap;
  /** The root's defaults, as the release stores them. Never changed. */
  defaults: GoMap;
  /** Why Helm cannot merge the values. `values()` then gives as much as could be merged. */
  error?: RenderError;
  /** Parents before their subcharts. */
  uses: ChartUse[];
  /** Of the enabled charts, in the order that Helm installs them. */
  crdFiles: CrdFile[];
  disabledCrdFiles: CrdFile[];
  /** Names that the root chart declares and charts/ lacks. */
  missingDependencies: string[];
}
