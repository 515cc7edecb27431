import { builtInLife, parseKubeVersion, type BuiltInLife } from "../kube/built-in.ts";
import { byCause, ofKind, subjectsOf } from "./evidence/failures.ts";
import { listed, named } from "./evidence/phrases.ts";
import { placeOf } from "./evidence/places.ts";
import type { NewProblem, Rule } from "./rule.ts";

function adviceOn({ since, replacement }: BuiltInLife, tooNew: boolean, kinds: string): string {
  if (tooNew) return `Use an older API version, or Kubernetes ${since} or later.`;
  return replacement ? `Move to ${replacement}.` : `${kinds} has no successor: leave it out on this version.`;
}

export const removedApi: Rule = {
  name: "removed-api",
  manual: {
    summary: "This Kubernetes version does not serve a built-in API version that the chart uses.",
    explanation:
      "The finding says when the API version was removed, and what replaces it. An upgrade or uninstall also fails if the installed release's manifest uses it.",
    example: {
      "templates/budget.yaml":
        "apiVersion: policy/v1beta1\nkind: PodDisruptionBudget\nmetadata: { name: shop }\n",
    },
  },
  find({ trace, failures }) {
    const unserved = ofKind(failures, "no-such-kind").flatMap((failure) => {
      const { subject, stored } = failure.cause;
      const life = builtInLife(subject.ref.apiVersion, subject.ref.kind);
      return life ? [{ failure, subject, stored, life }] : [];
    });
    const causes = byCause(unserved, ({ subject, stored, life }) =>
      [subject.ref.apiVersion, life.until, life.replacement, stored && "stored"].filter(Boolean).join(" "),
    );
    return causes.map(({ key, first: { subject, stored, life }, all }): NewProblem => {
      const { kubeVersion } = trace.before.spec;
      const explained = all.map(({ failure }) => failure);
      const subjects = subjectsOf(explained);
      const { names, pick } = named(subjects);
      const tooNew = parseKubeVersion(kubeVersion).minor <= Number(life.until.split(".")[1]);
      const fate = tooNew ? `serves only from ${life.since}` : `removed in ${life.removedIn}`;
      return {
        severity: "error",
        key,
        message: `${stored ? "The stored release's " : ""}${names} ${pick("uses", "use")} ${subject.ref.apiVersion}, which Kubernetes ${fate}`,
        why: stored
          ? `${trace.deployer.name} also checks the installed release's manifest, so changing the chart is not enough.`
          : `${trace.deployer.name} sends each object as it is written, and does not convert it to a version that the server serves.`,
        advice: stored
          ? "Rewrite the stored release with the mapkubeapis plugin first."
          : adviceOn(life, tooNew, listed(subjects.map(({ ref }) => ref.kind))),
        assumes: `Kubernetes ${kubeVersion}`,
        subjects,
        source: placeOf(subject, ["apiVersion"]),
        failures: explained,
      };
    });
  },
};
