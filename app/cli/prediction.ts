import { setImmediate } from "node:timers/promises";
import type { Diagnosis } from "../analysis/diagnose.ts";
import type { StackDiagnosis } from "../analysis/stack.ts";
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
    // These load while another thread unpacks the chart, so that must start first.
    setImmediate().then(() => import("../analysis/diagnose.ts")),
    setImmediate().then(() => import("../analysis/complete.ts")),
  ]);
  const diagnosis = await diagnose(scenario);
  const report = await (allDeployers ? completeReport : ownReport)(diagnosis);
  const sweeps =
    args.isOn("explore") || args.isOn("explore-all") || args.last("explore-seconds") !== undefined;
  if (!sweeps) return { report, diagnosis };
  const { withSweep } = await import("./sweep.ts");
  return { report: await withSweep(report, diagnosis, args), diagnosis };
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
