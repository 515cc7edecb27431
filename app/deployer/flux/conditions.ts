// The messages of a HelmRelease's conditions.
import type { Failure, Trace } from "../../trace/trace.ts";
import { OPERATION_TRAITS } from "../helm/versions.ts";

/** Flux waits for a release's objects itself, and has words of its own for those that are not ready. */
function waitError(failures: Failure[]): string | undefined {
  const statuses = failures.flatMap(({ cause, step }) => {
    if (cause.kind !== "stalled" || cause.subject.hook || step !== failures[0]?.step) return [];
    const { kind, namespace, name } = cause.subject.ref;
    return { id: `${kind}/${namespace}/${name}`, failed: cause.stall.reason === "job-failed" };
  });
  if (statuses.length === 0 || failures[0]?.cause.kind !== "stalled") return undefined;
  const failed = statuses.filter((status) => status.failed);
  return failed.length > 0
    ? `failed early due to stalled resources: [${failed.map(({ id }) => `${id} status: 'Failed'`).join(", ")}]`
    : `timeout waiting for: [${statuses.map(({ id }) => `${id} status: 'InProgress'`).join(", ")}]`;
}

export function withConditions(trace: Trace): Trace {
  const { deployment, chart, previous, failures } = trace;
  const { operation, namespace, release, flags } = deployment;
  const revision = (previous?.revision ?? 0) + Number(operation !== "uninstall");
  const subject = (version: string): string =>
    `for release ${namespace}/${release}${version} with chart ${chart.name}@${chart.version}`;
  const failure = (among: Failure[]): string => {
    const error =
      (flags.legacyWait || !OPERATION_TRAITS[deployment.helm].watchesStatus ? undefined : waitError(among)) ??
      among[0]?.message;
    return `Helm ${operation} failed ${subject(operation === "uninstall" ? `.v${revision}` : "")}: ${error}`;
  };
  return {
    ...trace,
    failures: failures.map((each) => ({ ...each, message: failure([each]) })),
    message:
      failures.length > 0 ? failure(failures) : `Helm ${operation} succeeded ${subject(`.v${revision}`)}`,
  };
}
