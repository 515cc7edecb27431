// kubectl looks every kind up before it sends the first object, and then goes on past any error.
import { type ChartObject, namespaceOn } from "../../deployment/objects.ts";
import type { Unappliable } from "../../trace/trace.ts";
import { apply, unnamed } from "../apply.ts";
import { build } from "../check.ts";
import { deleteAll, inBatches } from "../requests.ts";
import type { NewFailure, Run } from "../run.ts";
import { undeleted } from "../waits.ts";
import { namesNamespace } from "./command-line.ts";
import { fieldManagerOf } from "./profile.ts";
import { printed, serverError } from "./wording.ts";

function refusedByClient(why: Unappliable, text: string, subject: ChartObject): NewFailure[] {
  return [{ cause: { kind: "unappliable", why, subject }, text }];
}

function inOtherNamespace({ server, deployment }: Run, subject: ChartObject): NewFailure[] {
  const own = namespaceOn(server, subject.ref);
  if (!namesNamespace(deployment) || !own || own === deployment.namespace) return [];
  const text = `the namespace from the provided object "${own}" does not match the namespace "${deployment.namespace}". You must pass '--namespace=${own}' to perform this operation.`;
  return refusedByClient("other-namespace", text, subject);
}

/** The failure of each object that kubectl cannot take from its input. */
function unread(run: Run, stream: ChartObject[]): Map<ChartObject, NewFailure> {
  const unbuilt = build(run, stream, { validate: false });
  const failures = new Map(
    unbuilt.flatMap((failure) => ("subject" in failure.cause ? [[failure.cause.subject, failure]] : [])),
  );
  return new Map(
    stream.flatMap((subject) => {
      const failure = failures.get(subject) ?? inOtherNamespace(run, subject)[0];
      return failure ? [[subject, failure]] : [];
    }),
  );
}

async function send(run: Run, subject: ChartObject, batch: number): Promise<NewFailure[]> {
  const { deployment, server } = run;
  const { serverSide, forceConflicts } = deployment.flags;
  const { apiVersion, kind } = subject.ref;
  const nameless = unnamed(subject);
  if (nameless.length > 0 || !server.resolve(apiVersion, kind)) {
    run.record({ subject, batch, effect: "create" });
    return nameless;
  }
  const exists = !!server.get(subject.ref);
  const manager = fieldManagerOf(deployment);
  const failures = await apply(run, subject, batch, { manager, serverSide, forceConflicts, strict: true });
  const verb = serverSide ? undefined : exists ? "patching" : "creating";
  return failures.map((failure) =>
    failure.cause.kind === "refused"
      ? { ...failure, text: serverError(failure.cause.refusal, verb) }
      : failure,
  );
}

export async function applyStream(run: Run, stream: ChartObject[]): Promise<void> {
  const command = run.deployment.flags.serverSide ? "kubectl apply --server-side" : "kubectl apply";
  run.begin({ label: command, role: "write", phase: "apply" });
  const dropped = unread(run, stream);
  const failures = [...dropped.values()];
  if (stream.length === 0 && !run.stopped)
    failures.push({ cause: { kind: "no-objects" }, text: "no objects passed to apply" });
  const turns = inBatches(stream);
  for (const [subject, batch] of turns)
    if (!dropped.has(subject)) failures.push(...(await send(run, subject, batch)));
  run.checkpoint(failures, printed);
  for (const [subject, batch] of turns)
    if (dropped.has(subject)) run.checkpoint(await send(run, subject, batch), printed);
}

export async function deleteStream(run: Run, stream: ChartObject[]): Promise<void> {
  run.begin({ label: "kubectl delete", role: "delete", phase: "delete" });
  const dropped = unread(run, stream);
  const known = stream.filter((subject) => !dropped.has(subject));
  const refused = await deleteAll(run, known, () => false);
  run.checkpoint([...dropped.values(), ...refused, ...undeleted(run, known)], printed);
}
