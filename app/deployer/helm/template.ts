import type { ClusterSpec } from "../../cluster/cluster.ts";
import type { Deployment } from "../../deployment/deployment.ts";
import { hasFlag } from "../../deployment/other-flags.ts";
import { resolveChart } from "../../helm/chart/resolve.ts";
import { printTemplateOutput, type PrintOptions } from "../../helm/render/print.ts";
import { renderChart } from "../../helm/render/render.ts";
import { parseKubeVersion } from "../../kube/built-in.ts";
import { loadingFailures } from "./render.ts";
import { OPERATION_TRAITS } from "./versions.ts";

/** What `helm template` prints, or its error. */
export async function templateChart(
  { kubeVersion, apiVersions }: ClusterSpec,
  deployment: Deployment,
  options: PrintOptions,
): Promise<{ output: Uint8Array } | { error: string }> {
  const resolved = resolveChart(deployment.source, deployment.values, deployment.helm);
  const [failure] = loadingFailures(
    resolved,
    { ...deployment, operation: "install" },
    OPERATION_TRAITS[deployment.helm],
  );
  if (failure) return { error: failure.text };
  const rendering = await renderChart(resolved, {
    release: {
      name: deployment.release,
      namespace: deployment.namespace,
      isUpgrade: deployment.operation === "upgrade",
      revision: 1,
    },
    kubeVersion: parseKubeVersion(kubeVersion).full,
    apiVersions,
    offline: true,
    randomness: "real",
    skipSchemaValidation: deployment.flags.skipSchemaValidation,
  });
  const [error] = rendering.errors;
  if (error) return { error: error.message };
  const hideSecrets = hasFlag(deployment, "hide-secret");
  return { output: printTemplateOutput(resolved, rendering, { ...options, hideSecrets }) };
}
