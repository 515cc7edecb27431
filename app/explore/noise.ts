// Tells what a flipped switch shows about the chart from what it only shows about the flip.
import type { Switch } from "../helm/types.ts";
import { valueAt } from "../json/value.ts";
import type { Failure } from "../trace/trace.ts";
import { RULES } from "../rules/all.ts";
import { ofKind } from "../rules/evidence/failures.ts";
import type { Problem } from "../rules/rule.ts";
import type { Examination } from "../analysis/diagnose.ts";

const FROM_MISSING_VALUES = RULES.filter((rule) => rule.followsFromValues).map(({ name }) => name);
const WRONG_TYPE = /expected |of type /;
/** Where a string is wanted, the template may only have forgotten to quote a real switch. */
const WANTS_NO_STRING = /(expected|of type) (numeric|number|u?int|map|object|list|array)/;

function asksForValues({ cause }: Failure): boolean {
  return cause.kind === "render" && ["fail", "values"].includes(cause.error.stage);
}

/**
 * Some values are `false` by default and otherwise a number, a string or a map, so that `true` lands in a field
 * that cannot hold it. Gives the server's complaint about that field.
 */
export function whyNoSwitch(fresh: Problem[], flipped: Switch): string | undefined {
  if (flipped.on) return undefined;
  const failures = fresh.flatMap((problem) => problem.failures ?? []);
  return ofKind(failures, "refused")
    .flatMap(({ cause: { subject, refusal } }) =>
      refusal.fields.filter(({ path, message }) => {
        if (refusal.reason === "unknown-field") return false;
        const value = valueAt(subject.object, path);
        const namesake = path.at(-1) === flipped.path.split(".").at(-1);
        if (value === "true") return namesake;
        return value === true && WRONG_TYPE.test(message) && (namesake || WANTS_NO_STRING.test(message));
      }),
    )
    .at(0)?.message;
}

export function worthReporting({ trace, problems }: Examination): Problem[] {
  // A chart that asks for another value along with a switch is working as intended, and the rest may follow from that.
  const incomplete = trace.failures.some(asksForValues);
  return (
    problems
      .filter(
        ({ severity, rule }) => severity !== "note" && !(incomplete && FROM_MISSING_VALUES.includes(rule)),
      )
      // That an optional integration needs its own project is worth knowing, and no fault of the chart.
      .map((problem) => (problem.prerequisite?.project ? { ...problem, severity: "note" } : problem))
  );
}
