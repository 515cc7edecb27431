// A command line to the checks that it asks for.
import path from "node:path";
import { InputError } from "../../errors/input.ts";
import type { Arguments } from "../arguments.ts";
import { chartsBelow, ciValuesOf, isLibrary } from "./charts-below.ts";
import { type Check, checkOf, varied } from "./check.ts";
import { configFinder, configured, type ConfigOf, underConfig } from "./configured.ts";
import { absolute } from "./paths.ts";

export interface Plan {
  checks: Check[];
  /** The charts and folders that the command line names, each with any `--pick`. */
  scope: string[];
  /** One chart was asked for, and gets one check: the output is its report, with no summary around it. */
  isSingle: boolean;
  /** The folders in which every chart is checked. */
  whole: string[];
}

const OF_ONE_CHART = ["upgrade-from", "compare"];
const OF_AN_OPERATION = /^(?:upgrade|uninstall|rollback)/;

function refuseTogether(args: Arguments, flag: string, clashes: (other: string) => boolean): void {
  const other = args.last(flag) !== undefined && args.flags.find(({ name }) => clashes(name));
  if (other) throw new InputError(`--${flag} and --${other.name} cannot be given together`);
}

export async function plan(args: Arguments, scratch: () => string): Promise<Plan> {
  refuseTogether(args, "since", (other) => OF_AN_OPERATION.test(other) || other === "changed");
  refuseTogether(args, "stack", (other) => other === "all" || other === "changed");
  const since = args.last("since");
  const byFiles = args.isOn("changed");
  const named = byFiles ? [] : [...args.operands, ...args.all("stack").slice(-1)];
  const isOpen = named.length + args.all("all").length === 0;
  const folders = isOpen && (byFiles || since !== undefined) ? ["."] : args.all("all");
  const scope = [...named, ...folders];
  const [start] = scope;
  const isSeveral = named.length > 1 || folders.length > 0;
  const misplaced = isSeveral && OF_ONE_CHART.find((flag) => args.last(flag) !== undefined);
  if (misplaced) throw new InputError(`--${misplaced} is for one chart; for several, see --since`);

  const configOf = configFinder(args);
  let checks: Check[] = [];
  for (const location of named)
    checks.push(...underConfig(checkOf(location, args), await configOf(location)));
  for (const folder of folders) checks.push(...(await checksBelow(folder, args, configOf)));
  if (start === undefined && args.isOfRelease())
    return { checks: [await configured(args)], scope, isSingle: true, whole: [] };
  if (start === undefined) throw new InputError("check needs a chart; see `stowage check --help`");

  if (since !== undefined)
    checks = await (await import("./since.ts")).checksSince(checks, since, start, scratch);
  if (byFiles) checks = await (await import("./affected.ts")).affected(checks, args.operands.map(absolute));
  return {
    checks,
    scope: scope.map((location) => path.join(location, args.last("pick") ?? "")),
    isSingle: !isSeveral && since === undefined && checks.length === 1,
    whole: since === undefined && !byFiles ? folders : [],
  };
}

/** As in chart-testing, a chart with `ci/*-values.yaml` is checked with each of them, and not without. */
async function checksBelow(folder: string, args: Arguments, configOf: ConfigOf): Promise<Check[]> {
  const charts = chartsBelow(folder);
  if (charts.length === 0) throw new InputError(`there is no chart below ${folder}`);
  const checks: Check[] = [];
  for (const chart of charts.filter((each) => !isLibrary(each))) {
    const config = await configOf(chart);
    if (config?.excluded) continue;
    const plain = checkOf(chart, args);
    const variants = ciValuesOf(chart).map((values) =>
      varied(plain, { values }, [{ name: "values", value: path.join(chart, values) }]),
    );
    const given = variants.length > 0 ? variants : [plain];
    checks.push(...given.flatMap((check) => underConfig(check, config)));
  }
  return checks;
}
