import { yamlFile } from "../../goyaml/file.ts";
import { InputError } from "../../input/errors.ts";
import { isInFolder } from "./read-chart.ts";

export interface Sorted {
  /** Each is one archive or one folder's files; by name, so that an older version comes first. */
  charts: File[][];
  values: File[];
  cluster: File[];
  saved?: File;
}

/** Enough to hold the first keys of any list that kubectl prints, or of a saved report. */
const HEAD_BYTES = 65_536;
const TEXT_FILE = /\.(ya?ml|json|txt)$/i;
const SAVED_REPORT = /^\s*\{[^]*"formatVersion"\s*:/;
function isManifest(text: string): boolean {
  const asYaml = /^apiVersion:/m.test(text) && /^(kind|items):/m.test(text);
  return asYaml || /^\s*\{\s*"apiVersion"\s*:/.test(text);
}

export async function sortFiles(files: File[]): Promise<Sorted> {
  const charts = new Map<string, File[]>();
  const sorted: Sorted = { charts: [], values: [], cluster: [] };
  for (const file of files) {
    if (isInFolder(file) || !TEXT_FILE.test(file.name)) {
      const name = file.webkitRelativePath.split("/")[0] || file.name;
      if (!charts.get(name)?.push(file)) charts.set(name, [file]);
    } else if (file.name === "Chart.yaml") {
      throw new InputError("Chart.yaml is only part of a chart. Drop the folder that holds it.");
    } else {
      const { text } = yamlFile(file.name, new Uint8Array(await file.slice(0, HEAD_BYTES).arrayBuffer()));
      if (SAVED_REPORT.test(text)) sorted.saved = file;
      else sorted[isManifest(text) ? "cluster" : "values"].push(file);
    }
  }
  if (charts.size > 2)
    throw new InputError("Drop one chart, or two to see the upgrade from one to the other.");
  const byName = [...charts].toSorted(([a], [b]) => a.localeCompare(b, "en", { numeric: true }));
  return { ...sorted, charts: byName.map(([, chart]) => chart) };
}
