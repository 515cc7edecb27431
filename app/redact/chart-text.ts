import type { ChartSource } from "../archive/types.ts";
import { toJson } from "../gotemplate/value.ts";
import { readLeadingJson } from "../helm/chart/leading-json.ts";
import { loadChart, withSubcharts } from "../helm/chart/load.ts";
import type { Chart } from "../helm/chart/types.ts";
import type { HelmVersion } from "../helm/types.ts";
import type { Json, JsonObject } from "../json/value.ts";
import { savedText } from "../text/encoding.ts";
import { isPublic } from "./phrases.ts";
import { secretLineParts, secretLinesOf } from "./secret-data.ts";

const CODE =
  /(^|\/)((templates|crds)\/|(Chart|requirements)\.(yaml|lock)$|values\.schema\.json$|\.helmignore$)/;
const VALUES = /(^|\/)values[^/]*\.ya?ml$/;
const ACTION = /\{\{[^]{0,2000}?\}\}/g;
const STRING = /"((?:[^"\\\n]|\\.)*)"|`([^`]*)`/g;
const VERB = /%[-+# \d.]*[a-zA-Z]|\\[nt]/;

/** What charts say themselves: their templates, CRDs and metadata. Default values and other files are data. */
export class ChartText {
  /** By path; a path that two charts have holds the text of both. */
  readonly code = new Map<string, string>();
  readonly paths = new Set<string>();
  /** The values.yaml of each chart and subchart. */
  readonly defaults: JsonObject[];
  /** Trimmed. */
  readonly secretLines: ReadonlySet<string>;
  private readonly charts: Chart[];
  private knownLines: Set<string> | undefined;

  constructor(sources: ChartSource[], helm: HelmVersion) {
    for (const [path, bytes] of sources.flatMap(({ files }) => [...files])) {
      this.paths.add(path);
      const text = CODE.test(path) || /\.(ya?ml|json)$/.test(path) ? savedText(bytes) : "";
      if (CODE.test(path) || (!VALUES.test(path) && text.includes("CustomResourceDefinition")))
        this.code.set(path, `${this.code.get(path) ?? ""}${text}\n---\n`);
    }
    this.charts = sources
      .filter(({ files }) => files.size > 0)
      .flatMap((source) => withSubcharts(loadChart(source, helm)));
    this.defaults = this.charts.map(({ values }) => toJson(values) as JsonObject);
    this.secretLines = new Set([...this.code.values()].flatMap(secretLinesOf));
  }

  /** Also of a values file that a fix adds. */
  isData(path: string): boolean {
    return this.paths.has(path) ? !this.code.has(path) : VALUES.test(path);
  }

  /** Each line of code once, trimmed; those of templates first, as most questions are about them. */
  get lines(): ReadonlySet<string> {
    if (this.knownLines) return this.knownLines;
    this.knownLines = new Set();
    for (const text of new Set([...this.templates, ...this.code.values()]))
      for (const line of text.split("\n")) this.knownLines.add(line.trim());
    return this.knownLines;
  }

  /** The lines, less the secret data in them. */
  *publicLines(): Generator<string> {
    for (const line of this.lines) {
      if (!this.secretLines.has(line)) yield line;
      else for (const { origin, text } of secretLineParts(line)) if (isPublic(origin)) yield text;
    }
  }

  /** What is written as data in those lines. */
  secretData(): string[] {
    const parts = [...this.secretLines].flatMap(secretLineParts);
    return parts.flatMap(({ origin, text }) => (isPublic(origin) ? [] : text.replace(/^["']|["']$/g, "")));
  }

  /** Each `{{ … }}` of the templates, once. */
  actions(): Set<string> {
    return new Set(this.templates.flatMap((text) => text.match(ACTION) ?? []));
  }

  /** The fixed parts of the messages that the chart can fail with. */
  messages(): string[] {
    const actions = [...this.actions()].filter((action) => /\b(fail|required|printf?|cat)\b/.test(action));
    return actions.flatMap(stringsIn).flatMap((text) => text.split(VERB));
  }

  /** Null for a chart with none, or one that cannot be read. */
  get schemas(): Json[] {
    return this.charts.map(
      ({ schema }) => (schema && readLeadingJson(savedText(schema.bytes), 0)?.value) ?? null,
    );
  }

  private get templates(): string[] {
    return [...this.code].flatMap(([path, text]) => (path.includes("templates/") ? [text] : []));
  }
}

export function stringsIn(action: string): string[] {
  return Array.from(action.matchAll(STRING), ([, quoted, raw]) => quoted ?? raw ?? "");
}
