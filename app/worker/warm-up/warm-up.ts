import { diagnose } from "../../analysis/diagnose.ts";
import { openChart } from "../../archive/open.ts";
import { packChart } from "../../archive/pack.ts";
import { chartFromFiles } from "../../archive/source.ts";
import { DEFAULT_SETTINGS, toScenario } from "../../flags/settings.ts";
import type { Report } from "../../report/types.ts";
import { warmUpChange, warmUpFiles } from "./chart.ts";

/** Takes a chart the whole way from a .tgz, so that the core is compiled by the time a real one comes. */
export async function warmUp(round = 0): Promise<Report> {
  const bytes = await packChart(chartFromFiles("warm", warmUpFiles(round)), "warm");
  const chart = await openChart({ kind: "archive", name: "warm.tgz", bytes });
  const { report } = await diagnose(toScenario({ chart }));
  // A changed value takes other paths, which reuse output and look for unread keys.
  await diagnose(
    toScenario({ chart }, { ...DEFAULT_SETTINGS, values: [{ kind: "set", text: warmUpChange(round) }] }),
  );
  return report;
}
