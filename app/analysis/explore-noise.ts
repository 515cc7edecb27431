// Tells what a flipped switch shows about the chart from what it only shows about the flip.
import type { Switch } from "../helm/types.ts";
import type { Failure } from "../plan/trace.ts";
import type { Problem } from "../rules/rule.ts";
import type { Examination } from "./diagnose.ts";

const FROM_MISSING_VALUES = ["render-error", "invalid-object", "invalid-cr"];

function asksForValues({ obstacle }: Failure): boolean {
  return obstacle.kind === "render" && ["fail", "values"].includes(obstacle.error.stage);
}

/** Some values are `false` by default and otherwise a string or a map: `true` then lands in a field of their name. */
function isNoSwitch({ obstacle }: Failure, { path }: Switch): boolean {
  return (
    obstacle.kind === "refused" &&
    obstacle.refusal.reason !== "unknown-field" &&
    obstacle.refusal.fields.some((field) => field.path.at(-1) === path.split(".").at(-1))
  );
}

export function worthReporting({ trace, problems }: Examination, flipped: Switch): Problem[] {
  // A chart that asks for another value along with a switch is working as intended, and the rest may follow from that.
  const incomplete = trace.failures.some(asksForValues);
  return (
    problems
      .filter(
        ({ severity, rule }) => severity !== "note" && !(incomplete && FROM_MISSING_VALUES.includes(rule)),
      )
      .filter(({ failures = [] }) => !failures.some((failure) => isNoSwitch(failure, flipped)))
      // That an optional integration needs its own project is worth knowing, and no fault of the chart.
      .map((problem) =>
        problem.rule === "missing-api" && problem.prerequisite?.project
          ? { ...problem, severity: "note" }
          : problem,
      )
  );
}
