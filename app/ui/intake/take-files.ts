// What dropped and picked files do to the work.
import { DEPLOYER_HELMS } from "../../deployment/deployment.ts";
import { yamlFile } from "../../goyaml/file.ts";
import { keyReadAsText } from "../../goyaml/slips.ts";
import { InputError } from "../../errors/input.ts";
import { serverVersionIn } from "../../kube/dump-text.ts";
import type { TextFile } from "../../text/encoding.ts";
import { emptyDumpRemark } from "../../kube/empty-dump.ts";
import { callWorker, Cancelled } from "../../worker/client.ts";
import { messageOf } from "../../worker/failure.ts";
import { listOf } from "../controls/list-of.ts";
import { picksWithoutPrevious } from "../store/scenario.ts";
import { workFromShared } from "../store/shared-work.ts";
import { useStore } from "../store/store.ts";
import { NO_WORK, type OpenChart, type Work } from "../store/work.ts";
import { waitingBehind } from "../store/workspace-slice.ts";
import { addFiles, generalFirst } from "./add-files.ts";
import { type Chosen, chooseCharts, openChart, openCharts } from "./choose-charts.ts";
import { checkSize, pathOf } from "./read-chart.ts";
import { sortFiles } from "./sort-files.ts";
import { withConfig } from "./take-config.ts";
import { putGivenCharts, putStack } from "./take-stack.ts";

const { getState, setState } = useStore;

type List = "valuesFiles" | "cluster";

/** A chart, a repository, or a saved report. */
export async function takeChart(files: File[]): Promise<void> {
  const [only] = files;
  if (only?.name.endsWith(".json") && files.length === 1) return takeSaved(only);
  await putChosen(await chooseCharts(await openCharts(files)));
}

export async function takeOther(role: "previous" | "builtFrom", files: File[]): Promise<void> {
  needLive();
  putOther(role, await openChart(files));
}

export async function takeTexts(list: List, files: File[]): Promise<void> {
  const faults: string[] = [];
  putTexts(list, await readTexts(list, files, faults));
  refuse(faults);
}

/** Any of the above, told apart by name and content. One that cannot be read does not stop the others. */
export async function takeDropped(files: File[]): Promise<void> {
  const sorted = await sortFiles(files);
  const faults: string[] = [];
  const chosen = await chooseCharts((await readable(sorted.charts, openCharts, faults)).flat());
  const values = await readTexts("valuesFiles", sorted.values, faults);
  const cluster = await readTexts("cluster", sorted.cluster, faults);
  if (sorted.saved) await readable([sorted.saved], takeSaved, faults);
  const { view, report, live } = getState();
  const { chart, previous } = chosen;
  const isEarlier =
    view === "compare" &&
    live &&
    getState().work.charts.chart &&
    report &&
    !report.stack &&
    !previous &&
    !chart?.held.stack;
  await readable([isEarlier && chart ? { previous: chart } : chosen], putChosen, faults);
  putTexts("valuesFiles", values);
  putTexts("cluster", cluster);
  if (sorted.declaration) await readable([sorted.declaration], takeDeclaration, faults);
  refuse(faults);
}

/** What `read` gives for each input that it can read. The others' messages are added to `faults`. */
async function readable<Input, Read>(
  inputs: Input[],
  read: (input: Input) => Promise<Read>,
  faults: string[],
): Promise<Read[]> {
  const results: Read[] = [];
  for (const input of inputs) {
    try {
      results.push(await read(input));
    } catch (error) {
      if (error instanceof Cancelled) throw error;
      faults.push(messageOf(error));
    }
  }
  return results;
}

function refuse([first, ...others]: string[]): void {
  if (first === undefined) return;
  throw new InputError(
    others.length ? `${first.replace(/\.$/, "")}. ${others.length} more could not be read either.` : first,
  );
}

function needLive(): void {
  if (!getState().live)
    throw new InputError("This report has no chart to try that on. Drop the chart first.");
}

async function putChosen({ chart, previous, given = [] }: Chosen): Promise<void> {
  if (chart) await withConfig(chart.held, () => (chart.held.stack ? putStack : putChart)(chart));
  if (previous) putOther("previous", previous);
  if (given.length > 0) putGivenCharts(given);
  const { chooseChart } = chart ?? {};
  if (!chooseChart || getState().offer) return;
  const accept = (): void => void getState().takeInput(async () => putChosen({ chart: await chooseChart() }));
  setState({ offer: { text: "This repository was read as a stack.", label: "Check only a chart", accept } });
}

