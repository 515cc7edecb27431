import type { ResolvedChart } from "../helm/chart/types.ts";
import type { ValueSource } from "../helm/types.ts";
import { readValuesFile } from "../helm/values/values-file.ts";
import { HELM_TRAITS } from "../helm/versions.ts";
import { InputError } from "../errors/input.ts";

const DECLARATIONS = ["Application", "HelmRelease"];

/** Where the other manifests that deploy a chart keep its values. */
const VALUES_AT = new Map([
  [
    "ApplicationSet",
    ".spec.template.spec.source.helm.valuesObject // .spec.template.spec.source.helm.values",
  ],
  ["HelmChart", ".spec.valuesContent"],
  ["HelmChartConfig", ".spec.valuesContent"],
]);

/**
 * Helm takes a manifest given with `-f` and uses none of it, so a verdict would be on the chart's defaults.
 * Some charts do have values called apiVersion and kind, and those are told by what the chart reads.
 */
export async function refuseManifestsAsValues(
  sources: ValueSource[],
  resolved: ResolvedChart | undefined,
): Promise<void> {
  if (!resolved) return;
  for (const source of sources) {
    if (source.kind !== "file") continue;
    const values = readValuesFile(source, HELM_TRAITS[resolved.helm]);
    const kind = values.get("kind");
    if (typeof kind !== "string" || !values.has("apiVersion")) continue;
    const { unreadKeys } = await import("../helm/values/unread-values.ts");
    const unread = unreadKeys(resolved, values).flatMap(({ path }) => (path.length === 1 ? path : []));
    const body = [...values.keys()].filter((key) => key !== "apiVersion" && key !== "kind");
    const place = VALUES_AT.get(kind);
    const isManifest = values.has("metadata") || unread.includes("kind");
    const isDeclaration = DECLARATIONS.includes(kind);
    const isUnused =
      place || isDeclaration
        ? !resolved.chart.values.has("spec")
        : unread.includes("metadata") || (body.length > 0 && body.every((key) => unread.includes(key)));
    if (!isManifest || !isUnused) continue;
    const remedy = isDeclaration
      ? "Give it with --declared-in, which takes its deployer, options and values."
      : place
        ? `Give the values inside it, as from: yq 'select(.kind == "${kind}") | ${place}' FILE`
        : "Give a values file; an object that the cluster holds goes with --cluster.";
    throw new InputError(
      `${source.name} is a Kubernetes manifest of kind ${kind}, not a values file: Helm would not use it as the chart's values. ${remedy}`,
    );
  }
}
