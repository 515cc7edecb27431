// One wave: its objects are sent, tried again if refused, and waited for.
import type { ChartObject } from "../../deployment/objects.ts";
import { textAt } from "../../json/value.ts";
import { isCrd } from "../../kube/objects.ts";
import type { KubeObject } from "../../kube/types.ts";
import { subjectOf } from "../../trace/trace.ts";
import { apply } from "../apply.ts";
import { build } from "../check.ts";
import { deleteOnTheSide, write, refused, inBatches } from "../requests.ts";
import { Run, type NewFailure } from "../run.ts";
import { unready } from "../waits.ts";
import { listIn, optionOf, SYNC_OPTIONS } from "./annotations.ts";
import { awaitHealth } from "./health.ts";
import { unapplied, unsuccessful } from "./wording.ts";

export const FIELD_MANAGER = "argocd-controller";
/** Each lets more pods start. An automated sync makes five, and few charts need a second. */
const RETRIES = 3;

/** `Replace=true` is `kubectl replace`, which with `Force=true` deletes first. A CRD or Namespace is only updated. */
async function replace(run: Run, subject: ChartObject, batch: number, force: boolean): Promise<NewFailure[]> {
  const { object, ref } = subject;
  if (force && !isCrd(object) && ref.kind !== "Namespace") await deleteOnTheSide(run, subject, "force");
  const method = run.server.get(ref) ? "replace" : "create";
  return write(run, subject, batch, {
    object,
    namespace: run.deployment.namespace,
    manager: FIELD_MANAGER,
    method,
  });
}

async function send(
  run: Run,
  subject: ChartObject,
  batch: number,
  original: KubeObject | undefined,
): Promise<NewFailure[]> {
  const { server, deployment } = run;
  const { object, ref } = subject;
  const unknown = build(run, [subject], { validate: false });
  if (unknown.length > 0 || !server.resolve(ref.apiVersion, ref.kind)) {
    run.record({ subject, batch, effect: "create" });
    return unknown.filter(() => !hasFailed(run, subject));
  }
  const live = server.get(ref);
  const isAnnotated = (option: string): boolean =>
    [object, live].some((each) => each && listIn(each, SYNC_OPTIONS).includes(option));
  // On the Application, Force=true does nothing.
  const force = isAnnotated("Force=true");
  if (isAnnotated("Replace=true") || optionOf("Replace", deployment) === "true")
    return replace(run, subject, batch, force);
  const serverSide = optionOf("ServerSideApply", deployment, object) === "true";
  if (serverSide && force) {
    run.record({ subject, batch, effect: live ? "change" : "create", before: live });
    const text = "error validating options: --force cannot be used with --server-side";
    return [{ cause: { kind: "unappliable", why: "forced-server-side", subject }, text }];
  }
  // `kubectl auth reconcile` goes before an apply, and makes a binding anew to change its role.
  const roleOf = (binding: KubeObject): string =>
    ["kind", "name"].map((key) => textAt(binding, "roleRef", key)).join("/");
  if (live && ref.kind.endsWith("RoleBinding") && roleOf(live) !== roleOf(object)) await server.delete(ref);
  return apply(run, subject, batch, {
    manager: FIELD_MANAGER,
    serverSide,
    forceConflicts: true,
    force,
    original,
  });
}

function hasFailed({ failures }: Run, subject: ChartObject): boolean {
  return failures.some((failure) => subjectOf(failure) === subject);
}

export async function deleteHooks(run: Run, hooks: ChartObject[], policy: string): Promise<void> {
  for (const subject of hooks.filter(({ hook }) => hook?.deletePolicies.includes(policy)))
    run.checkpoint(refused(subject, await deleteOnTheSide(run, subject, "hook-policy")), unsuccessful);
}

/** `awaited` must be healthy, or for a hook finished, before anything else happens. */
export async function applyWave(
  run: Run,
  objects: ChartObject[],
  awaited: ChartObject[],
  originalOf: (subject: ChartObject) => KubeObject | undefined = () => undefined,
): Promise<void> {
  await deleteHooks(run, objects, "before-hook-creation");
  const sendAll = async (turns: [ChartObject, number][]): Promise<Map<ChartObject, NewFailure>> => {
    const failed = new Map<ChartObject, NewFailure>();
    for (const [subject, batch] of turns)
      for (const failure of await send(run, subject, batch, originalOf(subject)))
        failed.set(subject, failure);
    return failed;
  };
  const turns = inBatches(objects);
  let failed = await sendAll(turns);
  for (let retry = 0; retry < RETRIES && failed.size > 0; retry++) {
    const before = failed;
    // A sync that is still waiting has not failed, and so is not tried again.
    const stalled = await unready(
      run,
      awaited.filter((subject) => !before.has(subject)),
    );
    if (stalled.length > 0) break;
    await deleteHooks(run, [...before.keys()], "hook-failed");
    run.forget([...before.keys()]);
    failed = await sendAll(turns.filter(([subject]) => before.has(subject)));
    run.passedOnRetry(
      [...before].flatMap(([subject, failure]) => (failed.has(subject) ? [] : failure)),
      unsuccessful,
    );
    if (failed.size === before.size) break;
  }
  const again = new Map([...failed].filter(([, { cause }]) => cause.kind === "no-such-kind"));
  run.checkpoint(
    [...failed].flatMap(([subject, failure]) => (again.has(subject) ? [] : failure)),
    failed.size === objects.length ? unapplied : unsuccessful,
  );
  // A kind may have been missing only because its CRD was refused.
  run.forget([...again.keys()]);
  run.checkpoint(
    [...(await sendAll(turns.filter(([subject]) => again.has(subject)))).values()],
    unsuccessful,
  );
  if (awaited.length > 0) await awaitHealth(run, awaited);
}
