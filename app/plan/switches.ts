import type { Switch } from "../helm/types.ts";
import type { Scenario } from "./scenario.ts";

/** Where a value is unset, only its name tells a switch from, say, an optional string. */
const SWITCH_NAME =
  /(^|\.)(enabled?|create|install|deploy|use|disabled?|skip)((?!Existing)[A-Z][^.]*)?$|(Enabled|CRDs?|Crds?|\.crds?|^crds?)$|^tags\./;

/** The `--set` value that flips a switch; undefined where true and false are not its values. */
export function flip({ path, on, holds }: Switch): string | undefined {
  return holds === "boolean" || (holds === "unset" && SWITCH_NAME.test(path)) ? `${path}=${!on}` : undefined;
}

/** The scenario with more `--set` values. */
export function withSets(scenario: Scenario, sets: readonly string[]): Scenario {
  // An upgrade with no values keeps the release's, and would forget them once it has one.
  const inherits =
    scenario.operation === "upgrade" && scenario.values.length === 0 && !scenario.flags.resetValues;
  const values = inherits ? scenario.previousValues : scenario.values;
  return { ...scenario, values: [...values, ...sets.map((text) => ({ kind: "set" as const, text }))] };
}
