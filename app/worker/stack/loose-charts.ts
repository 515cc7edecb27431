// Charts that no file puts in order. They get a helmfile, whose `needs` are those that a first rollout shows.
import type { ChartIdentity } from "../../repository/given-charts.ts";
import type { EditedFiles } from "../../repository/edited.ts";
import type { Report } from "../../report/types.ts";
import { toBytes } from "../../text/encoding.ts";

export const HELMFILE = "helmfile.yaml";

/** A chart's name may be no name for a release or a file. */
function releaseName({ name }: ChartIdentity): string {
  return name.toLowerCase().replace(/[^a-z\d]+/g, "-");
}

/** With `found`, each release follows those that it needs, unless they need it too. */
export function helmfileFor(charts: ChartIdentity[], found?: Report): EditedFiles {
  const stageOf = (name: string): number => found?.order?.findIndex((stage) => stage.includes(name)) ?? 0;
  const inOrder = charts.toSorted((a, b) => stageOf(releaseName(a)) - stageOf(releaseName(b)));
  const releases = inOrder.flatMap((chart) => {
    const name = releaseName(chart);
    const needs = (found?.stack?.needs ?? []).filter(
      ({ from, to }) => from === name && stageOf(to) < stageOf(name),
    );
    const needed = [...new Set(needs.map(({ to }) => JSON.stringify(to)))];
    return [
      `  - name: ${JSON.stringify(name)}`,
      `    chart: ${JSON.stringify(`charts/${chart.name}`)}`,
      `    version: ${JSON.stringify(chart.version)}`,
      `    values: [values/${name}.yaml]`,
      ...(needed.length > 0 ? [`    needs: [${needed.join(", ")}]`] : []),
    ];
  });
  const lines = ["helmDefaults:", "  wait: true", "releases:", ...releases, ""];
  return new Map([
    [HELMFILE, toBytes(lines.join("\n"))],
    ...charts.map((chart) => [`values/${releaseName(chart)}.yaml`, new Uint8Array()] as const),
  ]);
}
