import { diagnose } from "../analysis/diagnose.ts";
import { openChart } from "../archive/open.ts";
import { packChart } from "../archive/pack.ts";
import type { Upload } from "../archive/types.ts";
import { DEFAULT_SCENARIO } from "../plan/scenario.ts";
import type { Report } from "../report/types.ts";

/** Takes a small chart the whole way from a .tgz, so that the core is compiled by the time a real one comes. */
export async function warmUp(upload: Upload): Promise<Report> {
  const bytes = await packChart(await openChart(upload), upload.name);
  const chart = await openChart({ kind: "archive", name: upload.name, bytes });
  return (await diagnose({ chart }, DEFAULT_SCENARIO)).report;
}
