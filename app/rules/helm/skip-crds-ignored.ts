import { crdsAmong } from "../../deployment/objects.ts";
import { namedCrds } from "../evidence/phrases.ts";
import { isDropped } from "../evidence/suppliers.ts";
import { lampCrd } from "../manual-examples.ts";
import type { Rule } from "../rule.ts";

export const skipCrdsIgnored: Rule = {
  name: "skip-crds-ignored",
  manual: {
    summary: "--skip-crds does not skip CRDs in templates/.",
    explanation:
      "The flag skips only the crds/ folder. CRDs in templates/ are written, owned and deleted like any other object of the release.",
    example: { "templates/crd.yaml": lampCrd() },
    flags: "--skip-crds",
  },
  find({ trace }) {
    const { flags, operation } = trace.deployment;
    if (!flags.skipCrds || operation === "uninstall") return [];
    const subjects = crdsAmong(trace.objects).filter(
      (crd) => crd.delivery !== "crds" && !isDropped(trace, crd) && !(crd.hook && flags.noHooks),
    );
    if (subjects.length === 0) return [];
    const { names, pick } = namedCrds(subjects);
    return [
      {
        severity: "warning",
        key: "templates",
        message: `--skip-crds does not skip ${names}, because ${pick("it is a template", "they are templates")}`,
        why: "The flag skips only crds/. A CRD in templates/ is an ordinary part of the release, which Helm writes, owns and deletes.",
        advice: "Switch the CRDs off with a value of the chart; if it has none, add one.",
        subjects,
      },
    ];
  },
};
