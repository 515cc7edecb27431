// Waiting for a wave to be healthy.
import type { ChartObject } from "../../deployment/objects.ts";
import { at } from "../../json/value.ts";
import { groupOf, isCrd } from "../../kube/objects.ts";
import type { Stall } from "../../kube/pods/time.ts";
import { subjectOf } from "../../trace/trace.ts";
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
    const id = `${groupOf(ref.apiVersion)}/${ref.kind}/${ref.name}`;
    if (failure.cause.kind === "stalled" && failure.cause.stall.reason === "vanishes")
      return { ...failure, text: unsuccessful([`Resource ${id} is missing, it might have been deleted`]) };
    return { ...failure, text: `waiting for ${hook ? "completion of hook" : "healthy state of"} ${id}` };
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

/** What keeps a wave from ever being healthy, though its pods could start. */
function neverHealthy({ object, ref, hook }: ChartObject): Stall | undefined {
  if (ref.kind === "Deployment" && at(object, "spec", "paused") === true) return { reason: "paused" };
  // A hook has a finalizer, which keeps it until Argo CD has seen its result.
  const vanishes = ref.kind === "Job" && !hook && at(object, "spec", "ttlSecondsAfterFinished") === 0;
  return vanishes ? { reason: "vanishes" } : undefined;
}

export async function awaitHealth(run: Run, awaited: ChartObject[]): Promise<void> {
  run.checkpoint(
    withNamesTaken(run, awaited, (_, conflict) => `CRD names have not been accepted: ${conflict}`),
    unsuccessful,
  );
  const stalled = await unready(run, awaited);
  const others = awaited.flatMap((subject): NewFailure[] => {
    const stall = neverHealthy(subject);
    const isKnown = stalled.some((failure) => subjectOf(failure) === subject);
    return stall && !isKnown ? [{ cause: { kind: "stalled", subject, stall }, text: "" }] : [];
  });
  run.checkpoint(waitingFor([...stalled, ...others]), firstOnly);
  if (!run.stopped) run.passedOnRetry(seenTooEarly(run, awaited), unsuccessful);
}
