import { kindKey } from "../../deployment/objects.ts";
import { prematureQuestions, renderAfterwards } from "../evidence/next-render.ts";
import { named } from "../evidence/phrases.ts";
import { crdsFor } from "../evidence/suppliers.ts";
import { lamp, lampCrd, onlyIf } from "../manual-examples.ts";
import type { Rule } from "../rule.ts";

export const capabilityGated: Rule = {
  name: "capability-gated",
  manual: {
    summary: "Objects are left out, because the chart cannot see its own CRD yet.",
    explanation:
      ".Capabilities and lookup see what crds/ has installed, but nothing from the release's own templates. The install passes, and the objects appear only on the next upgrade.",
    example: {
      "templates/crd.yaml": lampCrd(),
      "templates/lamp.yaml": onlyIf('.Capabilities.APIVersions.Has "example.org/v1"', lamp()),
    },
  },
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
