import { sameJson } from "../input/json.ts";
import { checkConversion, checkRead } from "./admission/reachability.ts";
import { admit, type AdmissionRequest, namespaceRef } from "./admission/webhooks.ts";
import type { Cluster } from "./cluster/cluster.ts";
import { applyProblem, decoderProblem, type Misfit, stopsApply, unknownField } from "./decode/misfit.ts";
import { type Draft, draftWrite } from "./draft.ts";
import { invalidObject } from "./field.ts";
import { harmOf } from "./kinds/harm.ts";
import { isCrd, refOf } from "./objects.ts";
import type { ObjectRef, Refusal, ServedKind, WriteRequest, WriteResult } from "./types.ts";

/** Takes a write through the server's stages, in the server's order, and stores the object if all let it pass. */
export async function write(cluster: Cluster, request: WriteRequest): Promise<WriteResult> {
  const result: WriteResult = { dropped: [], unchecked: [], harmed: [] };
  const ref = refOf(request.object, request.namespace);
  const served = cluster.resolve(ref.apiVersion, ref.kind);
  if (!served) return { ...result, refusal: checkRead(cluster, ref) ?? NOT_FOUND };

  const draft = draftWrite(cluster, request);
  const { entry, live, handler, reading } = draft;
  const unreadable = request.method === "create" ? undefined : checkRead(cluster, ref);
  if (unreadable) return { ...result, refusal: unreadable };
  // A client that finds nothing to patch sends nothing.
  if (request.method === "patch" && live && sameJson(draft.merged, live.object)) return result;
  const malformed = checkShape(draft, request, served);
  if (malformed) return { ...result, refusal: malformed };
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
    checkNamespace(cluster, entry.ref) ?? (await admit(cluster, "MutatingWebhookConfiguration", admission));
  if (unadmitted) return { ...result, refusal: unadmitted };

  const { reason, problems, unchecked } = await handler.validate(entry.object, live);
  result.unchecked = unchecked;
  const refusal =
    (problems.length > 0 ? invalidObject(reason, entry.ref, problems) : undefined) ??
    (await admit(cluster, "ValidatingWebhookConfiguration", admission)) ??
    checkConversion(cluster, entry.ref, served.version, entry.storedAs ?? served.version) ??
    (request.method === "create" && cluster.find(ref) ? alreadyExists(entry.ref, served) : undefined);
  if (refusal) return { ...result, refusal };

  const replaced = isCrd(entry.object) ? cluster.find(ref)?.object : undefined;
  if (replaced)
    result.harmed = await harmOf(replaced, entry.object, cluster.resourcesOf(replaced), cluster.minor);
  const nameConflict = cluster.put(entry);
  return nameConflict ? { ...result, nameConflict } : result;
}

const NOT_FOUND: Refusal = {
  reason: "api-unavailable",
  message: "the server could not find the requested resource",
  fields: [],
};

function checkShape(draft: Draft, request: WriteRequest, served: ServedKind): Refusal | undefined {
  const { handler, reading, conflict, entry } = draft;
  const applies = request.method === "apply";
  const misfits = applies ? handler.misfits(request.object).filter(stopsApply) : [];
  if (misfits.length > 0) {
    const onlyUnknown = misfits.every(({ fault }) => fault === "unknown");
    const reason = onlyUnknown && handler.invalid === "invalid-resource" ? "unknown-field" : handler.invalid;
    return { reason, message: typedPatchError(misfits, request, served), fields: misfits.map(applyProblem) };
  }
  if (conflict && !request.forceConflicts) return conflict;
  const fields = reading.undecodable.map(decoderProblem);
  if (fields.length === 0) return undefined;
  const { kind } = entry.ref;
  const message = `${kind} in version "${served.version}" cannot be handled as a ${kind}: ${fields[0]?.message}`;
  return { reason: handler.invalid, message, fields };
}

function typedPatchError(misfits: Misfit[], { object, namespace }: WriteRequest, served: ServedKind): string {
  // The server stops reading a map at its first unknown field.
  const abandoned = new Set<string>();
  const reported = misfits
    .toSorted((a, b) => (a.field.name < b.field.name ? -1 : 1))
    .filter(({ fault, field }) => {
      const parent = field.path.slice(0, -1).join(".");
      return fault !== "unknown" || (!abandoned.has(parent) && abandoned.add(parent));
    })
    .map((misfit) => applyProblem(misfit).message);
  const ref = refOf(object, served.namespaced ? namespace : "");
  const subject = `${ref.namespace}/${ref.name}; ${served.group}/${served.version}, Kind=${served.kind}`;
  const errors = reported.length === 1 ? reported : ["errors:", ...reported];
  return `failed to create typed patch object (${subject}): ${errors.join("\n  ")}`;
}

function checkNamespace(cluster: Cluster, { namespace }: ObjectRef): Refusal | undefined {
  if (!namespace || cluster.find(namespaceRef(namespace))) return undefined;
  const message = `namespaces ${JSON.stringify(namespace)} not found`;
  return { reason: "missing-namespace", message, fields: [{ path: ["metadata", "namespace"], message }] };
}

function alreadyExists({ name }: ObjectRef, { plural, group }: ServedKind): Refusal {
  const message = `${group ? `${plural}.${group}` : plural} ${JSON.stringify(name)} already exists`;
  return { reason: "already-exists", message, fields: [] };
}
