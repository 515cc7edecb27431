import { isCrd } from "../kube/objects.ts";
import { capitalised } from "../text/phrases.ts";
import type { Trace } from "../trace/trace.ts";
import { counted } from "../report/counted.ts";
import type { Outcome, Verdict } from "../report/types.ts";
import { touchesOf } from "../rules/evidence/failures.ts";
import { listed } from "../rules/evidence/phrases.ts";
import type { Problem } from "../rules/rule.ts";

/** A message as the second half of a sentence. */
export function clause({ message }: { message: string }): string {
  return message.replace(/^(The|An?|Hooks?|Undoing) /, (word) => word.toLowerCase());
}

function howFar(trace: Trace): string {
  const written = touchesOf(trace).filter(
    ({ reached, result, removed }) => reached && (removed?.length || (result && !result.refusal)),
  );
  if (written.length === 0)
    return `before anything ${trace.deployment.operation === "install" ? "is installed" : "changes"}`;
  return written.every(({ subject }) => subject.delivery === "crds")
    ? "with only crds/ installed"
    : "part-way";
}

function failingHeadline(trace: Trace, first: Problem | undefined): string {
  return `Fails ${howFar(trace)}${trace.undoFailure ? `, and so does the ${trace.deployer.undoing}` : ""}: ${first ? clause(first) : trace.message}`;
}

function passingHeadline(trace: Trace, problems: Problem[]): string {
  const { operation, flags } = trace.deployment;
  const verb = capitalised(trace.deployer.verdict).replace("-", " ");
  const warning = problems.find(({ severity }) => severity === "warning");
  if (trace.retried.length > 0) return `${verb} only on a retry${warning ? `: ${clause(warning)}` : ""}`;
  if (warning) return `${verb}, but ${clause(warning)}`;
  if (trace.unchecked.length > 0) return `${verb} as far as checked`;
  if (flags.dryRun) return `${verb} as a dry run, which writes nothing`;
  // A hook of two events is still one object.
  const written = new Set(
    touchesOf(trace)
      .filter(({ effect }) => effect === "create" || effect === "change" || effect === "delete")
      .map(({ subject }) => subject),
  );
  if (operation === "uninstall") return `${verb} cleanly, and deletes no CRD or claim`;
  if (operation === "upgrade" || operation === "rollback")
    return `${verb} cleanly, and ${written.size > 0 ? `changes ${counted(written.size, "object")}` : "changes nothing"}`;
  const crds = [...written].filter(({ object }) => isCrd(object)).length;
  return `${verb} cleanly: ${counted(written.size, "object")}${crds > 0 ? `, ${crds} of them ${crds === 1 ? "a CRD" : "CRDs"}` : ""}`;
}

/** What is missing, where nothing else is wrong and it all comes from outside the chart. */
function prerequisites(errors: Problem[]): string[] | undefined {
  const names = errors.map(({ missing }) => missing);
  return names.length > 0 && names.every((name) => name !== undefined) ? names : undefined;
}

/** Whether it succeeds is the trace's alone; the problems only choose the words. */
export function outcomeOf(trace: Trace, problems: Problem[]): Outcome {
  const succeeds = trace.failures.length === 0;
  const errors = problems.filter(({ severity }) => severity === "error");
  const unchecked = trace.unchecked.map(({ what }) => what);
  const outcome = (verdict: Verdict, headline: string): Outcome => ({
    succeeds,
    ...(succeeds && trace.retried.length > 0 && { retries: true }),
    message: trace.message,
    verdict,
    headline: unchecked.length > 0 ? `${headline}. Not checked: ${listed(unchecked, 2)}` : headline,
    ...(unchecked.length > 0 && { partial: true }),
  });
  if (succeeds) {
    return errors[0]
      ? outcome("loses-data", `Loses data: ${clause(errors[0])}`)
      : outcome(trace.deployer.verdict, passingHeadline(trace, problems));
  }
  const needed = prerequisites(errors);
  return needed
    ? outcome("needs", `Needs ${listed(needed, 3)} in the cluster first`)
    : outcome("fails", failingHeadline(trace, errors[0]));
}
