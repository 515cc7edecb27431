import { ByIdentity } from "../collections/by-identity.ts";
import { textAt } from "../json/value.ts";
import type { Cluster } from "./cluster/cluster.ts";
import type { Entry } from "./cluster/object-store.ts";
import { readCrd, storageVersion } from "./crd.ts";
import type { DecodeError } from "./decode/decode-error.ts";
import { objectAt, withField, withMetadata } from "./edit.ts";
import { applyOver, managersAfterUpdate, withUpdatesApplied } from "./fields/managers.ts";
import { mergeThreeWay, mergeTwoWay } from "./fields/merge.ts";
import { crdAsVersionOf } from "./kinds/crd-handler.ts";
import type { Handler, Reading } from "./kinds/handler.ts";
import { handlerFor } from "./kinds/handlers.ts";
import { resourceHandler } from "./kinds/resource-handler.ts";
import { groupOf, isCrd, refOf, versionOf } from "./objects.ts";
import type { FieldProblem, KubeObject, ObjectRef, Refusal, WriteRequest } from "./types.ts";

/** What a write would store, before anything has judged it. */
export interface Draft {
  handler: Handler;
  /** What it replaces, as a read in the request's version gives it. A create replaces nothing. */
  live?: Entry;

  reading: Reading;
  entry: Entry;
  conflict?: Refusal;
  overwritten?: FieldProblem[];
  /** Where the merged resource does not fit the version that its manager applied last time. */
  inLastVersion: DecodeError[];
}

export function draftWrite(cluster: Cluster, request: WriteRequest): Draft {
  const ref = cluster.locate(refOf(request.object, request.namespace));
  const crd = cluster.crds.get(groupOf(ref.apiVersion), ref.kind);
  const served = cluster.resolve(ref.apiVersion, ref.kind);
  const handler = handlerFor(cluster, request.object, served);
  const stored = request.method === "create" ? undefined : cluster.find(ref);
  const live = stored && { ...stored, object: asRead(stored.object, request.object, crd && handler) };

  const applied =
    request.method === "apply"
      ? applyOver(
          live && request.takesOverUpdates ? withUpdatesApplied(live, request.manager) : live,
          request.object,
          request.manager,
          handler.layout,
        )
      : undefined;
  const isBuiltIn = served?.by === "built-in";
  const merged = inNamespace(applied?.object ?? patched(live?.object, request, handler, isBuiltIn), ref);
  const reading = handler.read(merged, live?.object, () => request.method);
  const { object } = reading;
  const managers = applied?.managers ?? managersAfterUpdate(live, object, request.manager, handler.layout);
  const storedAs = crd && storageVersion(readCrd(crd));
  const entry = { ref, object, managers, storedAs, dumped: live?.dumped };
  const inLastVersion = crd
    ? decodeErrorsAs(applied?.lastAppliedAs ?? ref.apiVersion, merged, crd, cluster.minor)
    : [];
  return {
    handler,
    live,
    reading,
    entry,
    conflict: applied?.conflict,
    overwritten: applied?.overwritten,
    inLastVersion,
  };
}

/** Without a conversion webhook, going to another version changes nothing but the apiVersion. */
function decodeErrorsAs(
  apiVersion: string,
  object: KubeObject,
  crd: KubeObject,
  minor: number,
): DecodeError[] {
  if (apiVersion === object.apiVersion || readCrd(crd).conversionWebhook) return [];
  return resourceHandler(crd, versionOf(apiVersion), minor).decodeErrors(object);
}

/** A custom resource is pruned and defaulted by today's schema each time that it is read. */
function asRead(stored: KubeObject, sent: KubeObject, resources: Handler | undefined): KubeObject {
  if (isCrd(sent)) return crdAsVersionOf(stored, sent);
  const converted = withField(stored, "apiVersion", textAt(sent, "apiVersion"));
  return resources ? resources.read(converted, converted).object : converted;
}

function patched(
  live: KubeObject | undefined,
  { object, original, method, lastApplied }: WriteRequest,
  handler: Handler,
  isBuiltIn: boolean,
): KubeObject {
  if (!live) return object;
  // The status is written apart from the rest, so a replacement leaves it.
  if (method === "replace") return withField(object, "status", live.status);
  // Helm's client has no type for a custom resource, and so patches it from the two manifests alone, unless it is adopting it.
  if (original && original !== object && !isBuiltIn && !lastApplied)
    return mergeTwoWay(live, original, object);
  return objectAt(mergeThreeWay(live, original, object, handler.layout));
}

const placed = new ByIdentity<KubeObject, KubeObject>();

function inNamespace(object: KubeObject, { namespace }: ObjectRef): KubeObject {
  return placed.get(object, () => withMetadata(object, "namespace", namespace || undefined), namespace);
}
