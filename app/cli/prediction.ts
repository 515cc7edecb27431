import type { Diagnosis } from "../analysis/diagnose.ts";
import { bySeverity } from "../report/severity.ts";
import type { SharedReport } from "../report/shared.ts";
import type { Report } from "../report/types.ts";
import type { Arguments } from "./arguments.ts";
import { readScenario } from "./scenario.ts";

export interface Prediction {
  report: Report;
  diagnosis: Diagnosis;
}

export async function predict(args: Arguments): Promise<Prediction> {
  const [scenario, { diagnose }, { completeReport }] = await Promise.all([
    readScenario(args),
    import("../analysis/diagnose.ts"),
    import("../analysis/complete.ts"),
  ]);
  const diagnosis = await diagnose(scenario);
  const report = await completeReport(diagnosis);
  const all = args.isOn("explore-all");
  if (!all && !args.isOn("explore")) return { report, diagnosis };
  const { explore } = await import("../explore/explore.ts");
  const { exploration, findings } = await explore(diagnosis, all ? { most: Infinity } : {});
  const worstFirst = [...report.findings, ...findings].sort(bySeverity);
  return { report: { ...report, exploration, findings: worstFirst }, diagnosis };
}

/** Without the user's values and Secret data, for a form that is made to be posted. */
export async function redacted({ report, diagnosis }: Prediction): Promise<SharedReport> {
  const { redact } = await import("../redact/redact.ts");
  return redact({ report, review: {}, omitted: [] }, diagnosis).shared;
}
