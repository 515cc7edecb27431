import type { Switch } from "../helm/types.ts";
import type { Deployment } from "./deployment.ts";

/** Where a value is unset, only its name tells a switch from, say, an optional string. */
const SWITCH_NAME =
  /(^|\.)(enabled?|create|install|deploy|use|disabled?|skip)((?!Existing)[A-Z][^.]*)?$|(Enabled|CRDs?|Crds?|\.crds?|^crds?)$|^tags\./;

/** The `--set` value that flips a switch; undefined where true and false are not its values. */
export function flip({ path, on, holds }: Switch): string | undefined {
  return holds === "boolean" || (holds === "unset" && SWITCH_NAME.test(path)) ? `${path}=${!on}` : undefined;
}

/** The deployment with more `--set` values. */
export function withSets(deployment: Deployment, sets: readonly string[]): Deployment {
  // An upgrade with no values keeps the release's, and would forget them once it has one.
  const inherits =
    deployment.operation === "upgrade" && deployment.values.length === 0 && !deployment.flags.resetValues;
  const values = inherits ? deployment.earlier.values : deployment.values;
  const flags =
    inherits && deployment.earlier.recorded && sets.length > 0
      ? { ...deployment.flags, resetThenReuseValues: true }
      : deployment.flags;
  return {
    ...deployment,
    flags,
    values: [...values, ...sets.map((text) => ({ kind: "set" as const, text }))],
  };
}