function putChart({ held, name }: OpenChart): void {
  const state = getState();
  const { workspace, shared } = state;
  if (state.report?.stack) {
    const { cluster, assumed } = shared || state.work.example ? NO_WORK : state.work;
    return state.goLive({ ...NO_WORK, cluster, assumed, charts: { chart: held } });
  }
  const { work } = state;
  const isSame = (workspace.chartName ?? name) === name;
  if (shared && !(isSame && work.charts.chart)) return state.goLive(workFromShared(shared, held));
  if (work.example)
    return state.goLive({ ...(waitingBehind(state)?.work ?? NO_WORK), charts: { chart: held } });
  // A chart that is dropped on a release's report is the one to upgrade it to.
  if (state.report && !work.charts.chart)
    return state.goLive({
      ...work,
      charts: { chart: held },
      picks: { ...work.picks, operation: "upgrade" },
      repairs: [],
    });
  // A new build of the same chart keeps the scenario. Another chart keeps what was typed or dropped.
  const change: Partial<Work> = isSame
    ? { charts: { ...work.charts, chart: held } }
    : { charts: { chart: held }, picks: picksWithoutPrevious(work), sets: [] };
  state.goLive({ ...work, ...change, trial: [], repairs: [] });
}

function putOther(role: "previous" | "builtFrom", { held }: OpenChart): void {
  const { charts, picks } = getState().work;
  if (Boolean(held.stack) !== Boolean(charts.chart?.stack))
    throw new InputError(
      `${held.upload.name} is ${held.stack ? "a repository, and a chart" : "a chart, and a stack"} is open.`,
    );
  const operation = role === "previous" ? "upgrade" : picks.operation;
  getState().changeWork({ charts: { ...charts, [role]: held }, picks: { ...picks, operation } });
}

async function readText(file: File): Promise<TextFile> {
  checkSize(file.name, [file]);
  return yamlFile(pathOf(file), new Uint8Array(await file.arrayBuffer()));
}

/** Each is checked by itself, so that a broken one is never held against a chart. */
function readTexts(list: List, files: File[], faults: string[]): Promise<TextFile[]> {
  const { helm } = getState().work.picks;
  async function read(file: File): Promise<TextFile> {
    const text = await readText(file);
    await callWorker((service) =>
      list === "cluster" ? service.checkClusterFile(text) : service.checkValuesFile(text, helm),
    );
    return text;
  }
  return readable(files, read, faults);
}

function putTexts(list: List, dropped: TextFile[]): void {
  if (!dropped.length) return;
  needLive();
  const { work, changeWork, showView } = getState();
  const isCluster = list === "cluster";
  if (!isCluster && work.charts.chart?.stack)
    throw new InputError("A stack takes its values from its own files. Change them under Files.");
  const { both, replaced, clashes } = addFiles(work[list], isCluster ? dropped : generalFirst(dropped));
  // Values of one name are most often layers; a dump of one name is most often a newer dump.
  const [taken, other] = isCluster ? [replaced, both] : [both, replaced];
  const kubeVersion = (isCluster && serverVersionIn(dropped)) || work.picks.kubeVersion;
  changeWork({ [list]: taken, picks: { ...work.picks, kubeVersion } });
  const names = listOf(clashes);
  if (clashes.length) {
    const [text, label] = isCluster
      ? [`The new file replaces ${names}.`, "Keep both"]
      : [`There is already a ${names}. Both are used, in the order under Values.`, "Replace the earlier one"];
    setState({ offer: { text, label, accept: () => changeWork({ [list]: other }) } });
  } else if (!isCluster && dropped.length > 1 && work.charts.chart) {
    const text = `${dropped.length} values files came at once. Later ones win, so check their order.`;
    setState({ offer: { text, label: "Show the order", accept: () => showView("values") } });
  }
  const notice = isCluster ? emptyDumpRemark(dropped) : dropped.map(slipIn).find(Boolean);
  if (notice) setState({ notice });
}

function slipIn({ name, text }: TextFile): string | undefined {
  const slip = keyReadAsText(text);
  return slip && `${name}, line ${slip.line}: ${slip.message}.`;
}

async function takeDeclaration(file: File): Promise<void> {
  needLive();
  const text = await readText(file);
  const declaration = await callWorker((service) => service.readDeclaration(text));
  const { work, changeWork } = getState();
  const { deployer, label } = declaration;
  const picks = { ...work.picks, deployer, helm: DEPLOYER_HELMS[deployer] ?? work.picks.helm };
  changeWork({ declaration, picks, options: undefined });
  if (!work.charts.chart)
    setState({ notice: `${label} gives the deployer, options and values. Now drop its chart.` });
}

async function takeSaved(file: File): Promise<void> {
  const { openSaved } = await import("./open-shared.ts");
  await openSaved((await readText(file)).text);
}
