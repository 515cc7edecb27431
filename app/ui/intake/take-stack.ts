// What a repository, or charts that go together, do to the work.
import type { StackChoice } from "../../stack/types.ts";
import { useStore } from "../store/store.ts";
import { NO_WORK, type OpenChart, type Work } from "../store/work.ts";
import { waitingBehind } from "../store/workspace-slice.ts";
import { holdChart } from "./read-chart.ts";

const { getState, setState } = useStore;

const LOOSE: StackChoice = { tool: "helmfile", name: "helmfile.yaml", path: "helmfile.yaml" };

/** A new copy of the open repository keeps the scenario. Another keeps only the cluster and the charts. */
export function putStack({ held, name }: OpenChart): void {
  const state = getState();
  const { work, workspace, shared, goLive, changeWork } = state;
  const open = work.example === undefined ? work.charts.chart : undefined;
  if (open?.stack && workspace.chartName === name) {
    goLive({ ...work, charts: { ...work.charts, chart: held }, edits: undefined, repairs: [] });
  } else {
    const { helm, kubeVersion, apiVersions } = shared?.report.scenario ?? { ...work.picks, apiVersions: [] };
    const own = work.example === undefined ? work : (waitingBehind(state)?.work ?? NO_WORK);
    goLive({
      ...NO_WORK,
      charts: { chart: held },
      picks: { ...NO_WORK.picks, helm: helm === 2 ? NO_WORK.picks.helm : helm, kubeVersion },
      cluster: own.cluster,
      assumed: shared ? apiVersions : own.assumed,
      givenCharts: own.givenCharts,
    });
  }
  if (!open?.stack || open.stack.isLoose || open.stack.choice.path !== held.stack?.choice.path) return;
  const accept = (): void => {
    const { charts, picks } = getState().work;
    changeWork({ charts: { ...charts, previous: open }, picks: { ...picks, operation: "upgrade" } });
  };
  setState({ offer: { text: "This takes the place of the stack that was open.", label: "Check the change", accept } });
}

/** A stack whose order is to be found. */
export function putLooseCharts(charts: OpenChart[]): void {
  const name = charts.map((chart) => chart.name).sort().join(" + ");
  const held = holdChart({ kind: "folder", name, files: new Map() });
  const stack = { choice: LOOSE, choices: [], isLoose: true };
  putStack({ held: { ...held, stack }, name, version: "" });
  getState().changeWork({ givenCharts: withCharts([], charts, true) });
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
  changeWork({ givenCharts: withCharts(work.givenCharts, charts, work.charts.chart?.stack?.isLoose) });
}

/** Among loose charts each is a release, so a name comes only once. */
function withCharts(held: Work["givenCharts"] = [], added: OpenChart[], byName = false): OpenChart[] {
  const keyOf = ({ name, version }: OpenChart): string => (byName ? name : `${name} ${version}`);
  return [...new Map([...held, ...added].map((chart) => [keyOf(chart), chart])).values()];
}

