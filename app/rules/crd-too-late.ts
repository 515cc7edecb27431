import { byCause, ofKind, subjectsOf } from "./evidence/failures.ts";
import { needing } from "./evidence/phrases.ts";
import { crdsFor, crdsServing, isDropped } from "./evidence/suppliers.ts";
import { lamp, lampCrd } from "./manual-examples.ts";
import type { Rule } from "./rule.ts";

type Words = Record<"arrives" | "why" | "advice", string>;

const causes = (deployer: string): Record<"together" | "template" | "hook" | "crds", Words> => ({
  together: {
    arrives: "is applied along with it",
    why: `${deployer} looks up every kind before it sends the first object, so the order makes no difference. A second run would pass.`,
    advice: "Apply the CRDs first, wait until they are established, and then apply the rest.",
  },
  template: {
    arrives: "is a template of the same release",
    why: `${deployer} checks every kind in the release before it writes any of it. A CRD in templates/, even a subchart's, is written after that check.`,
    advice:
      "Move the CRD to crds/, install it as a chart of its own first, or make the resource a post-install hook.",
  },
  hook: {
    arrives: "is a hook of the same release",
    why: `${deployer} checks every kind in the release before it runs any hook, so even a pre-install hook is too late.`,
    advice:
      "Move the CRD to crds/, install it as a chart of its own first, or make the resource a post-install hook.",
  },
  crds: {
    arrives: `is not served yet while ${deployer} reads crds/`,
    why: `${deployer} checks every kind in a file of crds/ before it sends the file, and waits for the CRDs only after the last one.`,
    advice: "Move the resource to templates/, and keep only CRDs in crds/.",
  },
});

export const crdTooLate: Rule = {
  name: "crd-too-late",
  manual: {
    summary: "A resource needs a CRD that is in the same release.",
    explanation:
      "Helm renders all subcharts into one manifest, and checks every kind in it before it runs a hook or writes an object. A CRD in templates/ does not exist at that point, even if it is in a subchart or is a pre-install hook. Only crds/ is installed early enough.",
    example: { "charts/operator/templates/crd.yaml": lampCrd(), "templates/lamp.yaml": lamp() },
  },
  find({ trace, failures }) {
    const late = byCause(ofKind(failures, "no-such-kind"), ({ cause: { subject, stored }, step }) => {
      const providers = stored ? [] : crdsServing(trace, subject.ref).filter((crd) => !isDropped(trace, crd));
      if (subject.delivery === "crds") return providers.length > 0 ? "crds" : undefined;
      const sent = trace.steps[step]?.touches ?? [];
      if (!subject.hook && sent.some((touch) => providers.includes(touch.subject))) return "together";
      return providers.map(({ delivery }) => delivery).find((by) => by === "template" || by === "hook");
    });
    return late.map(({ key, all }) => {
      const { arrives, why, advice } = causes(trace.deployer.name)[key];
      const subjects = subjectsOf(all);
      return {
        severity: "error",
        key,
        message: `${needing(subjects)} a CRD that ${arrives}`,
        why,
        advice,
        subjects,
        providers: crdsFor(trace, subjects),
        failures: all,
      };
    });
  },
};
