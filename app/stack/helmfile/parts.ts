// The releases of a state file, as parts of a stack.
import { inFolder } from "../../repository/repository.ts";
import type { ChartRelease, Dependency, Part, StateFile } from "../types.ts";
import { type Repositories, chartOf } from "./chart.ts";
import { type Entry, entryAt, itemsAt, switchOf, textOf, withFields } from "./entries.ts";
import { noteLeftOut } from "./left-out.ts";
import { optionsOf } from "./options.ts";
import { isFile, isFolder } from "./paths.ts";
import { type Reading, Refusal } from "./reading.ts";
import { postRenderersOf, valuesOf } from "./release-values.ts";
import { releaseData, resolveRelease } from "./release.ts";
import { inactivityOf } from "./selection.ts";
import type { State } from "./state.ts";
import { allowsMissingFiles } from "./values-files.ts";

export interface Visit {
  state: State;
  stateFile: StateFile;
  selectors: readonly Entry[];
}

/** helmfile's own name for a release, which is also the longest spelling of a need. */
function idOf(context: string, namespace: string, name: string): string {
  return [context, namespace, name].slice(context ? 0 : namespace ? 1 : 2).join("/");
}

export function partsOf(visit: Visit, repositories: Repositories): Part[] {
  const { content, reading } = visit.state;
  return itemsAt(content, "releases").flatMap((written) => {
    const own = reading.inner();
    const part = own.attempt(`the release ${textOf(written, "name")}`, "objects", () =>
      partOf(visit, repositories, own, written),
    );
    if (!part) reading.unread.push(...own.unread);
    return part ?? [];
  });
}

function partOf(
  { state, stateFile, selectors }: Visit,
  repositories: Repositories,
  reading: Reading,
  written: Entry,
): Part {
  const { content, environment } = state;
  const resolved = resolveRelease(state, reading, written);
  const overridden = (key: string): Entry | undefined =>
    textOf(content, key) ? entryAt(content, key) : entryAt(resolved, key);
  const release = withFields(resolved, {
    namespace: overridden("namespace"),
    kubeContext: overridden("kubeContext"),
    chart: overridden("chart") ?? entryAt(resolved, "directory"),
  });
  const name = textOf(release, "name").trim();
  if (!name) throw new Refusal(written.at, "the release has no name");
  const namespace = textOf(release, "namespace").trim();
  const context = textOf(release, "kubeContext");
  const cluster = textOf(written, "kubeContext") || environment.kubeContext || context;
  const inactive = inactivityOf(state, release, selectors);
  const defaults = entryAt(content, "helmDefaults");
  const need = ({ text, at }: Entry): Dependency => {
    const steps = text.split("/");
    return {
      name: text,
      id: idOf(steps.slice(0, -2).join("/") || context, steps.at(-2) ?? namespace, steps.at(-1) ?? ""),
      at,
    };
  };
  // helmfile reads neither the chart nor the values of a release that it does not install.
  const charts = inactive ? [] : chartsOf(state, repositories, reading, release);
  if (!inactive) noteLeftOut(reading, release, defaults);
  return {
    id: idOf(context, namespace, name),
    name,
    at: written.at,
    namespace,
    ...(cluster && { cluster }),
    charts: charts.map((chart) => ({ ...chart, releaseName: name, namespace })),
    manifests: [],
    after: itemsAt(release, "needs").map(need),
    options: optionsOf(release, defaults, stateFile),
    ...(inactive && { inactive }),
    unread: reading.unread,
    standIns: reading.standIns,
  };
}

function chartsOf(
  state: State,
  repositories: Repositories,
  reading: Reading,
  release: Entry,
): Omit<ChartRelease, "releaseName" | "namespace">[] {
  const { content, folder } = state;
  const { repository } = reading;
  const named = entryAt(release, "chart");
  if (!named?.text) throw new Refusal(release.at, "the release names no chart");
  const chart = chartOf(state, repositories, release, named);
  if (
    chart.kind === "local" &&
    isFolder(repository, chart.path) &&
    !isFile(repository, inFolder(chart.path, "Chart.yaml"))
  ) {
    const why = "It has no Chart.yaml, and Stowage does not make a chart of manifests as helmfile does.";
    reading.leaveOut(`the folder ${chart.path}`, why, named.at, "objects");
    return [];
  }
  const scope = {
    reading,
    folder,
    data: () => releaseData(state, release),
    optional: allowsMissingFiles(release, content),
  };
  const isOn = (key: string): boolean =>
    switchOf(entryAt(release, key) ?? entryAt(content, "helmDefaults", key)) ?? false;
  return [
    {
      chart,
      at: named.at,
      values: valuesOf(scope, release),
      postRenderers: postRenderersOf(scope, release),
      skipCrds: isOn("skipCRDs"),
      skipSchemaValidation: isOn("skipSchemaValidation"),
    },
  ];
}
