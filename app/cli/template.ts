import { templateChart } from "../deployer/helm/template.ts";
import { toScenario } from "../flags/settings.ts";
import { ChartError } from "../helm/chart/chart-error.ts";
import { TemplateNotFound } from "../helm/render/print.ts";
import { lastDeployment } from "../sequence/scenario.ts";
import { printable } from "../text/printable.ts";
import type { Arguments } from "./arguments.ts";
import { readBuiltChart } from "./built-chart.ts";
import { readSettings } from "./scenario.ts";
import { tell } from "./terminal.ts";

export async function run(args: Arguments): Promise<number> {
  const [chart = "", release] = args.operands.toReversed();
  const settings = readSettings(args, release);
  const operation = args.isOn("is-upgrade") ? "upgrade" : "install";
  const source = await readBuiltChart(chart, args);
  const scenario = toScenario({ chart: source }, { ...settings, operation });
  const result = await templateChart(scenario.cluster, lastDeployment(scenario), {
    includeCrds: args.isOn("include-crds"),
    skipTests: args.isOn("skip-tests"),
    noHooks: args.isOn("no-hooks"),
    showOnly: args.all("show-only"),
  }).catch((error: unknown) => {
    if (error instanceof ChartError) return { error: error.helmMessage };
    if (error instanceof TemplateNotFound) return { error: error.message };
    throw error;
  });
  if ("error" in result) {
    process.stderr.write(`Error: ${printable(result.error)}\n`);
    return 1;
  }
  for (const { cause, remedy } of source.packingFaults) tell(`${cause} ${remedy}`);
  process.stdout.write(result.output);
  return 0;
}
