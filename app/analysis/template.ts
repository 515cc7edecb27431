import type { ChartSource } from "../archive/types.ts";
import { resolveChart } from "../helm/chart/resolve.ts";
import { printTemplateOutput, type PrintOptions } from "../helm/render/print.ts";
import { renderChart } from "../helm/render/render.ts";
import { parseKubeVersion } from "../kube/built-in.ts";
import { loadingFaults } from "../plan/render.ts";
import type { Scenario } from "../plan/scenario.ts";

/** What `helm template` prints, or its error. */
export async function templateChart(
  source: ChartSource,
  scenario: Scenario,
  options: PrintOptions,
): Promise<{ output: Uint8Array } | { error: string }> {
  const resolved = resolveChart(source, scenario.values, scenario.helm);
  const [fault] = loadingFaults(resolved, { ...scenario, operation: "install" });
  if (fault) return { error: fault.text };
  const rendering = await renderChart(resolved, {
    release: {
      name: scenario.release,
      namespace: scenario.namespace,
      isUpgrade: scenario.operation === "upgrade",
      revision: 1,
    },
    kubeVersion: parseKubeVersion(scenario.kubeVersion).full,
    apiVersions: scenario.apiVersions,
    offline: true,
    randomness: "real",
    skipSchemaValidation: scenario.flags.skipSchemaValidation,
  });
  const [error] = rendering.errors;
  return error ? { error: error.message } : { output: printTemplateOutput(resolved, rendering, options) };
}
