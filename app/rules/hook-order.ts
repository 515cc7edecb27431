import type { ChartObject } from "../deployment/objects.ts";
import type { Trace } from "../trace/trace.ts";
import { byCause, ofKind, subjectsOf } from "./evidence/failures.ts";
import { named } from "./evidence/phrases.ts";
import { aboutLacks, lackInWords, lacksOf, REFUSED_POD, stalledAmong } from "./evidence/pod-needs.ts";
import { crdsFor, crdsServing, isDropped } from "./evidence/suppliers.ts";
import { hookFor, lamp, lampCrd } from "./manual-examples.ts";
import type { Evidence, NewProblem, Rule } from "./rule.ts";

const CAUSES = {
  weight: {
    why: "Hooks of one event run one at a time, by weight and then by name, and each needs its kind when its turn comes.",
    advice: "Give the CRD a lower hook weight than the resource.",
  },
  phase: {
    why: "A hook's kind must exist when its turn comes. Pre-install and pre-upgrade hooks run before any ordinary template is written.",
    advice: "Move the CRD to crds/, or run the resource as a post-install and post-upgrade hook.",
  },
  deleted: {
    why: "A hook's kind must exist when its turn comes. Post-delete hooks run after the release is deleted, its CRDs included.",
    advice:
      "Give the CRD the annotation helm.sh/resource-policy: keep, or run the resource as a pre-delete hook.",
  },
};

function causeOf(trace: Trace, subject: ChartObject): keyof typeof CAUSES | undefined {
  const { hook, ref } = subject;
  const provider =
    hook && crdsServing(trace, ref).find((crd) => crd.delivery !== "crds" && !isDropped(trace, crd));
  if (!provider) return undefined;
  if (trace.deployment.operation === "uninstall" && provider.delivery === "template") return "deleted";
  return provider.hook?.events.some((event) => hook.events.includes(event)) ? "weight" : "phase";
}

function lateKinds({ trace, failures }: Evidence): NewProblem[] {
  return byCause(ofKind(failures, "no-such-kind"), ({ cause }) => causeOf(trace, cause.subject)).map(
    ({ key, all }) => {
      const subjects = subjectsOf(all);
      const { names, pick } = named(subjects);
      const [when, fate] = key === "deleted" ? ["after", "deleted"] : ["before", "created"];
      return {
        severity: "error",
        key,
        message: `${pick("Hook", "Hooks")} ${names} ${pick("runs", "run")} ${when} the CRD that ${pick("it needs", "they need")} is ${fate}`,
        ...CAUSES[key],
        subjects,
        providers: crdsFor(trace, subjects),
        failures: all,
      };
    },
  );
}

function unmetNeeds({ trace, failures }: Evidence): NewProblem[] {
  return stalledAmong(failures).flatMap((stalled): NewProblem[] => {
    const { subject, failure } = stalled;
    const lacks = subject.hook ? lacksOf(trace, stalled) : [];
    const [first] = lacks;
    if (!first) return [];
    const order =
      first.reason === "heavier"
        ? "Hooks of one event run one at a time, by weight and then by name"
        : "Nothing else is written while a hook runs";
    return [
      {
        severity: "error",
        key: subject.label,
        message: `Hook ${subject.label} cannot start: it needs ${lackInWords(first)}`,
        why:
          failure.cause.kind === "refused"
            ? `${order}. ${REFUSED_POD}`
            : `${order}, so its pod waits for what cannot come. ${trace.deployer.name} times out, and does not say what is missing.`,
        ...aboutLacks(first, lacks),
        subjects: [subject],
        failures: [failure],
      },
    ];
  });
}

export const hookOrder: Rule = {
  name: "hook-order",
  manual: {
    summary:
      "A hook needs a kind, ServiceAccount, Secret, ConfigMap, key or claim that is not there when it runs.",
    explanation:
      "Hooks run one at a time, by weight and then by name. Pre-install hooks run before any ordinary template is written. Post-delete hooks run after the release has been deleted, its CRDs included. A hook of an unknown kind fails at once. A Job whose pod cannot start hangs until the timeout.",
    example: {
      "templates/crd.yaml": lampCrd(),
      "templates/lamp.yaml": lamp({ metadata: hookFor("pre-install") }),
    },
  },
  find: (evidence) => [...lateKinds(evidence), ...unmetNeeds(evidence)],
};
