import { compareVersions, parseVersion } from "../../sprig/semver-version.ts";
import { Cancelled, openInWorker } from "../../worker/client.ts";
import type { HeldChart } from "../../worker/job.ts";
import { useStore } from "../store/store.ts";
import { holdChart, readChart } from "./read-chart.ts";

export interface OpenChart {
  held: HeldChart;
  name: string;
  version: string;
}

interface Chosen {
  chart?: OpenChart;
  previous?: OpenChart;
}

/** Throws `Cancelled` if the user chooses none. */
async function ask<Answer>(text: string, choices: [label: string, answer: Answer][]): Promise<Answer> {
  useStore.getState().question?.answer(undefined);
  const index = await new Promise<number | undefined>((answer) =>
    useStore.setState({ question: { text, choices: choices.map(([label]) => label), answer } }),
  );
  useStore.setState({ question: undefined });
  const choice = choices[index ?? -1];
  if (!choice) throw new Cancelled();
  return choice[1];
}

/** `files` is one archive or the files of one folder. Asks which chart, if it holds several. */
export async function openChart(files: File[]): Promise<OpenChart> {
  for (let held = await readChart(files); ;) {
    const opened = await openInWorker(held);
    if ("name" in opened) return { held, ...opened };
    const text = `${held.upload.name} holds ${opened.choices.length} charts.`;
    held = holdChart(
      held.upload,
      await ask(
        text,
        opened.choices.map((choice) => [choice, choice]),
      ),
    );
  }
}

/** Two versions of one chart are an upgrade. Any other mix could mean several things, so the user is asked. */
export async function chooseCharts(charts: OpenChart[]): Promise<Chosen> {
  const [a, b, ...more] = charts;
  if (!a || !b) return { chart: a };
  const upgrades: Required<Chosen>[] = more.length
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
  return ask<Chosen>(
    `The drop holds ${charts.length} charts. Stowage checks one, or an upgrade between two.`,
    [
      ...charts.map((chart): [string, Chosen] => [`Only ${fileOf(chart)}`, { chart }]),
      ...upgrades.map((each): [string, Chosen] => [
        `Upgrade from ${fileOf(each.previous)} to ${fileOf(each.chart)}`,
        each,
      ]),
    ],
  );
}

function isOlder(a: OpenChart, b: OpenChart): boolean {
  try {
    return compareVersions(parseVersion(a.version), parseVersion(b.version)) < 0;
  } catch {
    return false;
  }
}
