import { LimitError } from "../errors/input.ts";
import { Budget } from "./budget.ts";
import { WEB_CODECS, type Codecs } from "./codecs.ts";
import { digestOfFilesBy } from "./digest.ts";
import { SeveralCharts, findChart } from "./find-chart.ts";
import { MAX_CHART_DEPTH } from "./limits.ts";
import {
  debrisFaults,
  formatFaults,
  isDebris,
  layoutFault,
  packedSubchartFaults,
  pathInHelm,
} from "./packing-faults.ts";
import { filesUnder, followLinks, safePath } from "./paths.ts";
import { rememberPacked } from "./packed-subcharts.ts";
import type { ChartSource, Files, PackingFault, Upload } from "./types.ts";
import { unpack, type Entry } from "./unpack.ts";

export { SeveralCharts };

const SUBCHART_FOLDERS = /^(?:charts\/[^/]+\/)*/;
const PACKED_SUBCHART = /^(?:charts\/[^._/][^/]*\/)*charts\/[^._/][^/]*\.tgz$/;

type Opened = Pick<ChartSource, "form" | "files" | "folders">;

/** Finds the chart in an upload, and unpacks its subcharts. `pick` chooses among `SeveralCharts`. */
export async function openChart(upload: Upload, pick?: string, codecs = WEB_CODECS): Promise<ChartSource> {
  const opener = new Opener(new Budget(upload.name), codecs);
  const ofArchive = upload.kind === "archive" ? codecs.sha256(upload.bytes) : undefined;
  const opened =
    upload.kind === "archive"
      ? await opener.archive(upload.name, upload.bytes, pick, 0)
      : await opener.folder(upload.name, upload.files, pick);
  const files = await opener.withSubcharts("", opened.files);
  const sha256 = await (ofArchive ?? digestOfFilesBy(codecs.sha256, files));
  return { ...opened, name: upload.name, files, sha256, packingFaults: opener.faults };
}

class Opener {
  readonly faults: PackingFault[] = [];

  constructor(
    private readonly budget: Budget,
    private readonly codecs: Codecs,
  ) {}

  async folder(name: string, files: Files, pick: string | undefined): Promise<Opened> {
    for (const bytes of files.values()) this.budget.addFile(bytes.length);
    const place = findChart(name, [...files.keys()], pick);
    const archive = files.get(place);
    return archive
      ? this.archive(place, archive, undefined, 1)
      : { form: "folder", files: filesUnder(place, files), folders: new Map([["", place.slice(0, -1)]]) };
  }

  async archive(
    name: string,
    bytes: Uint8Array,
    pick: string | undefined,
    wrappers: number,
  ): Promise<Opened> {
    if (wrappers > MAX_CHART_DEPTH)
      throw new LimitError(`${name} is nested deeper than the limit of ${MAX_CHART_DEPTH} archives`);
    const { format, entries } = await unpack(name, bytes, this.budget, this.codecs);
    const all = new Map(entries.map((entry) => [safePath(name, entry.path), entry]));
    const clean = new Map([...all].filter(([path, entry]) => !isDebris(path, entry.bytes)));
    const place = findChart(name, [...clean.keys()], pick);
    const inner = clean.get(place);
    if (inner) {
      this.faults.push({
        cause: `${name} only wraps the chart.`,
        remedy: `Unpack it and give Helm ${place}.`,
      });
      return this.archive(place, inner.bytes, undefined, wrappers + 1);
    }
    const debris = [...all.keys()].filter((path) => !clean.has(path));
    const faults = [
      ...formatFaults(name, format),
      ...layoutFaults(name, place, clean),
      ...debrisFaults(name, place, debris),
    ];
    if (faults.length === 0) return { form: "archive", files: asHelmReads(name, entries) };
    this.faults.push(...faults);
    // A zip, or a chart deep in a source tree, would go through `helm package`, which applies .helmignore.
    const form = format === "zip" || /\/./.test(place) ? "folder" : "archive";
    return { form, files: followLinks(place, clean, this.budget) };
  }

  /** The files with each packed subchart as a folder. `prefix` is where they lie in the root chart. */
  async withSubcharts(prefix: string, files: Files): Promise<Files> {
    const expanded = new Map<string, Uint8Array>();
    for (const [path, bytes] of files) {
      checkDepth(prefix + path);
      if (!PACKED_SUBCHART.test(path)) {
        expanded.set(path, bytes);
        continue;
      }
      this.faults.push(...packedSubchartFaults(prefix + path, bytes));
      this.budget.release(bytes.length);
      const faultsBefore = this.faults.length;
      const subchart = await this.archive(prefix + path, bytes, undefined, 0);
      const inner = await this.withSubcharts(`${prefix}${path}/`, subchart.files);
      if (this.faults.length === faultsBefore) rememberPacked(inner, bytes);
      for (const [innerPath, innerBytes] of inner) expanded.set(`${path}/${innerPath}`, innerBytes);
    }
    return expanded;
  }
}

function layoutFaults(name: string, root: string, entries: ReadonlyMap<string, Entry>): PackingFault[] {
  const chartYaml = entries.get(`${root}Chart.yaml`);
  if (!chartYaml || pathInHelm(chartYaml) !== "Chart.yaml")
    return [layoutFault(name, chartYaml?.path ?? root, undefined)];
  const stray = [...entries].find(
    ([path, entry]) => !path.startsWith(root) && ["", "Chart.yaml"].includes(pathInHelm(entry)),
  );
  return stray ? [layoutFault(name, chartYaml.path, stray[0])] : [];
}

/** To Helm a link in an archive is an empty file. */
function asHelmReads(name: string, entries: Entry[]): Files {
  return new Map(entries.map((entry) => [safePath(name, pathInHelm(entry)), entry.bytes]));
}

function checkDepth(path: string): void {
  const folders = SUBCHART_FOLDERS.exec(path)?.[0] ?? "";
  if (
    folders.length > MAX_CHART_DEPTH * "charts/x/".length &&
    folders.split("/").length > 2 * MAX_CHART_DEPTH + 1
  )
    throw new LimitError(`Subcharts are nested deeper than the limit of ${MAX_CHART_DEPTH}`);
}
