import { definedKind, kindKey } from "../deployment/objects.ts";
import { findEnabling } from "./evidence/enabling.ts";
import { byCause, subjectsOf, unknownKinds } from "./evidence/failures.ts";
import { needing } from "./evidence/phrases.ts";
import { crdsDefining } from "./evidence/suppliers.ts";
import { lamp, lampCrd, onlyIf } from "./manual-examples.ts";
import type { NewProblem, Rule } from "./rule.ts";

export const providerDisabled: Rule = {
  name: "provider-disabled",
  manual: {
    summary: "The chart has the CRD, but a value, condition or tag switches it off.",
    explanation:
      "The finding names the values that switch the CRD on. Stowage finds them by rendering the chart again with each likely value changed.",
    example: {
      "values.yaml": "installCRDs: false\n",
      "templates/crd.yaml": onlyIf(".Values.installCRDs", lampCrd()),
      "templates/lamp.yaml": lamp(),
    },
  },
  async find({ trace, failures }) {
    const undefinedKinds = unknownKinds(failures).filter(
      ({ cause }) => crdsDefining(trace, cause.subject.ref).length === 0,
    );
    const settled = new Set<string>();
    const found: NewProblem[] = [];
    for (const { key, first } of byCause(undefinedKinds, ({ cause }) => kindKey(cause.subject.ref))) {
      const enabling = settled.has(key) ? undefined : await findEnabling(trace, first.cause.subject.ref);
      if (!enabling) continue;
      const { sets, decidedBy, crds } = enabling;
      const kinds = new Set(
        crds.map(({ object }) => definedKind(object)).filter((kind) => !settled.has(kind)),
      );
      kinds.forEach((kind) => settled.add(kind));
      const explained = undefinedKinds.filter(({ cause }) => kinds.has(kindKey(cause.subject.ref)));
      const subjects = subjectsOf(explained);
      const needed = new Set(subjects.map(({ ref }) => kindKey(ref)));
      const providers = crds.filter(({ object }) => needed.has(definedKind(object)));
      const late =
        providers.some(({ delivery }) => delivery !== "crds") && subjects.some(({ hook }) => !hook);
      const flags = sets.map((set) => `--set ${set}`).join(" ");
      found.push({
        severity: "error",
        key: decidedBy.path,
        message: `${needing(subjects)} a CRD that ${decidedBy.path} switches off`,
        why: `The chart has the CRD in ${providers[0]?.document.file}, but these values leave it out, and the cluster does not have it.`,
        advice: `Switch it on with ${flags}${late ? ", and install it before the resource, since as a template it would come too late" : ""}; or install the CRD beforehand.`,
        assumes: "that the cluster does not have this CRD already",
        subjects,
        providers,
        source: decidedBy.testedAt,
        enable: sets,
        failures: explained,
      });
    }
    return found;
  },
};
