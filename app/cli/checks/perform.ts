// One check, from its flags to all that the output needs of it. The prediction itself is large, and is let go.
import { accept, type Accepting } from "../../config/accepted.ts";
import { InputError } from "../../errors/input.ts";
import type { SarifPlace } from "../../exports/sarif-place.ts";
import { type CheckResult, openFindings } from "../../report/checks.ts";
import type { Report, Review } from "../../report/types.ts";
import { predict, type Prediction, redacted } from "../prediction.ts";
import { explain } from "../terminal.ts";
import type { Check } from "./check.ts";
import type { Options } from "./options.ts";

export interface Performed {
  result: CheckResult;
  /** Without the user's values and Secret data, where a format is made to be posted. */
  posted?: CheckResult;
  /** For SARIF: the place of each of the report's findings. */
  places?: SarifPlace[];
  /** The way to the folder that the report's paths start at, if it is on disk and is not this one. */
  folder?: string;
  accepting?: Accepting;
}

export async function perform(
  check: Check,
  options: Options,
  onPredicted?: (prediction: Prediction) => void,
): Promise<Performed> {
  const prediction = await predict(check.args, options.allDeployers);
  onPredicted?.(prediction);
  const whole = prediction.report;
  const report = { ...whole, findings: whole.findings.filter(({ rule }) => !options.ignored.includes(rule)) };
  const accepting = accept(whole, check.config?.accepted ?? []);
  const { review } = accepting;
  const status = fails(report, review, options) || failsUnexplained(whole) ? "failed" : "passed";
  const result: CheckResult = { check: check.name, status, report, review };
  const performed: Performed = { result, accepting };
  if (options.isPosted) {
    const shared = await redacted({ ...prediction, report }, review);
    performed.posted = { ...result, report: shared.report, review: shared.review };
  }
  if (report.findings.length === 0 || !options.needsPlaces) return performed;
  return { ...performed, ...(await import("./places.ts")).locate(report, prediction, check) };
}

function fails(report: Report, review: Review, { failOn }: Options): boolean {
  if (failOn === "warning" && report.outcome.partial) return true;
  return openFindings(report, review).some(({ severity }) => severity === "error" || severity === failOn);
}

function failsUnexplained({ outcome, findings }: Report): boolean {
  return !outcome.succeeds && !findings.some(({ severity }) => severity === "error");
}

/** A check that cannot be made is a result too, so that the others go on. */
export async function performOrReport(check: Check, options: Options): Promise<Performed> {
  try {
    return await perform(check, options);
  } catch (error) {
    // The same chart is checked as an install too, which tells if the fault is in today's files.
    const status = check.name.since && error instanceof InputError ? "skipped" : "unreadable";
    const result = { check: check.name, status, error: explain(error).slice(0, 600) } as const;
    // With no report to redact it by, a message that may quote the user's own input is not posted.
    return { result, posted: hasOwnInput(check) ? { ...result, error: "see the log" } : result };
  }
}

/** Values or cluster files, other than the chart's own ci/ file. */
function hasOwnInput({ name, args: { flags } }: Check): boolean {
  return (
    flags.filter((flag) => /values$|^(?:upgrade-from-)?set|^cluster$/.test(flag.name)).length >
    (name.values ? 1 : 0)
  );
}
