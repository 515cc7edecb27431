import { byCause, refusedFor, subjectsOf } from "./evidence/failures.ts";
import { named } from "./evidence/phrases.ts";
import { placeOf } from "./evidence/places.ts";
import type { Rule } from "./rule.ts";

export const missingNamespace: Rule = {
  name: "missing-namespace",
  manual: {
    summary: "An object goes into a namespace that does not exist.",
    explanation:
      "The release's own namespace is assumed to exist. Any other must be in the chart or in the --cluster files.",
    example: {
      "templates/account.yaml":
        "apiVersion: v1\nkind: ServiceAccount\nmetadata: { name: jobs, namespace: batch }\n",
    },
  },
  find: ({ trace, failures }) =>
    byCause(refusedFor(failures, "missing-namespace"), ({ cause }) => cause.subject.ref.namespace).map(
      ({ key, first, all }) => {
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
    ),
};
