import { kindKey } from "../plan/objects.ts";
import { prematureQuestions, renderAfterwards } from "./evidence/next-render.ts";
import { named } from "./evidence/phrases.ts";
import { crdsFor } from "./evidence/suppliers.ts";
import type { Rule } from "./rule.ts";

/** Objects are left out, because the chart cannot yet see its own CRD. */
export const capabilityGated: Rule = {
  name: "capability-gated",
  async find({ trace }) {
    const [question] = prematureQuestions(trace);
    if (!question) return [];
    const { manifest, hooks } = await renderAfterwards(trace, (trace.previous?.revision ?? 0) + 1);
    const present = new Set(trace.objects.map(({ ref }) => `${kindKey(ref)}/${ref.name}`));
    const subjects = [...manifest, ...hooks].filter(({ ref }) => !present.has(`${kindKey(ref)}/${ref.name}`));
    if (subjects.length === 0) return [];
    const { names, pick } = named(subjects);
    const asker = question.by === "lookup" ? "lookup" : ".Capabilities";
    return [
      {
        severity: "warning",
        key: "own-crds",
        message: `${names} ${pick("is", "are")} silently left out, because ${asker} cannot yet see the chart's own CRD`,
        why: `Helm renders before it writes any template, so ${asker} does not find ${question.name ?? question.api}. The objects appear only on the next upgrade.`,
        advice:
          "Move the CRD to crds/, which is installed before rendering; or upgrade once more after this.",
        subjects,
        providers: crdsFor(trace, subjects),
        source: question.askedAt,
      },
    ];
  },
};
