import { unless } from "../../errors/unless.ts";
import { TOOL_NAMES } from "../../report/stack-wording.ts";
import { compareVersions, parseVersion } from "../../sprig/semver-version.ts";
import type { StackChoice } from "../../stack/types.ts";
import { Cancelled, openInWorker } from "../../worker/client.ts";
import { type HeldChart, repositoryName } from "../../worker/job.ts";
import { useStore } from "../store/store.ts";
import type { OpenChart } from "../store/work.ts";
import { holdChart, readChart } from "./read-chart.ts";
import { asStack, isWanted } from "./take-stack.ts";

/** `chooseChart` is the other way to read a repository that was taken for a stack unasked. */
export type Dropped = OpenChart & { chooseChart?(): Promise<OpenChart> };

export interface Chosen {
  chart?: Dropped;
  previous?: OpenChart;
  /** For the stack, to fill its gaps. */
  given?: OpenChart[];
}

const AS_STACK = "All as a stack, and find their order";

/** Throws `Cancelled` if the user chooses none. */
async function ask<Answer>(
  text: string,
  choices: [label: string, answer: Answer][],
  title = "Which chart?",
): Promise<Answer> {
  useStore.getState().question?.answer(undefined);
  const index = await new Promise<number | undefined>((answer) =>
    useStore.setState({ question: { title, text, choices: choices.map(([label]) => label), answer } }),
  );
  useStore.setState({ question: undefined });
  const choice = choices[index ?? -1];
  if (!choice) throw new Cancelled();
  return choice[1];
}

/** `files` is one archive or the files of one folder. Asks which chart or stack, if it holds several. */
export async function openChart(files: File[]): Promise<OpenChart> {
  return openHeld(await readChart(files));
}

/** As `openChart`, but all the charts of a folder that holds one which the open stack lacks. */
export async function openCharts(files: File[]): Promise<OpenChart[]> {
  const held = await readChart(files);
  const opened = await openInWorker(held);
  const isSupply =
    "stacks" in opened &&
    opened.stacks.every(({ tool }) => tool === "charts") &&
    useStore.getState().report?.stack?.missingCharts.length;
  const picks = isSupply ? opened.choices.map((pick) => picked(held, pick)) : [];
  const all = (await Promise.all(picks.map(openIfChart))).flat();
  return isWanted(all) ? all : [await openHeld(held)];
}

/** Whatever else lies in a folder of charts must not keep them out. */
async function openIfChart(held: HeldChart): Promise<OpenChart[]> {
  const opened = await openInWorker(held).catch((error: unknown) => {
    if (error instanceof Cancelled) throw error;
  });
  return opened && "name" in opened ? [{ held, ...opened }] : [];
}

/** An archive in a folder is held by itself, so that the others are not stored with it. */
function picked({ upload }: HeldChart, pick: string): HeldChart {
  const bytes = upload.kind === "folder" ? upload.files.get(pick) : undefined;
  return bytes ? holdChart({ kind: "archive", name: pick, bytes }) : holdChart(upload, pick);
}

async function openHeld(held: HeldChart): Promise<Dropped> {
  const opened = await openInWorker(held);
  if ("name" in opened) return { held, ...opened };
  const { choices, stacks } = opened;
  const stackAt = (choice: StackChoice): HeldChart => ({
    ...holdChart(held.upload),
    stack: { choice, choices: stacks },
  });
  const loose = stacks.filter(({ tool }) => tool === "charts");
  async function chooseChart(): Promise<OpenChart> {
    if (choices.length === 1) return openHeld(holdChart(held.upload, ""));
    const answers: [string, HeldChart][] = [
      ...loose.map((choice): [string, HeldChart] => [AS_STACK, stackAt(choice)]),
      ...choices.map((pick): [string, HeldChart] => [pick, holdChart(held.upload, pick)]),
    ];
    return openHeld(await ask(`${held.upload.name} holds ${choices.length} charts.`, answers));
  }
  const choice = stacks.length > loose.length && (await chooseStack(held, stacks, choices.length > 0));
  if (!choice) return chooseChart();
  return {
    ...(await openHeld(stackAt(choice))),
    ...(stacks.length === 1 && choices.length > 0 && { chooseChart }),
  };
}

/** Undefined for one of its charts. A copy of the repository on screen is read at the same place. */
function chooseStack(
  held: HeldChart,
  stacks: StackChoice[],
  hasCharts: boolean,
): StackChoice | Promise<StackChoice | undefined> {
  const { report } = useStore.getState();
  const shown =
    report?.stack && report.chart.name === repositoryName(held) ? report.chart.version : undefined;
  const known = stacks.length === 1 ? stacks[0] : stacks.find(({ name }) => name === shown);
  if (known) return known;
  const word = stacks.every(({ environment }) => environment) ? "environment" : "cluster";
  const answers = stacks.map((stack): [string, StackChoice | undefined] => [
    `${stack.name} (${TOOL_NAMES[stack.tool]})`,
    stack,
  ]);
  if (hasCharts) answers.push(["Only one of its charts", undefined]);
  return ask(`${held.upload.name} has ${stacks.length} to choose from.`, answers, `Which ${word}?`);
}

/** Two versions of one chart are an upgrade. Any other mix could mean several things, so the user is asked. */
export async function chooseCharts(dropped: Dropped[]): Promise<Chosen> {
  const stacks = dropped.filter(({ held }) => held.stack);
  const charts = dropped.filter(({ held }) => !held.stack);
  if (stacks.length > 0) return { ...(await chooseAmong(stacks, "repositories")), given: charts };
  if (isWanted(charts)) return { given: charts };
  const { live, work } = useStore.getState();
  if (!charts.length || !live || work.charts.chart?.stack?.choice.tool !== "charts")
    return chooseAmong(charts, "charts");
  const adds = await ask("A stack of charts is open.", [
    ["Add to the stack", true],
    ["Open in its place", false],
  ]);
  return adds ? { chart: asStack(charts, work.charts.chart) } : chooseAmong(charts, "charts");
}

async function chooseAmong(charts: Dropped[], noun: "charts" | "repositories"): Promise<Chosen> {
  const [a, b, ...more] = charts;
  if (!a || !b) return { chart: a };
  const upgrades: { previous: OpenChart; chart: OpenChart }[] = more.length
    ? []
    : [
        { previous: a, chart: b },
        { previous: b, chart: a },
      ];
  const forward = upgrades.find(
    ({ previous, chart }) => previous.name === chart.name && isOlder(previous, chart),
  );
  if (forward) return forward;
  const fileOf = ({ held }: OpenChart): string => held.upload.name;
  const isStack = noun === "charts" && new Set(charts.map(({ name }) => name)).size === charts.length;
  const together: [string, Chosen][] = isStack ? [[AS_STACK, { chart: asStack(charts) }]] : [];
  return ask<Chosen>(
    `The drop holds ${charts.length} ${noun}. Stowage checks one, or an upgrade between two${together.length ? ", or all as a stack" : ""}.`,
    [
      ...together,
      ...charts.map((chart): [string, Chosen] => [`Only ${fileOf(chart)}`, { chart }]),
      ...upgrades.map((each): [string, Chosen] => [
        `Upgrade from ${fileOf(each.previous)} to ${fileOf(each.chart)}`,
        each,
      ]),
    ],
  );
}

function isOlder(a: OpenChart, b: OpenChart): boolean {
  return unless(Error, () => compareVersions(parseVersion(a.version), parseVersion(b.version)) < 0) ?? false;
}
