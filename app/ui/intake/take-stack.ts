// What a repository, or charts that go together, do to the work.
import { filesUnder } from "../../archive/paths.ts";
import { shortList } from "../../report/wording.ts";
import type { StackChoice } from "../../stack/types.ts";
import type { HeldChart } from "../../worker/job.ts";
import { useStore } from "../store/store.ts";
import { NO_WORK, type OpenChart } from "../store/work.ts";
import { waitingBehind } from "../store/workspace-slice.ts";
import { holdChart } from "./read-chart.ts";

const { getState, setState } = useStore;

const LOOSE: StackChoice = { tool: "charts", name: ".", path: "" };

/** A new copy of the open repository keeps the scenario. Another keeps only the cluster and the charts. */
export function putStack({ held, name }: OpenChart): void {
  const state = getState();
  const { work, workspace, shared, goLive, changeWork } = state;
  const open = work.example === undefined ? work.charts.chart : undefined;
  if (open?.stack && workspace.chartName === name) {
    goLive({ ...work, charts: { ...work.charts, chart: held }, repairs: [] });
  } else {
    // Argo CD brings its own Helm.
    const usual = held.stack?.choice.tool === "argocd" ? 3 : NO_WORK.picks.helm;
    const { helm = usual, kubeVersion = work.picks.kubeVersion, apiVersions } = shared?.report.scenario ?? {};
    const own = work.example === undefined ? work : (waitingBehind(state)?.work ?? NO_WORK);
    goLive({
      ...NO_WORK,
      charts: { chart: held },
      picks: { ...NO_WORK.picks, helm, kubeVersion },
      cluster: own.cluster,
      assumed: apiVersions ?? own.assumed,
      givenCharts: own.givenCharts,
    });
  }
  if (
    !open?.stack ||
    open.stack.choice.tool === "charts" ||
    open.stack.choice.path !== held.stack?.choice.path
  )
    return;
  const accept = (): void => {
    const { charts, picks } = getState().work;
    changeWork({ charts: { ...charts, previous: open }, picks: { ...picks, operation: "upgrade" } });
  };
  setState({
    offer: { text: "This takes the place of the stack that was open.", label: "Check the change", accept },
  });
}

/** Charts as one folder, which is a stack whose order is to be found. `open` is such a folder to add them to. */
export function asStack(charts: OpenChart[], open?: HeldChart): OpenChart {
  const files = new Map([
    ...(open?.upload.kind === "folder" ? open.upload.files : []),
    ...charts.flatMap(({ name, held: { upload, pick } }): [string, Uint8Array][] =>
      upload.kind === "archive"
        ? [[`${name}.tgz`, upload.bytes]]
        : [...filesUnder(pick ? `${pick}/` : "", upload.files)].map(([path, bytes]) => [
            `${name}/${path}`,
            bytes,
          ]),
    ),
  ]);
  const name = open?.upload.name ?? shortList(charts.map((chart) => chart.name).sort(), 3).join(" + ");
  const held = { ...holdChart({ kind: "folder", name, files }), stack: { choice: LOOSE, choices: [LOOSE] } };
  return { held, name, version: "" };
}

/** Whether the open stack lacks one of them, or has been given one of its name. */
export function isWanted(charts: OpenChart[]): boolean {
  const { report, work, live } = getState();
  if (!live || !report?.stack) return false;
  const names = [...report.stack.missingCharts, ...(work.givenCharts ?? [])].map(({ name }) =>
    name.replace(/.*\//, ""),
  );
  return charts.some(({ name }) => names.includes(name));
}

export function putGivenCharts(charts: OpenChart[]): void {
  const { work, changeWork } = getState();
  const all = [...(work.givenCharts ?? []), ...charts];
  changeWork({
    givenCharts: [...new Map(all.map((chart) => [`${chart.name} ${chart.version}`, chart])).values()],
  });
}
