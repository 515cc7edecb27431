// Which releases helmfile acts on.
import { isMap, valueAt } from "../../gotemplate/value.ts";
import type { Part } from "../types.ts";
import { type Entry, entryAt, switchOf } from "./entries.ts";
import { stateValues } from "./environment.ts";
import { Refusal } from "./reading.ts";
import { labelsOf } from "./release.ts";
import type { State } from "./state.ts";

/** One selector must match, with all of its terms. */
function isSelected(release: Entry, selectors: readonly Entry[]): boolean {
  const labels = labelsOf(release);
  const matches = ({ text, at }: Entry): boolean =>
    text.split(",").every((term) => {
      const [, key, not, value] = /^([\w./+-]+)(!?)=([\w./+-]+)$/.exec(term) ?? [];
      if (key === undefined)
        throw new Refusal(at, `malformed label: ${term}. Expected label in form k=v or k!=v`);
      return (labels.get(key) === value) === !not;
    });
  return selectors.length === 0 || selectors.some(matches);
}

function holds({ environment }: State, { text, at }: Entry): boolean {
  if (text === "true" || text === "false") return text === "true";
  const keys = text.split(".");
  if (keys.pop() !== "enabled") throw new Refusal(at, "a condition must be in the form foo.enabled");
  const parent = valueAt(stateValues(environment), keys);
  if (!isMap(parent)) throw new Refusal(at, `the environment's values have no map ${keys.join(".")}`);
  return parent.get("enabled") === true;
}

export function inactivityOf(state: State, release: Entry, selectors: readonly Entry[]): Part["inactive"] {
  const [selector] = selectors;
  if (selector && !isSelected(release, selectors)) return { state: "skipped", at: selector.at };
  const condition = entryAt(release, "condition");
  if (condition?.text && !holds(state, condition)) return { state: "skipped", at: condition.at };
  const installed = entryAt(release, "installed");
  return installed && !switchOf(installed) ? { state: "removed", at: installed.at } : undefined;
}
