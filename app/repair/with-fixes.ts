import { getOrInsert } from "../collections/get-or-insert.ts";
import { spellOut } from "../fixes/describe.ts";
import type { Report } from "../report/types.ts";
import { completeReport } from "../analysis/complete.ts";
import type { Diagnosis } from "../analysis/diagnose.ts";
import type { Repair } from "./repair.ts";

/** Each choice in the Share dialog asks again. */
const completed = new WeakMap<Diagnosis, Promise<Report>>();

/** The report on the chart as it stands, with a repair and what `fixed` says of it in `withFixes`. */
export async function reportWithFixes(standing: Diagnosis, repair: Repair, fixed: Report): Promise<Report> {
  const whole = getOrInsert(completed, standing, () => completeReport(standing));
  return {
    ...(await whole),
    withFixes: {
      fixes: repair.applied.map(({ rule, title, cost }) => ({ rule, title, cost })),
      ...spellOut(repair, standing),
      outcome: fixed.outcome,
      findings: fixed.findings.map(({ id, rule, severity, message, when }) => ({
        id,
        rule,
        severity,
        message,
        ...(when && { when }),
      })),
    },
  };
}
