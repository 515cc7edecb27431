import { valueAt } from "../json/value.ts";
import { checkLifecycle } from "./admission/lifecycle.ts";
import { checkConversion, checkRead } from "./admission/reachability.ts";
import type { AdmissionRequest } from "./admission/request.ts";
import { validateAdmission } from "./admission/stages.ts";
import { admit } from "./admission/webhooks.ts";
import type { Cluster } from "./cluster/cluster.ts";
import {
  applyProblem,
  conversionProblem,
  decoderProblem,
  type DecodeError,
  stopsApply,
  unknownField,
} from "./decode/decode-error.ts";
import { type Draft, draftWrite } from "./draft.ts";
import { invalidObject } from "./field.ts";
import { resourcesBrokenBy } from "./kinds/broken-resources.ts";
import { isCrd, refOf, resourceOf } from "./objects.ts";
import { checkManagedFields, checkServerFields, isTerminating, withServerFields } from "./server-fields.ts";
import { checkRequestSize, checkStoredSize, checkLastAppliedSize } from "./size.ts";
import type { ObjectRef, Refusal, ServedKind, WriteRequest, WriteResult } from "./types.ts";

/** Takes a write through the server's stages, in the server's order, and stores the object if all let it pass. */
export async function write(cluster: Cluster, request: WriteRequest): Promise<WriteResult> {
  const result: WriteResult = { dropped: [], unchecked: [], broken: [] };
  const ref = refOf(request.object, request.namespace);
  const served = cluster.resolve(ref.apiVersion, ref.kind);
  if (!served) return { ...result, refusal: checkRead(cluster, ref) ?? NOT_FOUND };

  const draft = draftWrite(cluster, request);
  const { entry, live, handler, reading } = draft;
  const unreadable = request.method === "create" ? undefined : checkRead(cluster, ref);
  if (unreadable) return { ...result, refusal: unreadable };

  const malformed =
    checkRequestSize(request.object) ??
    checkManagedFields(request) ??
    checkShape(draft, request, served) ??
    checkStrictly(draft, request, served);
  if (malformed) return { ...result, refusal: malformed };
  if (draft.overwritten && !request.forceConflicts) result.overwritten = draft.overwritten;
  result.dropped = reading.dropped.map(unknownField);

  const operation = live ? "UPDATE" : "CREATE";
  const admission: AdmissionRequest = {
    operation,
    served,
    ref: entry.ref,
    object: entry.object,
    old: live?.object,
  };
  const unadmitted =
    checkLifecycle(cluster, admission) ??
    checkServerFields(admission, request.method) ??
    (await admit(cluster, "MutatingWebhookConfiguration", admission));
  if (unadmitted) return { ...result, refusal: unadmitted };

  const { reason, problems, unchecked } = await handler.validate(entry.object, live);
  result.unchecked = [...unchecked];
  const refusal =
    (problems.length > 0 ? invalidObject(reason, entry.ref, problems) : undefined) ??
    (request.lastApplied ? checkLastAppliedSize(request.object, entry.ref, cluster.minor) : undefined) ??
    (await validateAdmission(cluster, admission, result)) ??
    checkConversion(cluster, entry.ref, served.version, entry.storedAs ?? served.version) ??
    checkStoredSize(request.object, entry.object, served) ??
    (request.method === "create" ? checkAbsent(cluster, entry.ref, served) : undefined);
  if (refusal) return { ...result, refusal };

  const replaced = isCrd(entry.object) ? cluster.find(ref)?.object : undefined;
  if (replaced)
    result.broken = await resourcesBrokenBy(
      replaced,
      entry.object,
      cluster.resourcesOf(replaced),
      cluster.minor,
    );
  cluster.put({
    ...entry,
    object: withServerFields(entry.object, live?.object),
    createdAt: live ? live.createdAt : cluster.time,
    stated: live?.stated,
  });
  return result;
}

const NOT_FOUND: Refusal = {
  reason: "api-unavailable",
  message: "the server could not find the requested resource",
  fields: [],
};

