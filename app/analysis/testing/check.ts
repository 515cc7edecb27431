import { chartFromFiles } from "../../archive/source.ts";
import { chartFiles, yamlOf } from "../../deployment/testing/manifests.ts";
import { parseHelmLine } from "../../flags/pasted-line.ts";
import { toScenario, DEFAULT_SETTINGS } from "../../flags/settings.ts";
import { diagnose } from "../diagnose.ts";

const sourceOf = (files) => files && chartFromFiles("chart", chartFiles(files));

/** Diagnoses an inline chart as the release demo, in the namespace demo. */
export function check(
  chart,
  { flags = "", previous, previousFlags = "", builtFrom, cluster = [], uninstall = false } = {},
) {
  const base = {
    ...DEFAULT_SETTINGS,
    release: "demo",
    namespace: "demo",
    operation: previous ? "upgrade" : uninstall ? "uninstall" : "install",
    previousValues: parseHelmLine(previousFlags, DEFAULT_SETTINGS, []).settings.values,
    cluster: cluster.map((content, index) => ({ name: `cluster-${index}.yaml`, text: yamlOf(content) })),
  };
  const charts = { chart: sourceOf(chart), previous: sourceOf(previous), builtFrom: sourceOf(builtFrom) };
  return diagnose(toScenario(charts, parseHelmLine(flags, base, []).settings));
}

export async function reportOn(chart, options) {
  return (await check(chart, options)).report;
}

/** The rules of a report's errors and warnings. */
export function alarms({ findings }) {
  return [...new Set(findings.filter(({ severity }) => severity !== "note").map(({ rule }) => rule))].sort();
}
