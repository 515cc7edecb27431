import type { HelmVersion } from "../helm/types.ts";

/** The major version of the Helm that runs this as `helm stowage`. Its environment does not tell, so it is asked. */
export function hostingHelm(): HelmVersion | undefined {
  const { HELM_PLUGIN_NAME, HELM_BIN } = process.env;
  if (HELM_PLUGIN_NAME !== "stowage" || !HELM_BIN) return undefined;
  // Loaded here, since every other run would pay for it at start-up.
  const { spawnSync } = process.getBuiltinModule("node:child_process");
  const { stdout } = spawnSync(HELM_BIN, ["version", "--short"], { encoding: "utf8", timeout: 10_000 });
  return ([3, 4] as const).find((major) => stdout?.startsWith(`v${major}.`));
}
