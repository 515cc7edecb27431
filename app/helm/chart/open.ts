import type { Codecs } from "../../archive/codecs.ts";
import { SeveralCharts, openChart } from "../../archive/open.ts";
import type { ChartSource, Upload } from "../../archive/types.ts";
import { InputError } from "../../errors/input.ts";
import { readHelmignore } from "./helmignore.ts";

/** A chart on disk or in memory. */
export interface ChartReader {
  upload(isHidden?: (file: string) => boolean): Upload;
  helmignore(): Uint8Array | undefined;
}

/** Hidden files are read for the CRDs that may be among them, but what Helm never opens must not stop the check. */
export async function openFrom(reader: ChartReader, pick?: string, codecs?: Codecs): Promise<ChartSource> {
  try {
    return await openChart(reader.upload(), pick, codecs);
  } catch (error) {
    const rules = error instanceof InputError && !(error instanceof SeveralCharts) && reader.helmignore();
    if (!rules) throw error;
    return openChart(reader.upload(readHelmignore(rules)), pick, codecs);
  }
}
