import { onDemand, withModules } from "../../gotemplate/functions.ts";
import { isMap, type GoMap } from "../../gotemplate/value.ts";
import type { EnabledChart, ResolvedChart } from "../chart/types.ts";
import type { RenderError } from "../types.ts";
import { HELM_TRAITS } from "../versions.ts";

const validator = onDemand(() => import("./json-schema/validate.ts"));

interface Breach {
  chart: EnabledChart;
  file: string;
  /** In Helm's words. */
  lines: string[];
}

function hasSchema({ chart, subcharts }: EnabledChart): boolean {
  return chart.schema !== undefined || subcharts.some(hasSchema);
}

function findBreaches(chart: EnabledChart, values: GoMap): Breach[] {
  const { schema } = chart.chart;
  const lines = schema ? validator().validateValues(schema.bytes, values) : [];
  const below = chart.subcharts.flatMap((subchart) => {
    const own = values.get(subchart.metadata.name);
    return isMap(own) ? findBreaches(subchart, own) : [];
  });
  return schema && lines.length > 0 ? [{ chart, file: schema.file, lines }, ...below] : below;
}

/** Checks each enabled chart's values against its values.schema.json. */
export async function checkSchemas(resolved: ResolvedChart): Promise<RenderError | undefined> {
  if (!HELM_TRAITS[resolved.helm].valuesSchema || !hasSchema(resolved.root)) return undefined;
  const values = resolved.values();
  const breaches = await withModules(() => findBreaches(resolved.root, values));
  const [first] = breaches;
  if (!first) return undefined;
  const details = breaches.flatMap(({ chart, lines }) => [`${chart.metadata.name}:`, ...lines]);
  return {
    message: [
      "values don't meet the specifications of the schema(s) in the following chart(s):",
      ...details,
    ].join("\n"),
    cause: `the values break values.schema.json: ${first.lines[0]?.replace(/^- /, "")}`,
    stage: "values",
    chart: first.chart.id,
    chain: [{ file: first.file, line: 1 }],
  };
}
