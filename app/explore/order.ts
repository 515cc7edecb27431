import { fileText } from "../archive/source.ts";
import type { ChartSource } from "../archive/types.ts";
import { ByIdentity } from "../collections/by-identity.ts";
import { getOrInsert } from "../collections/get-or-insert.ts";
import type { Switch } from "../helm/types.ts";
import type { Trace } from "../trace/trace.ts";

const DEFINES_APIS = /CustomResourceDefinition|WebhookConfiguration|APIService|\.Files\.Glob/;
const CUSTOM_API = /^apiVersion: *["']?(?![\w.]*\.k8s\.io\/)(\w[\w-]*\.|\{\{)/m;

const templateRanks = new ByIdentity<ChartSource, Map<string, number>>();

/** Switches of subcharts and CRDs matter most, then those near custom resources. */
export function rankedSwitches(
  { charts, rendering, source }: Trace,
  isTouched: (chart: string) => boolean,
): [Switch, number][] {
  const ranks = templateRanks.get(source, () => new Map());
  const rankOf = (template: string): number =>
    getOrInsert(ranks, template, () => {
      const text = fileText(source, template);
      return DEFINES_APIS.test(text) ? 0 : CUSTOM_API.test(text) ? 2 : 4;
    });
  // Without a library chart nothing renders, whatever its tag says.
  const ofCharts = charts.flatMap(({ enabledBy, library }): [Switch, number][] =>
    enabledBy && !library ? [[{ ...enabledBy, holds: "boolean" }, 0]] : [],
  );
  // Switching on shows more of a chart than switching off does.
  const ofTemplates = (rendering?.templates ?? [])
    .filter(({ chart }) => isTouched(chart))
    .flatMap(({ file, switches }) =>
      switches().map((tested): [Switch, number] => [tested, rankOf(file) + Number(tested.on)]),
    );
  return [...ofCharts, ...ofTemplates].sort(([, a], [, b]) => a - b);
}
