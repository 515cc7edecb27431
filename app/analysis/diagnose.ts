import { runHelm } from "../plan/operation.ts";
import { checkNamespace, checkReleaseName } from "../plan/release-name.ts";
import type { Charts, Scenario } from "../plan/scenario.ts";
import type { Trace, World } from "../plan/trace.ts";
import { prepareWorld } from "../plan/world.ts";
import type { Report } from "../report/types.ts";
import { findProblems } from "../rules/all.ts";
import type { Problem } from "../rules/rule.ts";
import { refuseManifestsAsValues } from "./manifest-as-values.ts";
import { writeReport } from "./reporting/report.ts";

/** Gives the cluster as it is just before the scenario's command. */
type Prepare = (charts: Charts, scenario: Scenario) => Promise<World>;

/** A plan and its explanation. */
export interface Examination {
  charts: Charts;
  scenario: Scenario;
  prepare: Prepare;
  trace: Trace;
  problems: Problem[];
}

export interface Diagnosis extends Examination {
  /** For the scenario's own Helm, and without fixes. */
  report: Report;
}

export async function examine(
  charts: Charts,
  scenario: Scenario,
  prepare: Prepare = prepareWorld,
): Promise<Examination> {
  checkReleaseName(scenario);
  checkNamespace(scenario);
  const trace = await runHelm(await prepare(charts, scenario), charts.chart, scenario);
  await refuseManifestsAsValues(scenario.values, trace.resolved);
  if (trace.previous) await refuseManifestsAsValues(scenario.previousValues, trace.previous.resolved);
  return { charts, scenario, prepare, trace, problems: await findProblems(trace, charts) };
}

/** The quick first answer: verdict, findings and graph. `completeReport` adds the rest. */
export async function diagnose(charts: Charts, scenario: Scenario, prepare?: Prepare): Promise<Diagnosis> {
  const examination = await examine(charts, scenario, prepare);
  return { ...examination, report: writeReport(examination.trace, examination.problems) };
}
