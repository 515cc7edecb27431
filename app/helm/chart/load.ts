import { MAX_CHART_DEPTH, MAX_HELM_FILE } from "../../archive/limits.ts";
import { isInDependency } from "../../archive/source.ts";
import type { ChartSource } from "../../archive/types.ts";
import { getOrInsert } from "../../collections/get-or-insert.ts";
import { compareStrings } from "../../gotemplate/bytes.ts";
import { quote } from "../../gotemplate/strconv.ts";
import { LimitError } from "../../errors/input.ts";
import type { HelmVersion } from "../types.ts";
import { readDefaultValues } from "../values/values-file.ts";
import { HELM_TRAITS, type HelmTraits } from "../versions.ts";
import { ChartError } from "./chart-error.ts";
import { readHelmignore } from "./helmignore.ts";
import { readMapFile, readMetadata } from "./metadata.ts";
import type { Chart, ChartFile } from "./types.ts";

/** Helm reads these itself, and keeps them out of `.Files`. */
const OWN_FILES = new Set(["Chart.yaml", "Chart.lock", "values.yaml", "values.schema.json"]);
const REQUIREMENTS = new Set(["requirements.yaml", "requirements.lock"]);

const charts = new WeakMap<ChartSource, Partial<Record<HelmVersion, Chart>>>();
const withoutMarks = new WeakMap<Uint8Array, Uint8Array>();

function withoutByteOrderMark(bytes: Uint8Array): Uint8Array {
  if (bytes[0] !== 0xef || bytes[1] !== 0xbb || bytes[2] !== 0xbf) return bytes;
  return getOrInsert(withoutMarks, bytes, () => bytes.subarray(3));
}

/** Parts a chart's own files from those of each entry of charts/, which are then named from that entry. */
function partition(all: ChartFile[]): { own: ChartFile[]; entries: Map<string, ChartFile[]> } {
  const own: ChartFile[] = [];
  const entries = new Map<string, ChartFile[]>();
  for (const file of all) {
    const [, entry, name = ""] = /^charts\/([^/]+)\/?(.*)$/s.exec(file.name) ?? [];
    if (entry === undefined || (file.name.endsWith(".prov") && !file.name.includes(".tgz/"))) own.push(file);
    else if (!/^[_.]/.test(entry)) {
      const files = getOrInsert(entries, entry, () => []);
      files.push({ ...file, name });
    }
  }
  return { own, entries };
}

function loadFiles(all: ChartFile[], folder: string, depth: number, traits: HelmTraits): Chart {
  if (depth > MAX_CHART_DEPTH)
    throw new LimitError(`Subcharts are nested deeper than the limit of ${MAX_CHART_DEPTH}.`);
  const { own, entries } = partition(all);
  const find = (wanted: string): ChartFile | undefined => own.find(({ name }) => name === wanted);
  const chartYaml = find("Chart.yaml");
  if (!chartYaml) throw new ChartError(folder.slice(0, -1) || "Chart.yaml", "Chart.yaml file is missing");
  const metadata = readMetadata(chartYaml, find("requirements.yaml"), traits);
  for (const lock of [find("Chart.lock"), find("requirements.lock")])
    if (lock) readMapFile(lock, "chart.Lock");

  function loadSubchart([entry, files]: [string, ChartFile[]]): Chart {
    try {
      return loadFiles(files, `${folder}charts/${entry}/`, depth + 1, traits);
    } catch (error) {
      if (!(error instanceof ChartError)) throw error;
      throw new ChartError(
        error.where,
        `error unpacking subchart ${entry} in ${metadata.name}: ${error.helmMessage}`,
        error.hint,
      );
    }
  }

  const isTemplate = ({ name }: ChartFile): boolean => name.startsWith("templates/");
  const isOwn = ({ name }: ChartFile): boolean =>
    OWN_FILES.has(name) || (REQUIREMENTS.has(name) && metadata.apiVersion !== "v1");
  return {
    metadata,
    folder,
    values: readDefaultValues(find("values.yaml"), traits),
    schema: find("values.schema.json"),
    templates: own.filter(isTemplate),
    files: own.filter((file) => !isTemplate(file) && !isOwn(file)),
    // Helm's order is that of a Go map, which is random.
    subcharts: [...entries].sort(([a], [b]) => compareStrings(a, b)).map(loadSubchart),
    ignored: [],
    oversized: [],
  };
}

/** An archive is read as it was packed; a folder is walked in order of name. A packed subchart keeps its order. */
function inReadingOrder({ form, files }: ChartSource): ChartFile[] {
  const all = Array.from(files, ([file, bytes]) => ({
    name: file,
    file,
    bytes: withoutByteOrderMark(bytes),
  }));
  if (form === "archive") return all;
  return all
    .map((file) => ({ file, key: file.name.replace(/\.tgz\/.*/s, ".tgz").replaceAll("/", "\0") }))
    .sort((a, b) => compareStrings(a.key, b.key))
    .map(({ file }) => file);
}

function load(source: ChartSource, traits: HelmTraits): Chart {
  const rules = source.files.get(".helmignore");
  const ignored = new Set(
    source.form === "folder"
      ? [...source.files.keys()].filter(readHelmignore(rules)).filter((file) => !isInDependency(source, file))
      : [],
  );
  const files = inReadingOrder(source).filter(({ file }) => !ignored.has(file));
  if (ignored.has("Chart.yaml"))
    throw new ChartError(".helmignore hides Chart.yaml", "Chart.yaml file is missing");
  const chart = loadFiles(files, "", 0, traits);
  const { name, apiVersion } = chart.metadata;
  if (traits.strictChartYaml && apiVersion !== "v1" && apiVersion !== "v2")
    throw new ChartError(
      "Chart.yaml",
      apiVersion === "v3" ? "invalid chart apiVersion" : "unsupported chart version",
    );

  const tooLarge = (file: string): string =>
    source.form === "folder"
      ? `chart file ${quote(file)}`
      : `decompressed chart file ${quote(`${name}/${file}`)}`;
  const oversized = files
    .filter(({ bytes }) => traits.modernChartYaml && bytes.length > MAX_HELM_FILE)
    .map(({ file }) => ({
      file,
      message: `${tooLarge(file)} is larger than the maximum file size ${MAX_HELM_FILE}`,
    }));
  return { ...chart, ignored: [...ignored], oversized };
}

/** Throws ChartError where Helm refuses the chart, and LimitError past a limit of ours. */
export function loadChart(source: ChartSource, helm: HelmVersion): Chart {
  const loaded = getOrInsert(charts, source, () => ({}));
  return (loaded[helm] ??= load(source, HELM_TRAITS[helm]));
}

export function withSubcharts(chart: Chart): Chart[] {
  return [chart, ...chart.subcharts.flatMap(withSubcharts)];
}
