import { byCause, ofKind, refusedFor, subjectsOf } from "./evidence/failures.ts";
import { named } from "./evidence/phrases.ts";
import { placeOf } from "./evidence/places.ts";
import type { Evidence, NewProblem, Rule } from "./rule.ts";

/** The release's own namespace, where nothing but the deployer can bring it in time. */
function ofRelease({ trace, failures }: Evidence): NewProblem[] {
  const { namespace } = trace.deployment;
  const unstored = ofKind(failures, "no-release-namespace");
  const refused = refusedFor(failures, "missing-namespace").filter(
    ({ cause }) => cause.subject.ref.namespace === namespace,
  );
  const isInChart = trace.objects.some(({ label }) => label === `Namespace/${namespace}`);
  if (unstored.length === 0 && (isInChart || refused.length === 0)) return [];
  return [
    {
      severity: "error",
      key: namespace,
      message: `The cluster has no namespace ${namespace} for the release`,
      why: `${trace.deployer.name} needs it before it writes anything there, and does not create it unasked.`,
      advice: `Create the namespace ${namespace} first, or have it created.`,
      missing: `the namespace ${namespace}`,
      subjects: subjectsOf(refused),
      failures: [...unstored, ...refused],
    },
  ];
}

function ofObjects({ trace, failures }: Evidence): NewProblem[] {
  return byCause(refusedFor(failures, "missing-namespace"), ({ cause }) => cause.subject.ref.namespace).map(
    ({ key, first, all }): NewProblem => {
      const subjects = subjectsOf(all);
      const { names, pick } = named(subjects);
      const providers = trace.objects.filter(({ label }) => label === `Namespace/${key}`);
      const late = providers.length > 0;
      return {
        severity: "error",
        key,
        message: `${names} ${pick("goes", "go")} into the namespace ${key}, which ${late ? "the chart creates too late" : "neither the chart nor the cluster has"}`,
        why: late
          ? "Hooks and crds/ are written before the chart's own Namespace."
          : `${trace.deployer.name} can create the release's own namespace if asked to, but no other.`,
        advice: `Create the namespace ${key} first.`,
        assumes: late ? undefined : `that the cluster has no namespace ${key}`,
        missing: late ? undefined : `the namespace ${key}`,
        subjects,
        providers,
        source: placeOf(first.cause.subject, ["metadata", "namespace"]),
        failures: all,
      };
    },
  );
}

export const missingNamespace: Rule = {
  name: "missing-namespace",
  manual: {
    summary: "An object goes into a namespace that does not exist.",
    explanation:
      "The release's own namespace is assumed to exist, unless the --cluster files list all namespaces, as a snapshot does. Any other must be in the chart or in the --cluster files.",
    example: {
      "templates/account.yaml":
        "apiVersion: v1\nkind: ServiceAccount\nmetadata: { name: jobs, namespace: batch }\n",
    },
  },
  find(evidence) {
    const own = ofRelease(evidence);
    const failures = evidence.failures.filter((failure) => !own[0]?.failures?.includes(failure));
    return [...own, ...ofObjects({ ...evidence, failures })];
  },
};
