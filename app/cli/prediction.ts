import type { Diagnosis } from "../analysis/diagnose.ts";
import type { StackDiagnosis } from "../analysis/stack.ts";
import { bySeverity } from "../report/severity.ts";
import type { SharedReport } from "../report/shared.ts";
import type { Report, Review } from "../report/types.ts";
import type { Arguments } from "./arguments.ts";
import { readScenario } from "./scenario.ts";

export interface Prediction {
  report: Report;
  diagnosis: Diagnosis | StackDiagnosis;
  /** For a stack: its repository's root, from which the report's paths start. */
  root?: string;
}

async function predictStack(location: string, args: Arguments): Promise<Prediction> {
  const [{ readStackScenario }, { diagnoseStack }] = await Promise.all([
    import("./stack.ts"),
    import("../analysis/stack.ts"),
  ]);
  const scenario = await readStackScenario(location, args);
  const diagnosis = await diagnoseStack(scenario);
  const isClean = diagnosis.report.findings.every(({ severity }) => severity === "note");
  const report = isClean
    ? diagnosis.report
    : await (await import("../repair/stack.ts")).withStackFixes(diagnosis);
  return { report, diagnosis, root: scenario.checkout.root };
}

export async function predict(args: Arguments, allDeployers = true): Promise<Prediction> {
  const stack = args.last("stack");
  if (stack !== undefined) return predictStack(stack, args);
  const [scenario, { diagnose }, { completeReport, ownReport }] = await Promise.all([
    readScenario(args),
    import("../analysis/diagnose.ts"),
    import("../analysis/complete.ts"),
  ]);
  const diagnosis = await diagnose(scenario);
  const report = await (allDeployers ? completeReport : ownReport)(diagnosis);
  const all = args.isOn("explore-all");
  if (!all && !args.isOn("explore")) return { report, diagnosis };
  const { explore } = await import("../explore/explore.ts");
  const { exploration, findings } = await explore(diagnosis, all ? { most: Infinity } : {});
  const worstFirst = [...report.findings, ...findings].sort(bySeverity);
  return { report: { ...report, exploration, findings: worstFirst }, diagnosis };
}

/** Without the user's values and Secret data, for a form that is made to be posted. */
export async function redacted({ report, diagnosis }: Prediction, review: Review): Promise<SharedReport> {
  if ("rollout" in diagnosis) {
    const { redactStack } = await import("../redact/stack.ts");
    return redactStack({ report, review, omitted: [] }, diagnosis.rollout);
  }
  const { redact } = await import("../redact/redact.ts");
  return redact({ report, review, omitted: [] }, diagnosis).shared;
}
