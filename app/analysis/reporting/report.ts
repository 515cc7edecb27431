import type { ChartSource } from "../../archive/types.ts";
import type { ResolvedChart } from "../../helm/chart/types.ts";
import { HELM_TRAITS } from "../../helm/versions.ts";
import { namespaceRef } from "../../kube/admission/request.ts";
import { crdsAmong, definedKind, kindKey, labelOf } from "../../plan/objects.ts";
import type { Scenario } from "../../plan/scenario.ts";
import type { Trace } from "../../plan/trace.ts";
import { counted } from "../../report/counted.ts";
import type { ChartIdentity, Report, ScenarioSummary } from "../../report/types.ts";
import { touchesOf } from "../../rules/evidence/failures.ts";
import { listed } from "../../rules/evidence/phrases.ts";
import type { Problem } from "../../rules/rule.ts";
import { writeFinding } from "./findings.ts";
import { writeLedger } from "./ledger.ts";
import { writeNeeds } from "./needs.ts";
import { objectIds, writeObjects, writeSteps } from "./objects.ts";
import { outcomeOf } from "./outcome.ts";

function identityOf({ source, resolved }: { source: ChartSource; resolved: ResolvedChart }): ChartIdentity {
  const { name, version, appVersion } = resolved.chart.metadata;
  return { name, version, ...(appVersion && { appVersion }), sha256: source.sha256 };
}

function summaryOf(scenario: Scenario): ScenarioSummary {
  const { helm, kubeVersion, operation, release, namespace, flags, apiVersions } = scenario;
  const { values, previousValues, cluster } = scenario;
  return {
    helm,
    kubeVersion,
    operation,
    release,
    namespace,
    flags,
    apiVersions,
    valueSources: values.length + previousValues.length,
    clusterFiles: cluster.length,
  };
}

function assumedValues({ scenario, previous }: Trace): string[] {
  if (!previous || scenario.operation !== "upgrade" || scenario.previousValues.length > 0) return [];
  return [`${previous.scenario.values.length > 0 ? "the same" : "default"} values for the earlier install`];
}

function assumedMethod({ scenario: { helm, operation }, previous }: Trace): string[] {
  const staysBehind = operation === "upgrade" && HELM_TRAITS[helm].serverSideApply && !previous?.serverSide;
  return staysBehind ? ["a release written client-side, as by Helm 3"] : [];
}

/** A Helm that does not wait for crds/ can reach a resource before its kind is served. */
function assumedPromptness(trace: Trace): string[] {
  const { helm, flags } = trace.scenario;
  if (HELM_TRAITS[helm].alwaysWaitsForCrds || flags.wait) return [];
  const created = touchesOf(trace).filter(
    ({ subject, effect }) => subject.delivery === "crds" && effect === "create",
  );
  const kinds = new Set(
    crdsAmong(created.map(({ subject }) => subject)).map(({ object }) => definedKind(object)),
  );
  return trace.objects.some(({ ref }) => kinds.has(kindKey(ref)))
    ? ["that crds/ is served at once (only --wait waits for it)"]
    : [];
}

function assumptionsOf(trace: Trace): string[] {
  const { operation, cluster, apiVersions, helm, namespace } = trace.scenario;
  const holdings = [
    ...(operation === "install" ? [] : ["the installed release"]),
    ...(cluster.length > 0
      ? [`what ${counted(cluster.length, "file")} ${cluster.length === 1 ? "shows" : "show"}`]
      : []),
    ...(apiVersions.length > 0 ? [counted(apiVersions.length, "assumed API")] : []),
  ];
  return [
    holdings.length > 0 ? `a cluster with only ${listed(holdings, 3)}` : "an empty cluster",
    ...(operation === "install" && !trace.before.server.get(namespaceRef(namespace))
      ? [`no namespace ${namespace} yet`]
      : []),
    ...assumedValues(trace),
    ...assumedMethod(trace),
    ...assumedPromptness(trace),
    ...(helm === 2 ? ["Helm 2 as its source reads; it is modelled, not recorded"] : []),
  ];
}

export function writeReport(trace: Trace, problems: Problem[]): Report {
  const { scenario, previous } = trace;
  const ids = objectIds(trace);
  const outcome = outcomeOf(trace, problems);
  return {
    formatVersion: 1,
    chart: identityOf(trace),
    ...(previous && scenario.operation === "upgrade" && { previousChart: identityOf(previous) }),
    scenario: summaryOf(scenario),
    outcome,
    helms: [{ helm: scenario.helm, ...outcome }],
    assumptions: assumptionsOf(trace),
    ...(trace.unchecked.length > 0 && { unchecked: trace.unchecked }),
    steps: writeSteps(trace),
    lost: [...new Set(trace.lost.map(({ ref }) => labelOf(ref)))].sort(),
    findings: problems.map((problem) => writeFinding(trace, problem, ids)),
    charts: trace.charts,
    objects: writeObjects(trace, ids),
    needs: writeNeeds(trace, problems, ids),
    ledger: writeLedger(trace, ids),
  };
}
