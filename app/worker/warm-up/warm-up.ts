import { diagnose } from "../../analysis/diagnose.ts";
import { openChart } from "../../archive/open.ts";
import { packChart } from "../../archive/pack.ts";
import { chartFromFiles } from "../../archive/source.ts";
import { toScenario } from "../../flags/settings.ts";
import type { Report } from "../../report/types.ts";
import { warmUpFiles } from "./chart.ts";

/** Takes a chart the whole way from a .tgz, so that the core is compiled by the time a real one comes. */
export async function warmUp(): Promise<Report> {
  const bytes = await packChart(chartFromFiles("warm", warmUpFiles()), "warm");
  const chart = await openChart({ kind: "archive", name: "warm.tgz", bytes });
  return (await diagnose(toScenario({ chart }))).report;
}
