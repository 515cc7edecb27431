import { packChart } from "../../archive/pack.ts";
import type { Upload } from "../../archive/types.ts";
import { InputError } from "../../errors/input.ts";
import { includedChart } from "../../report/included-chart.ts";
import type { SharedReport } from "../../report/shared.ts";

/** The chart inside a shared report, in the form that the sender had: Helm reads the two differently. */
export async function includedUpload(shared: SharedReport): Promise<Upload> {
  const source = includedChart(shared);
  if (!source) throw new InputError("This report does not include its chart.");
  const { name } = shared.report.chart;
  if (source.form === "folder") return { kind: "folder", name, files: source.files };
  return { kind: "archive", name: `${name}.tgz`, bytes: await packChart(source, name) };
}
