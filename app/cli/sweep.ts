import { setFlagsFromString } from "node:v8";
import type { Diagnosis } from "../analysis/diagnose.ts";
import { InputError } from "../errors/input.ts";
import { explore, type SweepOptions } from "../explore/explore.ts";
import { counted } from "../report/counted.ts";
import { bySeverity } from "../report/severity.ts";
import type { Report } from "../report/types.ts";
import type { Arguments } from "./arguments.ts";
import { showProgress } from "./checks/progress.ts";

function readLimits(args: Arguments): SweepOptions {
  const seconds = args.last("explore-seconds");
  if (seconds !== undefined && !/^[1-9]\d{0,8}$/.test(seconds))
    throw new InputError(`--explore-seconds is a whole number above 0, such as 300, not "${seconds}"`);
  return {
    ...(args.isOn("explore-all") && { most: Infinity }),
    ...(seconds && { seconds: Number(seconds) }),
  };
}

/** The report with what `--explore` finds. How far a sweep gets in its time depends on the machine, so running out is no plain pass. */
export async function withSweep(report: Report, diagnosis: Diagnosis, args: Arguments): Promise<Report> {
  // Each plan is garbage at once, and V8 would let that grow to three times what is in use.
  setFlagsFromString("--heap-growing-percent=70");
  const { exploration, findings } = await explore(diagnosis, {
    ...readLimits(args),
    onProgress: (done, total, soFar) =>
      showProgress(
        `Flipping the switches of ${report.chart.name}: ${done} of ${total}, ${counted(soFar.findings.length, "finding")}`,
      ),
  }).finally(() => showProgress(""));
  const swept = { ...report, exploration, findings: [...report.findings, ...findings].sort(bySeverity) };
  const { outOfTime, untried } = exploration;
  if (outOfTime === undefined) return swept;
  const left = {
    what: untried.length === 1 ? "1 switch" : `${untried.length} switches`,
    why: `The sweep ended after ${counted(outOfTime, "second")}. Give it longer with --explore-seconds.`,
  };
  return {
    ...swept,
    outcome: { ...report.outcome, partial: true },
    unchecked: [...(report.unchecked ?? []), left],
  };
}
