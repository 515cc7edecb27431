import type { Procedure } from "../fixes/commands/types.ts";
import type { Charts, Scenario } from "../plan/scenario.ts";

export interface AppliedFix {
  findingId: string;
  fixId: string;
  rule: string;
  title: string;
  cost: string;
}

/** The fixes applied so far. Plain data that is never changed, so an undo is the repair before. */
export interface Repair extends Procedure {
  /** What the user gave. It decides what the cluster holds before the first command. */
  original: { charts: Charts; scenario: Scenario };
  applied: AppliedFix[];
}

export function startRepair(charts: Charts, scenario: Scenario): Repair {
  return {
    original: { charts, scenario },
    before: [],
    chart: charts.chart,
    scenario,
    after: [],
    applied: [],
  };
}
