// What `.stowage.yaml` adds to a check.
import { existsSync, statSync } from "node:fs";
import path from "node:path";
import { getOrInsert } from "../../collections/get-or-insert.ts";
import { findConfig } from "../../config/find.ts";
import { deployerFlags } from "../../config/flags.ts";
import type { ChartConfig } from "../../config/read.ts";
import type { GivenFlag } from "../../deployment/other-flags.ts";
import type { Arguments } from "../arguments.ts";
import { type Checkout, openCheckout } from "../checkout.ts";
import { type Check, varied } from "./check.ts";
import { absolute, wayTo, withSlashes } from "./paths.ts";

/** With its paths as the way to them from here. */
export type ConfigOf = (location: string) => Promise<ChartConfig | undefined>;

/** A chart may also come through a pipe. */
function isFileOrFolder(location: string): boolean {
  const stats = existsSync(location) && statSync(location);
  return stats && (stats.isFile() || stats.isDirectory());
}

/** The nearest above the chart, or else above the working folder. */
function configAround(location: string): Checkout | undefined {
  for (const start of [location, "."].filter((each) => isFileOrFolder(each))) {
    const checkout = openCheckout(start);
    const file = findConfig(checkout.repository, checkout.path);
    if (file) return { ...checkout, path: file };
  }
  return undefined;
}

/** Each file is read once, however many charts it is for. */
export function configFinder(args: Arguments): ConfigOf {
  const given = args.last("config");
  const read = new Map<string, (chart: string) => ChartConfig>();
  return async (location) => {
    if (args.isOn("no-config")) return undefined;
    const found = given === undefined ? configAround(location) : openCheckout(given);
    if (!found) return undefined;
    const here = (file: string): string => wayTo(path.join(found.root, file));
    const { readConfig } = await import("../../config/read.ts");
    const configOf = getOrInsert(read, here(found.path), () => readConfig(found.repository, found.path));
    const config = configOf(withSlashes(path.relative(found.root, absolute(location))));
    return {
      ...config,
      file: here(config.file),
      cluster: config.cluster.map(here),
      prerequisites: config.prerequisites.map((entry) => ({ ...entry, path: here(entry.path) })),
    };
  };
}

function flagsOf(name: string, values: string[] = []): GivenFlag[] {
  return values.map((value) => ({ name, value }));
}

/** One check for each deployer and version. A flag on the command line takes the place of the file's list. */
export function underConfig(check: Check, config: ChartConfig | undefined): Check[] {
  if (!config) return [check];
  const unless = (flags: string[], choices: string[]): (string | undefined)[] =>
    choices.length === 0 || check.args.flags.some(({ name }) => flags.includes(name)) ? [undefined] : choices;
  const deployers = unless(["deployer", "helm", "stack"], config.deployers);
  const versions = unless(["kube-version"], config.kubeVersions);
  const common = [
    ...config.prerequisites.flatMap((entry) => [
      ...flagsOf("prerequisite", [entry.path]),
      ...flagsOf("prerequisite-set", entry.set),
    ]),
    ...flagsOf("cluster", config.cluster),
    ...flagsOf("api-versions", config.apiVersions),
  ];
  const { file, accepted } = config;
  return deployers.flatMap((deployer) =>
    versions.map((kubeVersion) =>
      varied(
        { ...check, config: { file, accepted } },
        { ...(deployers.length > 1 && { deployer }), ...(versions.length > 1 && { kubeVersion }) },
        [
          ...(deployer ? deployerFlags(deployer) : []),
          ...flagsOf("kube-version", kubeVersion ? [kubeVersion] : []),
          ...common,
        ],
      ),
    ),
  );
}

/** For a command that makes one prediction: under the first of the file's deployers and versions. */
export async function configured(args: Arguments): Promise<Check> {
  // A running release needs no chart.
  const check = { name: { path: args.last("stack") ?? args.operands[0] ?? "-" }, args };
  return underConfig(check, await configFinder(args)(check.name.path))[0] ?? check;
}
