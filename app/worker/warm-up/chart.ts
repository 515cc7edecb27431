// A chart in the usual idioms, which gets the usual code compiled: by the idle page, and by the build of the command.
// The engine throws optimised code away at the first path or shape of object that it has not met, so variety counts
// for more than size. A real chart may have to wait for the round that is under way, so each must be short.
import { crdOf } from "./crd.ts";
import { ADMISSION, HELPERS, ROUTE, VALUES, WORKLOAD } from "./templates.ts";

const SUBCHARTS = 4;
const ROUTES = 4;

/** Each round has texts of its own, which no cache knows. */
export function warmUpFiles(round = 0): Record<string, string> {
  const serials = Array.from({ length: SUBCHARTS }, (_, index) => round * SUBCHARTS + index);
  const dependencies = serials.map(
    (serial) => `  - { name: app${serial}, version: 1.x, condition: app${serial}.enabled }\n`,
  );
  return Object.fromEntries([
    ["Chart.yaml", `${chartYaml("warm")}dependencies:\n${dependencies.join("")}`],
    ["values.yaml", "global:\n  registry: example.org\n"],
    [".helmignore", "*.bak\n.git/\n"],
    ...serials.flatMap(subchart),
  ]);
}

/** A `--set` value for the chart of a round. */
export function warmUpChange(round: number): string {
  return `app${round * SUBCHARTS}.routes.weight=20`;
}

function chartYaml(name: string): string {
  return `apiVersion: v2\nname: ${name}\nversion: 1.0.0\n`;
}

function subchart(serial: number): [string, string][] {
  const name = `app${serial}`;
  const routes = Array.from({ length: ROUTES }, (_, index) => `route${index}`);
  const files = {
    "Chart.yaml": chartYaml(name),
    "values.yaml": VALUES,
    "crds/route.yaml": crdOf(routes),
    "templates/_helpers.tpl": HELPERS,
    "templates/admission.yaml": ADMISSION,
    "templates/workload.yaml": WORKLOAD,
    ...Object.fromEntries(
      routes.map((route) => [`templates/${route}.yaml`, ROUTE.replaceAll("FIELD", route)]),
    ),
  };
  // The parser takes an action that is written as an earlier one from its cache.
  const close = `${" ".repeat(1 + serial)}}}`;
  return Object.entries(files).map(([path, text]) => [
    `charts/${name}/${path}`,
    text.replaceAll("APP", name).replaceAll(" }}", close),
  ]);
}
