import { isBuiltInGroup } from "./built-in.ts";
import type { Cluster } from "./cluster/cluster.ts";
import { readCrd } from "./crd.ts";
import { decodeCrd } from "./crds/decode-crd.ts";
import { surveySchema } from "./crds/schema-survey.ts";
import { builtInShape } from "./decode/built-in-shape.ts";
import { decode } from "./decode/decode.ts";
import { clientProblem, decoderProblem, type DecodeError } from "./decode/decode-error.ts";
import { aggregate, Field } from "./field.ts";
import { decodeMetadata, schemaOf } from "./kinds/resource-handler.ts";
import { apiVersionOf, groupOf, isCrd, refOf } from "./objects.ts";
import { resourceDecodeErrors } from "./resources/decode-errors.ts";
import type { KubeObject, Refusal, ServedKind } from "./types.ts";

/** From here on the server validates fields, and the client leaves that to it. It cannot for a list, which no server knows. */
const SERVER_VALIDATES_SINCE = 24;

export function checkOnClient(cluster: Cluster, object: KubeObject, inList: boolean): Refusal | undefined {
  const validates = inList || cluster.minor < SERVER_VALIDATES_SINCE;
  return (validates ? checkAgainstOpenApi(cluster, object) : undefined) ?? checkDecodable(object);
}

/** The client reads every object's metadata into Go's type, whatever the server. */
function checkDecodable(object: KubeObject): Refusal | undefined {
  const fields = decodeMetadata(object)
    .decodeErrors.filter(({ fault }) => fault === "type")
    .map(decoderProblem);
  if (fields.length === 0) return undefined;
  const isBuiltIn = isBuiltInGroup(groupOf(refOf(object, "").apiVersion));
  const reason = isCrd(object) ? "invalid-crd" : isBuiltIn ? "invalid-built-in" : "invalid-resource";
  return { reason, message: `unable to decode "": ${fields[0]?.message}`, fields };
}

/** The client's validation against the OpenAPI document that the server publishes. */
function checkAgainstOpenApi(cluster: Cluster, object: KubeObject): Refusal | undefined {
  const { apiVersion, kind } = refOf(object, "");
  const served = cluster.resolve(apiVersion, kind);
  if (!served) return undefined;
  const found = decodeErrorsOf(cluster, object, served)
    .sort(
      (a, b) =>
        Number(a.fault === "missing") - Number(b.fault === "missing") ||
        (a.field.name < b.field.name ? -1 : 1),
    )
    .flatMap((error) => {
      const problem = clientProblem(error, kind, modelOf(error, served));
      return problem ? [{ problem, isUnknown: error.fault === "unknown" }] : [];
    });
  if (found.length === 0) return undefined;
  const fields = found.map(({ problem }) => problem);
  const invalid = served.by === "built-in" ? "invalid-built-in" : "invalid-resource";
  const inResource = found.every(({ isUnknown }) => isUnknown) ? "unknown-field" : invalid;
  return {
    reason: isCrd(object) ? "invalid-crd" : inResource,
    message: `error validating "": error validating data: ${aggregate(fields)}`,
    fields,
  };
}

function decodeErrorsOf(cluster: Cluster, object: KubeObject, served: ServedKind): DecodeError[] {
  const { group, kind, version, by } = served;
  if (isCrd(object))
    return decodeCrd(object, cluster.minor).decodeErrors.filter(({ fault }) => fault !== "null");
  const shape = by === "built-in" && builtInShape(apiVersionOf(served), kind, cluster.minor);
  if (shape) return decode(object, shape, Field.root).decodeErrors;
  const definition = by === "crd" ? cluster.crds.get(group, kind) : undefined;
  const crd = definition && readCrd(definition);
  const schema = crd && schemaOf(crd, version);
  // Only a structural schema that prunes is published.
  if (
    !schema ||
    crd.preservesUnknownFields ||
    surveySchema(schema, Field.root, cluster.minor).structure.length > 0
  )
    return [];
  return [...decodeMetadata(object).decodeErrors, ...resourceDecodeErrors(object, schema, "client")];
}

/** The name that the OpenAPI document has for the type at fault. */
function modelOf({ owner, fault, field, go }: DecodeError, { group, version, kind }: ServedKind): string {
  if (!go) return `${group.split(".").reverse().join(".")}.${version}.${kind}${owner}`;
  const home =
    owner === "v1.ObjectMeta"
      ? "apimachinery.pkg.apis.meta"
      : "apiextensions-apiserver.pkg.apis.apiextensions";
  const key = field.path.findLast((step) => typeof step === "string");
  const model = go.model ?? `io.k8s.${home}.${owner}`;
  return fault === "type" && !(go.model && go.isStruct) ? `${model}.${key}` : model;
}
