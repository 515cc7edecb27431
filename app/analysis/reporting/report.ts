import type { ChartSource } from "../../archive/types.ts";
import type { ResolvedChart } from "../../helm/chart/types.ts";
import { labelOf } from "../../plan/objects.ts";
import type { Scenario } from "../../plan/scenario.ts";
import type { Trace } from "../../plan/trace.ts";
import { counted } from "../../report/counted.ts";
import type { ChartIdentity, Report, ScenarioSummary } from "../../report/types.ts";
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

function summaryOf({ values, previousValues, cluster, ...plain }: Scenario): ScenarioSummary {
  return { ...plain, valueSources: values.length + previousValues.length, clusterFiles: cluster.length };
}

function assumedValues({ scenario, previous }: Trace): string[] {
  if (!previous || scenario.operation !== "upgrade" || scenario.previousValues.length > 0) return [];
  return [`${previous.scenario.values.length > 0 ? "the same" : "default"} values for the earlier install`];
}

function assumptionsOf(trace: Trace): string[] {
  const { operation, cluster, apiVersions, helm } = trace.scenario;
  const holdings = [
    ...(operation === "install" ? [] : ["the installed release"]),
    ...(cluster.length > 0
      ? [`what ${counted(cluster.length, "file")} ${cluster.length === 1 ? "shows" : "show"}`]
      : []),
    ...(apiVersions.length > 0 ? [counted(apiVersions.length, "assumed API")] : []),
  ];
  return [
    holdings.length > 0 ? `a cluster with only ${listed(holdings, 3)}` : "an empty cluster",
    ...assumedValues(trace),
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
    steps: writeSteps(trace),
    lost: [...new Set(trace.lost.map(({ ref }) => labelOf(ref)))].sort(),
    findings: problems.map((problem) => writeFinding(trace, problem, ids)),
    charts: trace.charts,
    objects: writeObjects(trace, ids),
    needs: writeNeeds(trace, problems, ids),
    ledger: writeLedger(trace, ids),
  };
}
