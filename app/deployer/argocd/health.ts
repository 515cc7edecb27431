// Waiting for a wave to be healthy.
import type { ChartObject } from "../../deployment/objects.ts";
import { groupOf, isCrd } from "../../kube/objects.ts";
import { firstOnly } from "../client-errors.ts";
import type { NewFailure, Run } from "../run.ts";
import { unready, withNamesTaken } from "../waits.ts";
import { unsuccessful } from "./wording.ts";

/** From this many new CRDs in a wave, Argo CD sees one before it is established. Measured: see docs/argocd.md. */
const CRDS_THAT_LOSE_THE_RACE = 8;

function waitingFor(stalled: NewFailure[]): NewFailure[] {
  return stalled.map((failure) => {
    if (!("subject" in failure.cause)) return failure;
    const { ref, hook } = failure.cause.subject;
    const text = `waiting for ${hook ? "completion of hook" : "healthy state of"} ${groupOf(ref.apiVersion)}/${ref.kind}/${ref.name}`;
    return { ...failure, text };
  });
}

function seenTooEarly({ steps }: Run, awaited: ChartObject[]): NewFailure[] {
  const created = (steps.at(-1)?.touches ?? []).filter(
    ({ subject, effect }) => effect === "create" && isCrd(subject.object) && awaited.includes(subject),
  );
  if (created.length < CRDS_THAT_LOSE_THE_RACE) return [];
  return created.map(({ subject }) => ({
    cause: { kind: "not-established", subject },
    text: "CRD is not established",
  }));
}

export async function awaitHealth(run: Run, awaited: ChartObject[]): Promise<void> {
  const degraded = withNamesTaken(run, (_, conflict) => `CRD names have not been accepted: ${conflict}`);
  run.checkpoint(
    degraded.filter(({ cause }) => "subject" in cause && awaited.includes(cause.subject)),
    unsuccessful,
  );
  run.checkpoint(waitingFor(await unready(run, awaited)), firstOnly);
  if (!run.stopped) run.passedOnRetry(seenTooEarly(run, awaited), unsuccessful);
}
