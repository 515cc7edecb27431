import type { ChartSource } from "../archive/types.ts";
import { labelOf } from "../deployment/objects.ts";
import type { Metadata } from "../helm/chart/types.ts";
import { at } from "../json/value.ts";
import { namespaceRef } from "../kube/admission/request.ts";
import { parseKubeVersion } from "../kube/built-in.ts";
import { counted } from "../report/counted.ts";
import type { ChartIdentity, Report, ScenarioSummary } from "../report/types.ts";
import { listed } from "../rules/evidence/phrases.ts";
import type { Problem } from "../rules/rule.ts";
import type { Trace } from "../trace/trace.ts";
import { writeFinding } from "./findings.ts";
import { writeLedger } from "./ledger.ts";
import { writeNeeds } from "./needs.ts";
import { objectIds } from "./object-ids.ts";
import { writeObjects, writeSteps } from "./objects.ts";
import { outcomeOf } from "./outcome.ts";

function identityOf({ name, version, appVersion }: Metadata, source: ChartSource | undefined): ChartIdentity {
  return { name, version, ...(appVersion && { appVersion }), sha256: source?.sha256 ?? "" };
}

function summaryOf({ deployment, before, previous, target }: Trace): ScenarioSummary {
  const { helm, operation, release, namespace, flags, values, earlier } = deployment;
  const { kubeVersion, apiVersions, files } = before.spec;
  return {
    ...(deployment.deployer !== "helm" && { deployer: deployment.deployer }),
    helm,
    kubeVersion,
    operation,
    release,
    namespace,
    ...(previous?.record && { fromRevision: previous.revision }),
    ...(target && { toRevision: target.revision }),
    flags,
    apiVersions,
    valueSources: values.length + earlier.values.length,
    clusterFiles: files.length,
  };
}

function assumedValues({ deployment, previous }: Trace): string[] {
  if (!previous?.origin || deployment.operation !== "upgrade" || deployment.earlier.values.length > 0)
    return [];
  return [`${previous.values.length > 0 ? "the same" : "default"} values for the earlier install`];
}

function assumptionsOf(trace: Trace, problems: Problem[]): string[] {
  const { operation, namespace } = trace.deployment;
  const { files, apiVersions, kubeVersion } = trace.before.spec;
  const { minor, isNewer } = parseKubeVersion(kubeVersion);
  const vouchedFor = trace.jobs.filter(({ assumed }) => assumed).map(({ subject }) => subject.label);
  const expired = (trace.previous?.manifest ?? [])
    .filter(
      ({ ref, object }) =>
        at(object, "spec", "ttlSecondsAfterFinished") !== undefined && !trace.before.server.get(ref),
    )
    .map(({ label }) => label);
  const holdings = [
    ...(trace.previous?.origin ? ["the installed release"] : []),
    ...(files.length > 0
      ? [`what ${counted(files.length, "file")} ${files.length === 1 ? "shows" : "show"}`]
      : []),
    ...(apiVersions.length > 0 ? [counted(apiVersions.length, "assumed API")] : []),
  ];
  return [
    holdings.length > 0 ? `a cluster with only ${listed(holdings, 3)}` : "an empty cluster",
    ...(operation === "install" && !trace.before.server.get(namespaceRef(namespace))
      ? [`no namespace ${namespace} yet`]
      : []),
    ...(isNewer ? [`that this Kubernetes behaves as 1.${minor}, the newest that is modelled`] : []),
    ...assumedValues(trace),
    ...(trace.previous?.record
      ? ["that the release's other objects are as its stored manifest has them"]
      : []),
    ...(expired.length > 0
      ? [
          `that ${listed(expired)} ${expired.length === 1 ? "has" : "have"} been removed, by ttlSecondsAfterFinished`,
        ]
      : []),
    ...trace.assumptions,
    ...problems.flatMap(({ podsNeed }) => (podsNeed ? `that pods find ${podsNeed}` : [])),
    ...(vouchedFor.length > 0
      ? [`that ${listed(vouchedFor)} ${vouchedFor.length === 1 ? "does" : "do"} what is needed`]
      : []),
  ];
}

export function writeReport(trace: Trace, problems: Problem[]): Report {
  const { deployment, previous } = trace;
  const ids = objectIds(trace);
  const outcome = outcomeOf(trace, problems);
  return {
    formatVersion: 1,
    chart: identityOf(trace.chart, trace.source),
    ...(previous &&
      deployment.operation !== "uninstall" && {
        previousChart: identityOf(previous.chart, previous.origin?.source),
      }),
    scenario: summaryOf(trace),
    deployerName: trace.deployer.name,
    outcome,
    ...(deployment.deployer === "helm"
      ? { helms: [{ helm: deployment.helm, ...outcome }] }
      : { helms: [], deployers: [{ deployer: deployment.deployer, helm: deployment.helm, ...outcome }] }),
    assumptions: assumptionsOf(trace, problems),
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
