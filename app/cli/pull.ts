// The one command that uses the network, and only through the user's own Helm.
import { type ExecFileException, execFile } from "node:child_process";
import { mkdirSync } from "node:fs";
import path from "node:path";
import { promisify } from "node:util";
import { InputError } from "../errors/input.ts";
import type { RemoteChart } from "../repository/given-charts.ts";
import { counted } from "../report/counted.ts";
import { chartLabel, missingCharts } from "../stack/charts.ts";
import { oneLine } from "../text/printable.ts";
import type { Arguments } from "./arguments.ts";
import { attempt } from "./disk.ts";
import { chartFinder } from "./given-charts.ts";
import { openStack } from "./stack.ts";
import { tell } from "./terminal.ts";

const TIMEOUT_MINUTES = 5;

export async function run(args: Arguments): Promise<number> {
  const location = args.last("stack");
  const folder = args.last("charts");
  if (!location || !folder) throw new InputError("pull needs --stack PATH and --charts DIR");
  attempt(`make ${folder}`, () => mkdirSync(folder, { recursive: true }));
  const { stack, charts } = await openStack(location, args);
  const missing = missingCharts(charts);
  let failed = 0;
  for (const [index, chart] of missing.entries()) {
    process.stdout.write(`[${index + 1}/${missing.length}] ${oneLine(chartLabel(chart))} … `);
    const failure = await pull(chart, path.resolve(folder));
    process.stdout.write(failure ? `failed: ${oneLine(failure)}\n` : "done\n");
    if (failure) failed++;
  }
  const unread = [
    ...[stack, ...stack.parts].flatMap((each) => each.unread),
    ...[...charts.values()].flatMap((found) =>
      "unread" in found && found.missing.length === 0 ? found.unread : [],
    ),
  ];
  for (const { what, why, maySupply } of unread)
    if (maySupply === "objects") tell(`not read: ${what}. ${why}`);
  const summary = `Pulled ${missing.length - failed} of ${counted(missing.length, "chart")} into ${oneLine(folder)}.`;
  process.stdout.write(`${missing.length > 0 ? summary : "There is nothing to pull."}\n`);
  return failed > 0 ? 1 : 0;
}

/** What to name the chart by. Each word has a fixed start, so that nothing from a repository reads as a flag. */
function reference({ repository, name }: RemoteChart): string[] | undefined {
  if (repository.startsWith("oci://")) return ["--", `${repository.replace(/\/+$/, "")}/${name}`];
  if (/^[a-z][a-z\d+]*:\/\//.test(repository)) return [`--repo=${repository}`, "--", name];
  const alias = /^(?:@|alias:)([\w.-]+)$/.exec(repository)?.[1];
  return alias ? ["--", `${alias}/${name}`] : undefined;
}

/** Gives the reason if it fails. */
async function pull(chart: RemoteChart, folder: string): Promise<string | undefined> {
  const isThere = async (): Promise<boolean> => (await chartFinder([folder])(chart)) !== undefined;
  // Another range may have brought it just now.
  if (await isThere()) return undefined;
  if (!/^\w[\w.-]*(\/\w[\w.-]*)*$/.test(chart.name)) return "that is not the name of a chart";
  const words = reference(chart);
  if (!words) return "the stack does not give the address of its repository";
  if (Object.values(chart).some((text) => /\p{Cc}/u.test(text)))
    return "its address or version has a control character";
  const version = chart.version ? [`--version=${chart.version}`] : [];
  const failure = await runHelm(["pull", `--destination=${folder}`, ...version, ...words]);
  if (failure) return failure;
  return (await isThere()) ? undefined : "Helm fetched a chart of another name or version";
}

async function runHelm(words: string[]): Promise<string | undefined> {
  const helm = process.env.HELM_BIN || "helm";
  try {
    await promisify(execFile)(helm, words, { timeout: TIMEOUT_MINUTES * 60_000 });
    return undefined;
  } catch (error) {
    const { code, killed, stderr = "" } = error as ExecFileException;
    if (killed) return `Helm did not finish within ${TIMEOUT_MINUTES} minutes`;
    if (typeof code === "string")
      throw new InputError(`cannot run ${helm} (${code}); install Helm, or name it in HELM_BIN`);
    return String(stderr).trim().split("\n").at(-1) || "Helm gave no reason";
  }
}