function checkShape(draft: Draft, request: WriteRequest, served: ServedKind): Refusal | undefined {
  const { handler, reading, conflict, entry, live } = draft;
  const { namespace, name, kind } = entry.ref;
  const type = `${served.group}/${served.version}, Kind=${kind}`;
  const subject = `(${namespace}/${name}; ${type})`;
  const applies = request.method === "apply";
  const untyped = (found: DecodeError[], lead: string): Refusal | undefined => {
    const decodeErrors = found.filter(stopsApply);
    if (decodeErrors.length === 0) return undefined;
    const onlyUnknown = decodeErrors.every(({ fault }) => fault === "unknown");
    const reason = onlyUnknown && handler.invalid !== "invalid-crd" ? "unknown-field" : handler.invalid;
    return {
      reason,
      message: `${lead}: ${applyErrors(decodeErrors)}`,
      fields: decodeErrors.map(applyProblem),
    };
  };
  // A stored resource that a changed schema no longer fits cannot even be applied over.
  const checkStored = (): Refusal | undefined => {
    const found = live && served.by === "crd" ? handler.decodeErrors(live.object) : [];
    const refusal = untyped(found, `failed to create typed live object ${subject}`);
    return refusal && { ...refusal, ofStored: true };
  };
  const checkApply = (): Refusal | undefined =>
    untyped(handler.decodeErrors(request.object), `failed to create typed patch object ${subject}`) ??
    checkStored() ??
    untyped(
      draft.inLastVersion,
      "failed to prune fields: failed to convert merged object to last applied version",
    ) ??
    (request.forceConflicts ? undefined : conflict);
  const refusal = applies ? checkApply() : undefined;
  const fields = reading.undecodable.flatMap(
    (error) => (applies ? conversionProblem : decoderProblem)(error) ?? [],
  );
  if (refusal || fields.length === 0) return refusal;
  const lead = applies
    ? `failed to convert new object ${subject} to proper version: unable to convert unstructured object to ${type}`
    : `${kind} in version "${served.version}" cannot be handled as a ${kind}`;
  return { reason: handler.invalid, message: `${lead}: ${fields[0]?.message}`, fields };
}

/** The client takes a null out before it sends the object. */
function checkStrictly(
  { reading, handler }: Draft,
  request: WriteRequest,
  served: ServedKind,
): Refusal | undefined {
  if (!request.strict) return undefined;
  const fields = reading.dropped
    .map(unknownField)
    .filter(({ path }) => valueAt(request.object, path) !== null);
  if (fields.length === 0) return undefined;
  const { kind, version } = served;
  return {
    reason: handler.invalid === "invalid-crd" ? "invalid-crd" : "unknown-field",
    message: `${kind} in version "${version}" cannot be handled as a ${kind}: strict decoding error: ${fields.map(({ message }) => message).join(", ")}`,
    fields,
  };
}

function applyErrors(decodeErrors: DecodeError[]): string {
  // The server stops reading a map at its first unknown field.
  const abandoned = new Set<string>();
  // Nor does it look into an item that has no key.
  const keyless = new Set(
    decodeErrors.filter(({ fault }) => fault === "list-key").map(({ field }) => field.name),
  );
  const reported = decodeErrors
    .filter(({ fault, field }) => fault !== "type" || !keyless.has(field.name))
    .toSorted((a, b) => (a.field.name < b.field.name ? -1 : 1))
    .filter(({ fault, field }) => {
      const parent = field.path.slice(0, -1).join(".");
      return fault !== "unknown" || (!abandoned.has(parent) && abandoned.add(parent));
    })
    .map((error) => applyProblem(error).message);
  return (reported.length === 1 ? reported : ["errors:", ...reported]).join("\n  ");
}

function checkAbsent(cluster: Cluster, ref: ObjectRef, served: ServedKind): Refusal | undefined {
  // With only a generateName, each creation gets a name of its own.
  const existing = ref.name && cluster.find(ref);
  if (!existing) return undefined;
  const lead = isTerminating(existing.object) ? "object is being deleted: " : "";
  const message = `${lead}${resourceOf(served)} ${JSON.stringify(ref.name)} already exists`;
  return { reason: "already-exists", message, fields: [] };
}
