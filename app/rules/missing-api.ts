import { isBuiltInGroup, KUBE_VERSIONS } from "../kube/built-in.ts";
import { groupOf } from "../kube/objects.ts";
import { knownProject } from "../plan/known-projects.ts";
import { apiOf } from "../plan/objects.ts";
import { byCause, ofKind, subjectsOf } from "./evidence/failures.ts";
import { listed, needing } from "./evidence/phrases.ts";
import { wrongKinds } from "./evidence/wrong-kinds.ts";
import type { Observation, Rule } from "./rule.ts";

/** Neither the chart nor the cluster supplies this kind. */
export const missingApi: Rule = {
  name: "missing-api",
  async find({ failures, trace }) {
    const missing = ofKind(failures, "no-such-kind");
    const wrong = await wrongKinds(missing, trace);
    const explained = new Set(wrong.flatMap((observation) => observation.failures));
    const unknown = byCause(
      missing.filter((failure) => !explained.has(failure)),
      ({ obstacle }) => {
        const group = groupOf(obstacle.subject.ref.apiVersion);
        return knownProject(group)?.name ?? group;
      },
    );
    const absent = unknown.map(({ key, first, all }): Observation => {
      const subjects = subjectsOf(all);
      const group = groupOf(first.obstacle.subject.ref.apiVersion);
      const apis = [...new Set(subjects.map(({ ref }) => apiOf(ref)))];
      const common = { severity: "error", key, subjects, failures: all } as const;
      if (isBuiltInGroup(group)) {
        return {
          ...common,
          message: `${needing(subjects)} ${listed(apis)}, which Kubernetes up to ${KUBE_VERSIONS[0]} does not serve by default`,
          why: "The group is one of Kubernetes' own, and has no such kind in this version. It is misspelt, behind a feature gate, or newer than Stowage knows.",
          advice: "Correct apiVersion and kind, or assume the kind if your cluster has it switched on.",
        };
      }
      const project = knownProject(group)?.name;
      return {
        ...common,
        message: project
          ? `${needing(subjects)} the CRDs of ${project}`
          : `${needing(subjects)} ${listed(apis)}, which neither chart nor cluster supplies`,
        why: `Helm checks every kind against the cluster before it writes the release, and the chart has no CRD for ${listed(
          subjects.map(({ ref }) => ref.kind),
          4,
        )}.`,
        advice: project
          ? `Install ${project} first, or switch these resources off.`
          : "Install the CRD first, or switch these resources off. If the chart should bring it, check that its build keeps crds/.",
        assumes: `that the cluster does not have ${project ?? "this CRD"} already`,
        prerequisite: { apis, project },
      };
    });
    return [...wrong, ...absent];
  },
};
