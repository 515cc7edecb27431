// What each template of a chart tree gets as its dot.
import { compareStrings } from "../../gotemplate/bytes.ts";
import { retyped } from "../../gotemplate/retype.ts";
import type { Inputs } from "../../gotemplate/reuse/inputs.ts";
import { type GoMap, SizedInt, type Value, int64, isMap, valueAt } from "../../gotemplate/value.ts";
import type { ChartFile, EnabledChart, ResolvedChart } from "../chart/types.ts";
import type { RenderContext } from "../types.ts";
import { HELM_TRAITS } from "../versions.ts";
import { capabilitiesObject } from "./capabilities.ts";
import { clock } from "./chance.ts";
import { chartObject } from "./chart-object.ts";
import { filesObject } from "./files.ts";
import { Struct } from "./struct.ts";
import { markOrigins, valuesTypeOf } from "./values-object.ts";

export interface ScopedTemplate {
  /** Helm's name for it: `shop/charts/db/templates/service.yaml`. */
  name: string;
  file: ChartFile;
  chart: EnabledChart;
  /** Shared by the chart's templates, so what one sets in it the next can see. */
  dot: GoMap;
}

export function isPartial(name: string): boolean {
  return name[name.lastIndexOf("/") + 1] === "_";
}

/** In the order in which Helm parses and runs them: deepest first, so that a parent's `define` wins. */
export function scopedTemplates(
  resolved: ResolvedChart,
  context: RenderContext,
  inputs: Inputs,
): ScopedTemplate[] {
  const traits = HELM_TRAITS[resolved.helm].templates;
  const valuesType = valuesTypeOf(traits.package);
  const shared: [string, Value][] = [
    ["Release", releaseObject(context, traits.tiller)],
    ["Capabilities", capabilitiesObject(context, resolved.helm)],
  ];
  const found = new Map<string, ScopedTemplate & { depth: number }>();

  const visit = (chart: EnabledChart, values: Value | undefined): GoMap => {
    const own: GoMap = isMap(values) ? values : new Map();
    const scope: GoMap = new Map(shared);
    const typedValues = retyped(own, valuesType);
    scope.set("Values", typedValues);
    scope.set("Chart", chartObject(chart.metadata, chart === resolved.root, traits.chartObject));
    scope.set("Files", filesObject(chart.chart.files));
    const subcharts = chart.subcharts.map(
      (sub) => [sub.metadata.name, visit(sub, valuesOf(sub, own))] as const,
    );
    if (!traits.tiller) scope.set("Subcharts", new Map(subcharts));
    const dot = retyped(scope, valuesType);
    for (const [role, root] of Object.entries({ dot, scope, typedValues, own }))
      inputs.addRoot(`${role} of ${chart.id}`, root);
    for (const file of chart.chart.templates) {
      const name = `${chart.path}/${file.name}`;
      if (chart.metadata.type.toLowerCase() !== "library" || isPartial(name))
        found.set(name, { name, file, chart, dot, depth: name.split("/").length });
    }
    return scope;
  };

  const values = resolved.values();
  markOrigins(values, resolved.root);
  visit(resolved.root, values);
  return [...found.values()].sort((a, b) => b.depth - a.depth || compareStrings(b.name, a.name));
}

/** Helm reads the name as a path, so a subchart with a dot in its name misses its values. */
function valuesOf(subchart: EnabledChart, parent: GoMap): Value | undefined {
  return valueAt(parent, subchart.metadata.name.split("."));
}

function releaseObject({ release, randomness }: RenderContext, tiller: boolean): GoMap {
  const object: GoMap = new Map<string, Value>([
    ["Name", release.name],
    ["Namespace", release.namespace],
    ["IsUpgrade", release.isUpgrade],
    ["IsInstall", !release.isUpgrade],
    ["Revision", BigInt(release.revision)],
    ["Service", tiller ? "Tiller" : "Helm"],
  ]);
  if (!tiller) return object;
  const seconds = BigInt(Math.floor(clock(randomness)() / 1000));
  const type = {
    name: "*timestamp.Timestamp",
    text: `seconds:${seconds} `,
    jsonKey: (field: string): string => (field === "Nanos" ? "nanos?" : "seconds"),
  };
  return object.set("Time", new Struct(type, { Seconds: int64(seconds), Nanos: new SizedInt(0n, "int32") }));
}
