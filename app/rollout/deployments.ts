// What each tool hands to its deployer for a part.
import { chartFromFiles } from "../archive/source.ts";
import type { ChartSource } from "../archive/types.ts";
import type { Cluster } from "../cluster/cluster.ts";
import { deploy } from "../deployer/all.ts";
import { reconcileKustomization } from "../deployer/kustomization/kustomization.ts";
import type { Deployment } from "../deployment/deployment.ts";
import { FLAGS, type Operation } from "../deployment/flags.ts";
import { DEFAULT_SETTINGS, type Settings } from "../flags/settings.ts";
import { applyFlags, readWords, SCENARIO_FLAGS } from "../flags/words.ts";
import { fromJson } from "../gotemplate/value.ts";
import { writeYaml } from "../goyaml/write.ts";
import { loadChart } from "../helm/chart/load.ts";
import type { Document, HelmVersion } from "../helm/types.ts";
import { textAt } from "../json/value.ts";
import { isCrd } from "../kube/objects.ts";
import type { Manifest } from "../repository/manifest.ts";
import { valuesOf } from "../stack/chart-values.ts";
import type { ChartRelease, Part } from "../stack/types.ts";
import type { Trace } from "../trace/trace.ts";

const SYNC_OPTIONS = FLAGS.find(([, { name }]) => name === "sync-option")?.[1].choices;

function those(flags: Record<string, unknown>): string[] {
  return Object.keys(flags).filter((flag) => flags[flag]);
}

/** The part's options, as `stowage check` takes them for one chart. */
function flagsOf({ options }: Part, chart: ChartRelease | undefined, operation: Operation): string[] {
  // Kustomize renders a chart as `helm template` does.
  const piped = [
    "--deployer=kubectl",
    "--context-namespace",
    "--server-side",
    "--force-conflicts",
    ...those({ "--include-crds": !chart?.skipCrds }),
  ];
  if (options.kind === "manifests" || options.kind === "kustomization") return piped;
  const common = those({
    "--skip-crds": chart?.skipCrds,
    "--skip-schema-validation": chart?.skipSchemaValidation,
  });
  if (options.kind === "application") {
    const given = [...options.syncOptions, ...(options.automated && !options.prune ? ["Prune=false"] : [])];
    const known = given.filter((option) => SYNC_OPTIONS?.includes(option));
    return ["--deployer=argocd", ...common, ...known.map((option) => `--sync-option=${option}`)];
  }
  common.push(...those({ "--create-namespace": options.createNamespace }));
  if (options.kind === "helmfile")
    return [
      ...common,
      ...those({
        "--wait": options.wait,
        "--wait-for-jobs": options.waitForJobs,
        "--atomic": options.atomic,
      }),
      ...options.flags,
    ];
  const action = operation === "upgrade" ? options.upgrade : options.install;
  return [
    "--deployer=flux",
    `--crds=${action.crds}`,
    ...common,
    ...those({
      "--disable-wait": !action.wait,
      "--disable-wait-for-jobs": !action.waitForJobs,
      "--no-hooks": !action.hooks,
      "--disable-take-ownership": !action.takeOwnership,
      "--disable-openapi-validation": !action.openApiValidation,
      "--skip-schema-validation": !action.schemaValidation,
      "--force-replace": action.force,
      "--reuse-values": action.preserveValues,
      "--atomic": action.remediateLastFailure,
      "--retry-on-failure": action.retryOnFailure,
      [`--retries=${action.retries}`]: action.retries !== 0 && !action.retryOnFailure,
      [`--server-side=${action.serverSideApply}`]: action.serverSideApply !== undefined,
    }),
  ];
}

/** A HelmRelease has other options for an upgrade than for an install. */
export function settingsOf(part: Part, chart: ChartRelease | undefined, operation: Operation): Settings {
  return applyFlags(
    DEFAULT_SETTINGS,
    readWords(flagsOf(part, chart, operation), SCENARIO_FLAGS).flags,
    () => undefined,
  );
}

export interface Contents {
  chart?: { release: ChartRelease; source: ChartSource };
  manifests: Manifest[];
}

/** A repository's own files may hold values, so they are no source that a finding could quote. */
const NO_FILES = chartFromFiles("manifests", {});
const EMPTY_CHART = chartFromFiles("manifests", {
  "Chart.yaml": "{ apiVersion: v2, name: manifests, version: 0.0.0 }",
});

export function deploymentOf(part: Part, { chart, manifests }: Contents, helm: HelmVersion): Deployment {
  const { deployer, flags, otherFlags, values } = settingsOf(part, chart?.release, "install");
  const source = chart?.source ?? (part.options.kind === "manifests" ? EMPTY_CHART : NO_FILES);
  const name =
    manifests.length === 0 || source === NO_FILES ? part.id : loadChart(source, helm).metadata.name;
  return {
    deployer,
    operation: "install",
    // The cluster keeps one record for each name, and a Kustomization often has that of its HelmRelease.
    release: chart?.release.releaseName ?? part.id,
    namespace: chart?.release.namespace || part.namespace || "default",
    source,
    manifests: inOrder(manifests).map((manifest) => documentOf(manifest, name)),
    postRenderers: chart?.release.postRenderers,
    values: [...(chart ? valuesOf(chart.release, chart.source) : []), ...values],
    helm,
    flags,
    otherFlags,
    earlier: { values: [] },
  };
}

export function deployPart({ options }: Part, cluster: Cluster, deployment: Deployment): Promise<Trace> {
  const isKustomization = options.kind === "kustomization" && deployment.source === NO_FILES;
  return isKustomization ? reconcileKustomization(cluster, deployment, options) : deploy(cluster, deployment);
}

/** As kustomize prints them: what others need first, and webhooks last. */
function inOrder(manifests: Manifest[]): Manifest[] {
  const rank = ({ object }: Manifest): number =>
    object.kind === "Namespace" || isCrd(object)
      ? -1
      : Number(textAt(object, "kind").endsWith("WebhookConfiguration"));
  return manifests.toSorted((a, b) => rank(a) - rank(b));
}

function documentOf({ object, at }: Manifest, chart: string): Document {
  return {
    chart,
    template: at.file,
    file: at.file,
    get text(): string {
      return writeYaml(fromJson(object));
    },
    content: object,
    sourceOf: () => ({ file: at.file, line: at.line }),
    switches: [],
  };
}
