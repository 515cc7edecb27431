import { chartFromFiles } from "../../../archive/source.ts";
import { toText } from "../../../text/encoding.ts";
import { resolveChart } from "../../chart/resolve.ts";
import type { HelmVersion, RenderContext } from "../../types.ts";
import { type PrintOptions, printTemplateOutput } from "../print.ts";
import { renderChart } from "../render.ts";

type Options = Partial<RenderContext> & { helm?: HelmVersion };

export const chartYaml = (name: string, more = "") =>
  `apiVersion: v2\nname: ${name}\nversion: 1.0.0\n${more}`;

/** Renders a chart called `shop` as the release `demo`, with Helm 3 unless told otherwise. */
export async function render(files: Record<string, string>, { helm = 3, ...context }: Options = {}) {
  const resolved = resolveChart(
    chartFromFiles("shop", { "Chart.yaml": chartYaml("shop"), ...files }),
    [],
    helm,
  );
  const rendering = await renderChart(resolved, {
    release: { name: "demo", namespace: "demo", isUpgrade: false, revision: 1 },
    kubeVersion: "1.34.3",
    apiVersions: [],
    offline: true,
    randomness: "seeded",
    ...context,
  });
  const print = (options: PrintOptions = {}) => toText(printTemplateOutput(resolved, rendering, options));
  return { ...rendering, print };
}

/** What a snippet prints, or Helm's error. */
export async function output(snippet: string, files: Record<string, string> = {}, options: Options = {}) {
  const template = `{{ define "snippet" }}${snippet}{{ end }}out: {{ include "snippet" . | toJson }}`;
  const { manifest, errors } = await render({ ...files, "templates/out.yaml": template }, options);
  return errors[0]?.message ?? manifest.find(({ file }) => file === "templates/out.yaml")?.content?.out;
}
