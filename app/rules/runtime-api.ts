import { groupOf } from "../kube/objects.ts";
import { servedApis, apiOf } from "../deployment/objects.ts";
import { aggregates, runtimeProviders } from "../cluster/runtime-apis.ts";
import { byCause, ofKind, refusedFor, subjectsOf } from "./evidence/failures.ts";
import { needing } from "./evidence/phrases.ts";
import { API_SERVICE, lamp } from "./manual-examples.ts";
import type { Evidence, NewProblem, Rule } from "./rule.ts";

function notYetRunning({ trace, failures }: Evidence): NewProblem[] {
  const unknown = [...ofKind(failures, "no-such-kind"), ...refusedFor(failures, "api-unavailable")];
  return byCause(unknown, ({ cause }) => cause.subject.ref.apiVersion).flatMap(
    ({ key, first, all }): NewProblem[] => {
      const { ref } = first.cause.subject;
      const jobs = trace.jobs
        .filter(({ applied }) => applied.some((crd) => servedApis(crd).includes(apiOf(ref))))
        .map((job) => job.subject);
      const providers = jobs.length > 0 ? jobs : runtimeProviders(trace.objects, ref, trace.intended.server);
      const inCluster = trace.before.server
        .list("apiregistration.k8s.io/v1", "APIService")
        .some(({ object }) => aggregates(object, key));
      const [provider] = providers;
      if (!provider && !inCluster) return [];
      const subjects = subjectsOf(all);
      const aggregated = !provider || provider.ref.kind === "APIService";
      const supplier = provider
        ? `${provider.document.chart.split("/").at(-1)} supplies only once its pod runs`
        : "comes from an APIService with nothing behind it";
      return [
        {
          severity: "error",
          key,
          message: `${needing(subjects)} ${key}, which ${supplier}`,
          why: `${aggregated ? "An APIService serves its kinds only while the server behind it is up." : jobs.length > 0 ? `${provider.label} applies its CRD.` : `No CRD for it is in the chart, but ${provider.label} may create CRDs and the chart's RBAC names ${groupOf(key)}: the operator registers them when it starts.`} ${trace.deployer.name} checks every kind before it writes anything or runs any hook, so a pre-install hook does not help.`,
          advice:
            "Install in two phases: first the chart that supplies the API, then, once it is ready, the resources. Or make them post-install hooks and pass --wait.",
          assumes:
            aggregated || jobs.length > 0
              ? undefined
              : "that the operator registers this kind, as its RBAC suggests",
          prerequisite: { apis: [...new Set(subjects.map((subject) => apiOf(subject.ref)))] },
          subjects,
          providers,
          failures: all,
        },
      ];
    },
  );
}

function assumedRunning({ trace }: Evidence): NewProblem[] {
  return byCause(trace.runtimeApis, ({ subject }) => subject.ref.apiVersion).map(({ key, first, all }) => {
    const subjects = all.map(({ subject }) => subject);
    return {
      severity: "note",
      key: `${key} assumed`,
      message: `${needing(subjects)} ${key}, which a running pod is assumed to have registered`,
      why: "No CRD defines this kind. The pod that supplies it has had time to start, but Stowage cannot see what it does.",
      advice: "Make sure that the pod reports ready only once its API is served.",
      assumes: "that the pod registers this kind before it is ready",
      subjects,
      providers: first.providers,
    };
  });
}

export const runtimeApi: Rule = {
  name: "runtime-api",
  manual: {
    summary: "A resource needs a kind that exists only once a pod runs.",
    explanation:
      "An APIService serves its kinds once its server is up, and some operators create their CRDs when they start. Stowage recognises such an operator by RBAC that names the group and allows it to create CRDs. After --wait, or on an upgrade, the pod is assumed to have started, and the finding is a note.",
    example: { "charts/operator/templates/api.yaml": API_SERVICE, "templates/lamp.yaml": lamp() },
  },
  find: (evidence) => [...notYetRunning(evidence), ...assumedRunning(evidence)],
};
