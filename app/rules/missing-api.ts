import { isBuiltInGroup, KUBE_VERSIONS } from "../kube/built-in.ts";
import { groupOf } from "../kube/objects.ts";
import { knownProject } from "../cluster/known-projects.ts";
import { apiOf } from "../deployment/objects.ts";
import { byCause, ofKind, subjectsOf } from "./evidence/failures.ts";
import { listed, needing } from "./evidence/phrases.ts";
import { wrongKinds } from "./evidence/wrong-kinds.ts";
import type { NewProblem, Rule } from "./rule.ts";

export const missingApi: Rule = {
  name: "missing-api",
  manual: {
    summary: "Neither the chart nor the cluster supplies this kind.",
    explanation:
      "Helm checks that the cluster serves every kind in the release before it writes anything. The finding names the project that usually supplies the kind. If your cluster has it, say so with --api-versions or --cluster. Stowage knows the kinds of most such projects, so it catches a misspelt kind even when you assume its group, and suggests the right name.",
    example: {
      "templates/monitor.yaml":
        "apiVersion: monitoring.coreos.com/v1\nkind: ServiceMonitor\nmetadata: { name: shop }\n",
    },
  },
  async find({ failures, trace }) {
    const missing = ofKind(failures, "no-such-kind");
    const wrong = await wrongKinds(missing, trace);
    const explained = new Set(wrong.flatMap((problem) => problem.failures));
    const unknown = byCause(
      missing.filter((failure) => !explained.has(failure)),
      ({ cause }) => {
        const group = groupOf(cause.subject.ref.apiVersion);
        return knownProject(group)?.name ?? group;
      },
    );
    const absent = unknown.map(({ key, first, all }): NewProblem => {
      const subjects = subjectsOf(all);
      const group = groupOf(first.cause.subject.ref.apiVersion);
      const apis = [...new Set(subjects.map(({ ref }) => apiOf(ref)))];
      const common = { severity: "error", key, subjects, failures: all } as const;
      if (isBuiltInGroup(group)) {
        return {
          ...common,
          message: `${needing(subjects)} ${listed(apis)}, which Kubernetes up to ${KUBE_VERSIONS[0]} does not serve by default`,
          why: "The group is one of Kubernetes' own, and has no such kind in this version. It is misspelt, behind a feature gate, or newer than Stowage knows.",
          advice:
            "Correct apiVersion and kind, or pass --api-versions if your cluster has the kind switched on.",
        };
      }
      const project = knownProject(group)?.name;
      return {
        ...common,
        message: project
          ? `${needing(subjects)} the CRDs of ${project}`
          : `${needing(subjects)} ${listed(apis)}, which neither the chart nor the cluster supplies`,
        why: `${trace.deployer.name} checks every kind against the cluster before it writes the release, and the chart has no CRD for ${listed(
          subjects.map(({ ref }) => ref.kind),
          4,
        )}.`,
        advice: project
          ? `Install ${project} first, or switch these resources off.`
          : "Install the CRD first, or switch these resources off. If the chart should bring it, check that its build keeps crds/.",
        assumes: `that the cluster does not have ${project ?? "this CRD"} already`,
        prerequisite: { apis, project },
        missing: project ?? `the CRDs of ${key}`,
      };
    });
    return [...wrong, ...absent];
  },
};
