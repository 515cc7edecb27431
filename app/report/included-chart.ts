import { chartFromFiles } from "../archive/source.ts";
import type { ChartSource } from "../archive/types.ts";
import type { SharedReport } from "./shared.ts";

/** The chart that the sender included. It has the report's digest, since the original packing is not kept. */
export function includedChart({ chartFiles, report }: SharedReport): ChartSource | undefined {
  if (!chartFiles) return undefined;
  const { name, sha256 } = report.chart;
  const { files } = chartFromFiles(
    name,
    Object.fromEntries(chartFiles.files.map((file) => [file.name, file.text])),
  );
  return { name, form: chartFiles.form, files, sha256, packingFaults: [] };
}
