import type { ChartObject } from "../deployment/objects.ts";
import { at, listAt, textAt } from "../json/value.ts";
import type { ApiServer } from "../kube/api-server.ts";
import { parseKubeVersion } from "../kube/built-in.ts";
import { deprecationOf } from "../kube/deprecations.ts";
import { groupOf, versionOf } from "../kube/objects.ts";
import { byCause } from "./evidence/failures.ts";
import { named } from "./evidence/phrases.ts";
import { placeOf } from "./evidence/places.ts";
import type { NewProblem, Rule } from "./rule.ts";

interface Deprecated {
  /** Follows "which". */
  fate: string;
  advice: string;
}

function byKubernetes({ ref }: ChartObject, minor: number): Deprecated | undefined {
  const deprecation = deprecationOf(ref.apiVersion, ref.kind, minor);
  if (!deprecation) return undefined;
  const { since, removedIn, replacement } = deprecation;
  return {
    fate: `Kubernetes deprecated in ${since}${removedIn ? ` and removes in ${removedIn}` : ""}`,
    advice: replacement ? `Move to ${replacement}.` : `${ref.kind} has no successor: plan to do without it.`,
  };
}

function byCrd({ ref }: ChartObject, server: ApiServer): Deprecated | undefined {
  const versions = listAt(server.crdFor(groupOf(ref.apiVersion), ref.kind), "spec", "versions");
  const used = versions.find((version) => textAt(version, "name") === versionOf(ref.apiVersion));
  if (at(used, "deprecated") !== true) return undefined;
  const current = versions.findLast((version) => at(version, "served") && !at(version, "deprecated"));
  const move = current ? `Move to version ${textAt(current, "name")}.` : "See what replaces the kind.";
  return { fate: "the CRD marks as deprecated", advice: textAt(used, "deprecationWarning") || move };
}

export const deprecatedApi: Rule = {
  name: "deprecated-api",
  manual: {
    summary: "The chart uses an API version that the cluster still serves, and has deprecated.",
    explanation:
      "This is a note. For a built-in API it says which Kubernetes version removes it, and what replaces it. It is also given for a version that a CRD marks as deprecated.",
    example: {},
  },
  find({ trace }) {
    if (trace.deployment.operation === "uninstall") return [];
    const { server, spec } = trace.intended;
    const { minor } = parseKubeVersion(spec.kubeVersion);
    const uses = trace.objects.flatMap((subject) => {
      const deprecated = byKubernetes(subject, minor) ?? byCrd(subject, server);
      const { apiVersion, kind } = subject.ref;
      return deprecated && server.resolve(apiVersion, kind) ? [{ subject, ...deprecated }] : [];
    });
    return byCause(uses, ({ subject: { ref } }) => `${ref.apiVersion}/${ref.kind}`).map(
      ({ key, first: { subject, fate, advice }, all }): NewProblem => {
        const subjects = all.map((use) => use.subject);
        const { names, pick } = named(subjects);
        return {
          severity: "note",
          key,
          message: `${names} ${pick("uses", "use")} ${subject.ref.apiVersion}, which ${fate}`,
          why: "The server takes it, with a warning. Once the version is no longer served, the chart fails.",
          advice,
          subjects,
          source: placeOf(subject, ["apiVersion"]),
        };
      },
    );
  },
};
