import type { ChartObject } from "../plan/trace.ts";
import { byCause, ofKind, subjectsOf } from "./evidence/failures.ts";
import { named } from "./evidence/phrases.ts";
import { crdsFor, crdsServing, isDropped } from "./evidence/suppliers.ts";
import type { Rule } from "./rule.ts";

/** A hook needs a kind that arrives after it. */
export const hookOrder: Rule = {
  name: "hook-order",
  find({ trace, failures }) {
    const providerOf = (subject: ChartObject): ChartObject | undefined =>
      crdsServing(trace, subject.ref).find((crd) => crd.delivery !== "crds" && !isDropped(trace, crd));
    const early = byCause(ofKind(failures, "no-such-kind"), ({ obstacle: { subject } }) => {
      const provider = subject.hook && providerOf(subject);
      if (!provider) return undefined;
      return provider.hook?.events.some((event) => subject.hook?.events.includes(event)) ? "weight" : "phase";
    });
    return early.map(({ key, all }) => {
      const subjects = subjectsOf(all);
      const { names, pick } = named(subjects);
      return {
        severity: "error",
        key,
        message: `${pick("Hook", "Hooks")} ${names} ${pick("runs", "run")} before the CRD that ${pick("it needs", "they need")} is created`,
        why:
          key === "weight"
            ? "Hooks of one event run one at a time, by weight and then by name, and each needs its kind when its turn comes."
            : "A hook's kind must exist when its turn comes. Pre-install and pre-upgrade hooks run before any ordinary template is written.",
        advice:
          key === "weight"
            ? "Give the CRD a lower hook weight than the resource."
            : "Move the CRD to crds/, or run the resource as a post-install and post-upgrade hook.",
        subjects,
        providers: crdsFor(trace, subjects),
        failures: all,
      };
    });
  },
};
