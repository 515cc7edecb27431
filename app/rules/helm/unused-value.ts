import { listed, someOf } from "../evidence/phrases.ts";
import { nearestName } from "../evidence/spelling.ts";
import type { NewProblem, Rule } from "../rule.ts";

/** `helm get values` prints one of these first, and it reads as a key with no value. */
const HEADERS = ["USER-SUPPLIED VALUES", "COMPUTED VALUES"];
const MOST_SUGGESTIONS = 12;

function headerNote(header: string): NewProblem {
  return {
    severity: "note",
    key: "header",
    message: `The values hold the line "${header}:", which is not a value of the chart`,
    why: "`helm get values` prints this header unless it is given `-o yaml`. Helm takes it for a key, which a strict schema refuses.",
    advice: "Delete the line, or save the values with `helm get values RELEASE -o yaml`.",
    subjects: [],
  };
}

export const unusedValue: Rule = {
  name: "unused-value",
  manual: {
    summary: "You set a value that no template or schema reads.",
    explanation:
      "This note catches misspelt, misplaced and renamed keys, and the header line of `helm get values`. Stowage reads the templates without running them, so a key behind a switch that is off counts as used. So does everything under a value that is printed, ranged over or passed to a helper.",
    example: {},
  },
  async find({ trace: { resolved, rendering } }) {
    if (!resolved) return [];
    const { givenValues } = resolved;
    // A template that does not parse may read anything.
    if (givenValues.size === 0 || !rendering || rendering.errors.some(({ stage }) => stage === "parse"))
      return [];
    const notes = HEADERS.filter((header) => givenValues.has(header)).map(headerNote);
    const { unreadKeys } = await import("../../helm/values/unread-values.ts");
    const unread = unreadKeys(resolved).filter(({ path }) => !HEADERS.includes(path.join()));
    if (unread.length === 0) return notes;
    const lines = await Promise.all(
      unread.map(async ({ path, siblings }, index) => {
        const near = index < MOST_SUGGESTIONS && (await nearestName(path.at(-1) ?? "", siblings));
        return near ? `${path.join(".")}: the chart reads ${path.with(-1, near).join(".")}` : path.join(".");
      }),
    );
    return [
      ...notes,
      {
        severity: "note",
        key: "keys",
        message: `No template or schema reads the ${unread.length === 1 ? "value" : "values"} ${listed(unread.map(({ path }) => path.join(".")))}`,
        why: "Helm accepts any key, so one that is misspelt, misplaced or renamed by the chart has no effect, and the default applies.",
        advice: "Compare the keys with the chart's values.yaml. A subchart's values go under its name.",
        details: someOf(lines, MOST_SUGGESTIONS),
        subjects: [],
      },
    ];
  },
};
