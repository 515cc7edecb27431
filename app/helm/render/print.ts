import { bytesOf, stringOf } from "../../gotemplate/bytes.ts";
import type { EnabledChart, ResolvedChart } from "../chart/types.ts";
import type { Document, Rendering } from "../types.ts";
import { HELM_TRAITS } from "../versions.ts";
import { globMatcher } from "./glob.ts";
import { splitDocuments, trimSpace } from "./split.ts";

export interface PrintOptions {
  includeCrds?: boolean;
  skipTests?: boolean;
  noHooks?: boolean;
  /** As `helm install --dry-run --hide-secret` does, but in hooks too. */
  hideSecrets?: boolean;
  /** Paths or patterns from the chart's root: `templates/service.yaml`. */
  showOnly?: readonly string[];
}

/** A `--show-only` path matches nothing. The message is Helm's, and so is the exit status of 1. */
export class TemplateNotFound extends Error {
  override name = "TemplateNotFound";
}

/** The bytes that `helm template` prints, which need not be valid UTF-8. */
export function printTemplateOutput(
  resolved: ResolvedChart,
  rendering: Rendering,
  options: PrintOptions,
): Uint8Array {
  const hooks = options.noHooks
    ? []
    : rendering.hooks.filter((hook) => !options.skipTests || !hook.events.includes("test"));
  const crds = options.includeCrds ? crdsOf(resolved) : [];
  const shown = (documents: Document[]): Printed[] =>
    options.hideSecrets ? documents.map(withoutSecret) : documents;
  const all = `${trimSpace(withHeaders([...crds, ...shown(rendering.manifest)]))}\n${withHeaders(shown(hooks))}`;
  const { keepsTrailingSpace } = HELM_TRAITS[resolved.helm].templates;
  return bytesOf(options.showOnly?.length ? only(options.showOnly, all, keepsTrailingSpace) : all);
}

interface Printed {
  template: string;
  text: string;
}

function withoutSecret({ template, text, content }: Document): Printed {
  const isSecret = content?.kind === "Secret" && content.apiVersion === "v1";
  return { template, text: isSecret ? "# HIDDEN: The Secret output has been suppressed" : text };
}

function withHeaders(documents: readonly Printed[]): string {
  return documents.map(({ template, text }) => `---\n# Source: ${template}\n${text}\n`).join("");
}

function crdsOf({ root, crdFiles }: ResolvedChart): Printed[] {
  const flatten = (chart: EnabledChart): EnabledChart[] => [chart, ...chart.subcharts.flatMap(flatten)];
  const charts = new Map(flatten(root).map((chart) => [chart.id, chart]));
  return crdFiles.flatMap(({ chart: id, name }) => {
    const chart = charts.get(id);
    const file = chart?.chart.files.find((candidate) => candidate.name === name);
    return chart && file ? { template: `${chart.path}/${name}`, text: stringOf(file.bytes) } : [];
  });
}

/** Helm splits its own output again, and so loses all but the first document of a file in crds/. */
function only(patterns: readonly string[], all: string, keepsTrailingSpace: boolean): string {
  const documents = splitDocuments(all, keepsTrailingSpace).map(({ text }) => ({
    text,
    path: /# Source: [^/]+\/(.+)/.exec(text)?.[1],
  }));
  return patterns
    .flatMap((pattern) => {
      const matches = globMatcher(
        pattern.replace(/\*+/g, "*").replace(/[{}]/g, "\\$&").replaceAll("[^", "[!"),
      );
      const shown = documents.filter(({ path }) => path !== undefined && matches(path));
      if (shown.length === 0) throw new TemplateNotFound(`could not find template ${pattern} in chart`);
      return shown.map(({ text }) => `---\n${text}\n`);
    })
    .join("");
}
