import { type GoMap, valueAt } from "../../gotemplate/value.ts";
import type { Switch } from "../types.ts";
import type { Dependency } from "./types.ts";

export interface Decision {
  enabled: boolean;
  /** The condition or tag that decides, or that would if it were set, and its field in the dependency. */
  by?: Omit<Switch, "testedAt"> & { field: "condition" | "tags" };
}

/**
 * The first condition that holds a boolean decides. Failing that, one true tag enables, and else one false tag
 * disables. Conditions are looked up under `scope`, the path to the declaring chart; tags only at the top.
 */
export function decide({ condition, tags = [] }: Dependency, values: GoMap, scope: string[]): Decision {
  const test = (field: "condition" | "tags", keys: string[]): NonNullable<Decision["by"]> => {
    const value = valueAt(values, keys) ?? undefined;
    const holds = value === undefined ? "unset" : typeof value === "boolean" ? "boolean" : "other";
    const path = keys.map((key) => key.replace(/[\\.,=[]/g, "\\$&")).join(".");
    // Anything but `false` leaves the chart on.
    return { field, path, holds, on: value !== false };
  };
  const paths = condition.trim().split(",").filter(Boolean);
  const conditions = paths.map((path) => test("condition", [...scope, ...path.split(".")]));
  const tagTests = tags.map((tag) => test("tags", ["tags", tag]));
  const candidates = [...conditions, ...tagTests.filter(({ on }) => on), ...tagTests];
  const by = candidates.find(({ holds }) => holds === "boolean") ?? candidates[0];
  return { enabled: by?.on ?? true, by };
}
