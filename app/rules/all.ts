import { bySeverity } from "../report/severity.ts";
import type { Trace } from "../trace/trace.ts";
import { breakingCrdChange } from "./breaking-crd-change.ts";
import { cannotApply } from "./cannot-apply.ts";
import { crdDeleted } from "./crd-deleted.ts";
import { crdNotEstablished } from "./crd-not-established.ts";
import { crdTooLate } from "./crd-too-late.ts";
import { dataDeleted } from "./data-deleted.ts";
import { deprecatedApi } from "./deprecated-api.ts";
import { duplicateCrd } from "./duplicate-crd.ts";
import { capabilityGated } from "./helm/capability-gated.ts";
import { chartPacking } from "./helm/chart-packing.ts";
import { crdInstallHook } from "./helm/crd-install-hook.ts";
import { crdNotUpgraded } from "./helm/crd-not-upgraded.ts";
import { crdsDropped } from "./helm/crds-dropped.ts";
import { invalidFlags } from "./helm/invalid-flags.ts";
import { missingDependency } from "./helm/missing-dependency.ts";
import { ownershipConflict } from "./helm/ownership-conflict.ts";
import { releaseState } from "./helm/release-state.ts";
import { releaseTooLarge } from "./helm/release-too-large.ts";
import { renderError } from "./helm/render-error.ts";
import { skipCrdsIgnored } from "./helm/skip-crds-ignored.ts";
import { templatedCrdsDir } from "./helm/templated-crds-dir.ts";
import { unusedValue } from "./helm/unused-value.ts";
import { hookOrder } from "./hook-order.ts";
import { hooksApplied } from "./hooks-applied.ts";
import { immutableField } from "./immutable-field.ts";
import { invalidCr } from "./invalid-cr.ts";
import { invalidCrd } from "./invalid-crd.ts";
import { invalidObject } from "./invalid-object.ts";
import { missingApi } from "./missing-api.ts";
import { missingNamespace } from "./missing-namespace.ts";
import { neverInSync } from "./never-in-sync.ts";
import { neverReady } from "./never-ready.ts";
import { providerDisabled } from "./provider-disabled.ts";
import { removedApi } from "./removed-api.ts";
import type { NewProblem, Problem, Rule } from "./rule.ts";
import { runtimeApi } from "./runtime-api.ts";
import { stuckFinalizer } from "./stuck-finalizer.ts";
import { tooLargeToApply } from "./too-large-to-apply.ts";
import { unknownField } from "./unknown-field.ts";
import { versionNotServed } from "./version-not-served.ts";
import { webhookNotReady } from "./webhook-not-ready.ts";

/**
 * A failure belongs to the first rule that explains it, so deeper causes come before their symptoms.
 * The rules in `helm/` are about Helm's charts, flags and releases. The others hold for any deployer, and take its
 * name from the trace.
 */
export const RULES: readonly Rule[] = [
  chartPacking,
  missingDependency,
  releaseState,
  renderError,
  invalidFlags,
  cannotApply,
  tooLargeToApply,
  templatedCrdsDir,
  removedApi,
  invalidCrd,
  crdNotUpgraded,
  crdInstallHook,
  hookOrder,
  crdTooLate,
  crdNotEstablished,
  versionNotServed,
  providerDisabled,
  crdsDropped,
  runtimeApi,
  missingApi,
  duplicateCrd,
  ownershipConflict,
  breakingCrdChange,
  invalidCr,
  unknownField,
  neverReady,
  webhookNotReady,
  stuckFinalizer,
  missingNamespace,
  releaseTooLarge,
  immutableField,
  invalidObject,
  crdDeleted,
  dataDeleted,
  capabilityGated,
  neverInSync,
  skipCrdsIgnored,
  hooksApplied,
  unusedValue,
  deprecatedApi,
];

export function problemId({ rule, key }: Pick<Problem, "rule" | "key">): string {
  return `${rule}:${key}`;
}

/** A report's ids must be unique, and keys are made from a chart's names. */
function withOwnKeys(problems: NewProblem[]): NewProblem[] {
  const counts = new Map<string, number>();
  return problems.map((problem) => {
    const count = (counts.get(problem.key) ?? 0) + 1;
    counts.set(problem.key, count);
    return count === 1 ? problem : { ...problem, key: `${problem.key} #${count}` };
  });
}

/** What a retry gets past is no error. */
function weighed(problem: NewProblem, { retried, deployer }: Trace): NewProblem {
  if (!problem.failures?.length || !problem.failures.every((failure) => retried.includes(failure)))
    return problem;
  return {
    ...problem,
    severity: "warning",
    why: `${problem.why} The first try fails, and ${deployer.name} gets past it on a retry.`,
  };
}

function inOwnWords({ name }: Rule, problem: NewProblem, { deployer: { explanations } }: Trace): NewProblem {
  const own = explanations?.[`${name}:${problem.key}`] ?? explanations?.[name];
  return { ...problem, ...(typeof own === "function" ? own(problem) : own) };
}

/** Errors first, in the order that the deployer would meet them. */
export async function findProblems(trace: Trace): Promise<Problem[]> {
  const problems: Problem[] = [];
  let failures = [...trace.failures, ...trace.retried];
  for (const rule of RULES) {
    const found = await rule.find({ trace, failures, earlier: problems });
    problems.push(
      ...withOwnKeys(found).map((problem) => ({
        ...weighed(inOwnWords(rule, problem, trace), trace),
        rule: rule.name,
      })),
    );
    const explained = new Set(found.flatMap((problem) => problem.failures ?? []));
    failures = failures.filter((failure) => !explained.has(failure));
  }
  const turns = new Map(trace.failures.map((failure, turn) => [failure, turn]));
  const firstTurn = (problem: Problem): number =>
    (problem.failures ?? []).reduce(
      (least, failure) => Math.min(least, turns.get(failure) ?? least),
      turns.size,
    );
  return problems.sort((a, b) => bySeverity(a, b) || firstTurn(a) - firstTurn(b));
}
