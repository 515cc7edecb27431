// Waiting for pods.
import type { ChartObject } from "../deployment/objects.ts";
import { Run, type NewFailure } from "./run.ts";

/** The workloads that will not become ready, because admission refuses their pods. */
export async function unready({ server }: Run, workloads: readonly ChartObject[]): Promise<NewFailure[]> {
  const failures: NewFailure[] = [];
  for (const subject of workloads) {
    const refusal = await server.refusalOfPods(subject.ref);
    if (!refusal) continue;
    const { kind, namespace, name } = subject.ref;
    const text = `resource ${kind}/${namespace}/${name} not ready. status: InProgress`;
    failures.push({ cause: { kind: "refused", subject, refusal }, text });
  }
  return failures;
}

/** Lets time pass, in which the pods of these objects start. */
export function startPods(run: Run, objects: readonly ChartObject[]): void {
  run.server.settle();
  run.running = [...run.running, ...objects];
}
