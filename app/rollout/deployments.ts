// What each tool hands to its deployer for a part.
import { chartFromFiles } from "../archive/source.ts";
import type { ChartSource } from "../archive/types.ts";
import type { Deployment } from "../deployment/deployment.ts";
import { DEFAULT_SETTINGS } from "../flags/settings.ts";
import { applyFlags, readWords, SCENARIO_FLAGS } from "../flags/words.ts";
import { fromJson } from "../gotemplate/value.ts";
import { yamlFile } from "../goyaml/file.ts";
import { writeYaml } from "../goyaml/write.ts";
import type { Document, HelmVersion, ValueSource } from "../helm/types.ts";
import type { Manifest } from "../repository/manifest.ts";
import { RepositoryError } from "../repository/place.ts";
import type { ChartRelease, Part } from "../stack/types.ts";

/** The part's options, as `stowage check` takes them for one chart. Undefined where no deployer is modelled. */
function flagsOf({ options }: Part, chart: ChartRelease | undefined): string[] | undefined {
  const flags = (all: Record<string, unknown>): string[] => Object.keys(all).filter((flag) => all[flag]);
  const common = flags({ "--skip-schema-validation": chart?.skipSchemaValidation });
  if (options.kind !== "helmfile") return undefined;
  const { wait, waitForJobs, atomic, createNamespace } = options;
  const own = {
    "--wait": wait,
    "--wait-for-jobs": waitForJobs,
    "--atomic": atomic,
    "--create-namespace": createNamespace,
  };
  return [...common, ...flags({ ...own, "--skip-crds": chart?.skipCrds }), ...options.flags];
}

export interface Contents {
  chart?: { release: ChartRelease; source: ChartSource };
  manifests: Manifest[];
}

export function deploymentOf(
  part: Part,
  { chart, manifests }: Contents,
  helm: HelmVersion,
): Deployment | undefined {
  const words = flagsOf(part, chart?.release);
  if (!words) return undefined;
  const { deployer, flags, otherFlags, values } = applyFlags(
    DEFAULT_SETTINGS,
    readWords(words, SCENARIO_FLAGS).flags,
    () => undefined,
  );
  return {
    deployer,
    operation: "install",
    release: chart?.release.releaseName ?? part.name,
    namespace: chart?.release.namespace || part.namespace || "default",
    // A repository's own files may hold values, so no finding quotes them.
    source: chart?.source ?? chartFromFiles(part.name, {}),
    manifests: manifests.map((manifest) => documentOf(manifest, part.name)),
    postRenderers: chart?.release.postRenderers,
    values: [...(chart ? valuesOf(chart.release, chart.source) : []), ...values],
    helm,
    flags,
    otherFlags,
    earlier: { values: [] },
  };
}

function valuesOf({ values }: ChartRelease, source: ChartSource): ValueSource[] {
  return values.flatMap((each): ValueSource[] => {
    if ("source" in each) return [each.source];
    const bytes = source.files.get(each.chartFile.replace(/^\.\//, ""));
    if (!bytes && !each.optional)
      throw new RepositoryError(each.at, `the chart has no file ${each.chartFile}`);
    return bytes ? [{ kind: "file", ...yamlFile(each.chartFile, bytes) }] : [];
  });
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
