import { ByIdentity } from "../../input/by-identity.ts";
import { at, isObject, sameJson, textAt, type Json } from "../../input/json.ts";
import { fitsInBytes } from "../../input/text.ts";
import { ADMISSION_GROUP } from "../admission/webhooks.ts";
import type { Entry } from "../cluster/object-store.ts";
import { builtInShape } from "../decode/built-in-shape.ts";
import { decode, type Decoded } from "../decode/decode.ts";
import { objectAt, withField } from "../edit.ts";
import { Field } from "../field.ts";
import { resourceLayout, shapeLayout } from "../fields/layout.ts";
import { validateMetadata } from "../metadata.ts";
import { dns1035Label, dnsLabel, dnsSubdomain, type NameRule, pathSegment } from "../names.ts";
import { apiVersionOf } from "../objects.ts";
import type { FieldProblem, KubeObject, ServedKind } from "../types.ts";
import { type Handler, readingOf } from "./handler.ts";
import { validateRepeatedKeys } from "./repeated-keys.ts";
import { decodeMetadata } from "./resource-handler.ts";
import { validateWebhooks } from "./webhook-configuration.ts";

const DATA_BYTES = 1024 * 1024;

const NAME_RULES = new Map<string, NameRule>([
  ["Namespace", dnsLabel],
  ["Service", dns1035Label],
  ...`ConfigMap Secret ServiceAccount Pod Deployment DaemonSet ReplicaSet StatefulSet Job CronJob Ingress NetworkPolicy
  PersistentVolumeClaim HorizontalPodAutoscaler MutatingWebhookConfiguration ValidatingWebhookConfiguration`
    .split(/\s+/)
    .map((kind): [string, NameRule] => [kind, dnsSubdomain]),
]);

/** For a built-in kind or, without one, for a kind that is served with no schema. It checks only what is sure. */
export function builtInHandler(builtIn: ServedKind | undefined, minor: number, isNewer: boolean): Handler {
  const invalid = builtIn ? "invalid-built-in" : "invalid-resource";
  const kind = builtIn?.kind ?? "";
  const shape = builtIn && builtInShape(apiVersionOf(builtIn), kind, minor);
  const decodings = new ByIdentity<KubeObject, Decoded>();
  const decodeObject = (sent: KubeObject): Decoded => decodings.get(sent, () => decodeAnew(sent));
  const decodeAnew = (sent: KubeObject): Decoded => {
    if (!shape) return { value: sent, misfits: decodeMetadata(sent).misfits };
    const { value, misfits } = decode(sent, shape, Field.root);
    if (isNewer) return { value: sent, misfits: misfits.filter(({ fault }) => fault !== "unknown") };
    // Short of a field to drop, it is kept as it was sent, so that sending it again is seen to change nothing.
    return { value: misfits.some(({ fault }) => fault === "unknown") ? value : sent, misfits };
  };
  return {
    layout: shape ? shapeLayout(shape) : resourceLayout(undefined),
    invalid,
    misfits: (sent) => decodeObject(sent).misfits,

    read(sent) {
      const decoded = decodeObject(sent);
      const { value } = decodeMetadata(sent);
      const nameLabel = { "kubernetes.io/metadata.name": value.name ?? "" };
      const labelled = kind === "Namespace" && minor >= 21;
      const metadata = labelled
        ? { ...value, labels: { ...objectAt(value, "labels"), ...nameLabel } }
        : value;
      return readingOf(withField(decoded.value, "metadata", metadata), decoded.misfits);
    },

    async validate(object, live) {
      const problems = [
        ...validateMetadata(object, NAME_RULES.get(kind) ?? pathSegment, minor),
        ...(kind === "Secret" || kind === "ConfigMap" ? validateSize(object, minor) : []),
        ...(builtIn?.group === ADMISSION_GROUP ? validateWebhooks(object, builtIn.version) : []),
        ...validateRepeatedKeys(kind, object, minor),
        ...(live ? validateChange(kind, object, live) : []),
      ];
      return { reason: invalid, problems, unchecked: [] };
    },
  };
}

function validateSize(object: KubeObject, minor: number): FieldProblem[] {
  const isSecret = object.kind === "Secret";
  const plain = objectAt(object, isSecret ? "stringData" : "data");
  const encoded = Object.entries(objectAt(object, isSecret ? "data" : "binaryData")).filter(
    ([key]) => !Object.hasOwn(plain, key),
  );
  const decodedSize = encoded.reduce(
    (sum, [, value]) => sum + Math.floor((textAt(value).replace(/[=\s]/g, "").length * 3) / 4),
    0,
  );
  const texts = Object.values(plain).map((value) => textAt(value));
  const field = Field.at("data").renamed(isSecret ? "data" : "[]");
  return fitsInBytes(texts, DATA_BYTES - decodedSize) ? [] : [field.tooLong(DATA_BYTES, minor)];
}

function validateChange(kind: string, object: KubeObject, live: Entry): FieldProblem[] {
  const changed = (...path: string[]): boolean => contradicts(at(object, ...path), at(live.object, ...path));
  const immutable = (...path: string[]): FieldProblem[] => [
    Field.at(...path).invalid(at(object, ...path), "field is immutable"),
  ];
  const selectorChanged = (): boolean => {
    const [now, was] = [object, live.object].map((each) => at(each, "spec", "selector", "matchLabels"));
    return isObject(now) && isObject(was) && !sameJson(now, was);
  };
  switch (kind) {
    case "Deployment":
    case "DaemonSet":
    case "ReplicaSet":
      return selectorChanged() ? immutable("spec", "selector") : [];
    case "StatefulSet":
      return selectorChanged() || changed("spec", "serviceName") || changed("spec", "podManagementPolicy")
        ? [Field.at("spec").forbidden(STATEFUL_SET_CHANGE)]
        : [];
    case "Job":
      // A real cluster rewrites quantities, and a suspended Job may still be rescheduled.
      return !live.dumped && !at(live.object, "spec", "suspend") && changed("spec", "template")
        ? immutable("spec", "template")
        : [];
    case "RoleBinding":
    case "ClusterRoleBinding":
      return changed("roleRef", "name") || changed("roleRef", "kind")
        ? [Field.at("roleRef").invalid(object.roleRef, "cannot change roleRef")]
        : [];
    case "Secret":
      return changed("type") ? immutable("type") : [];
    default:
      return [];
  }
}

const STATEFUL_SET_CHANGE =
  "updates to statefulset spec for fields other than 'replicas', 'ordinals', 'template', 'updateStrategy', 'revisionHistoryLimit', 'persistentVolumeClaimRetentionPolicy' and 'minReadySeconds' are forbidden";

/** Whether two values differ in something that both state. What only one states may be a default. */
function contradicts(a: Json | undefined, b: Json | undefined): boolean {
  if (!a || !b) return false;
  if (Array.isArray(a) && Array.isArray(b))
    return a.length !== b.length || a.some((item, index) => contradicts(item, b[index]));
  if (isObject(a) && isObject(b)) return Object.keys(a).some((key) => contradicts(a[key], at(b, key)));
  return typeof a === typeof b && a !== b;
}
