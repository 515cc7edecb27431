import { InputError } from "../../input/errors.ts";
import { savedText } from "../../input/text.ts";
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
/** kubectl prints `apiVersion` first, and the API server `kind`. */
const JSON_MANIFEST = /^\s*\{\s*(?:"kind"\s*:\s*"\w+"\s*,\s*)?"apiVersion"\s*:/;

function isManifest(text: string): boolean {
  const asYaml = /^apiVersion:/m.test(text) && /^(kind|items):/m.test(text);
  return asYaml || JSON_MANIFEST.test(text);
}

async function roleOf(file: File): Promise<keyof Sorted> {
  if (isInFolder(file)) return "charts";
  if (file.name === "Chart.yaml")
    throw new InputError("Chart.yaml is only part of a chart. Drop the folder that holds it.");
  const head = savedText(new Uint8Array(await file.slice(0, HEAD_BYTES).arrayBuffer()));
  // A plain tar shows its manifests too, between its zeros.
  if (!TEXT_FILE.test(file.name)) return isManifest(head) && !head.includes("\0") ? "cluster" : "charts";
  if (SAVED_REPORT.test(head)) return "saved";
  return isManifest(head) ? "cluster" : "values";
}

export async function sortFiles(files: File[]): Promise<Sorted> {
  const charts = new Map<string, File[]>();
  const sorted: Sorted = { charts: [], values: [], cluster: [] };
  for (const file of files) {
    const role = await roleOf(file);
    if (role === "charts") {
      const name = file.webkitRelativePath.split("/")[0] || file.name;
      if (!charts.get(name)?.push(file)) charts.set(name, [file]);
    } else if (role === "saved") sorted.saved = file;
    else sorted[role].push(file);
  }
  if (charts.size > 2)
    throw new InputError("Drop one chart, or two to see the upgrade from one to the other.");
  const byName = [...charts].toSorted(([a], [b]) => a.localeCompare(b, "en", { numeric: true }));
  return { ...sorted, charts: byName.map(([, chart]) => chart) };
}
