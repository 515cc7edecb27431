// What a controller, an operator or a Job makes of an object that it is given.
import { ByIdentity } from "../../collections/by-identity.ts";
import { at, listAt, textAt } from "../../json/value.ts";
import { objectAt } from "../edit.ts";
import { annotation, groupOf } from "../objects.ts";
import type { KubeObject, ObjectRef, StoredObject } from "../types.ts";
import { madeByCommands } from "./commands.ts";
import { coreRef, type Requirement } from "./requirements.ts";

type Namer = (object: KubeObject) => string[];

const ownName: Namer = (object) => [textAt(object, "metadata", "name")];
const nameAt =
  (...path: string[]): Namer =>
  (object) => [textAt(object, ...path) || textAt(object, "metadata", "name")];
const namesIn =
  (list: string): Namer =>
  (object) =>
    listAt(object, "spec", list).map((each) => textAt(each, "secretName"));

const SECRET_MAKERS = new Map<string, Namer>([
  ["cert-manager.io/Certificate", nameAt("spec", "secretName")],
  ["certmanager.k8s.io/Certificate", nameAt("spec", "secretName")],
  ["external-secrets.io/ExternalSecret", nameAt("spec", "target", "name")],
  ["kubernetes-client.io/ExternalSecret", ownName],
  ["bitnami.com/SealedSecret", ownName],
  ["onepassword.com/OnePasswordItem", ownName],
  ["secrets.hashicorp.com/VaultStaticSecret", nameAt("spec", "destination", "name")],
  ["secrets.hashicorp.com/VaultDynamicSecret", nameAt("spec", "destination", "name")],
  ["secrets.hashicorp.com/VaultPKISecret", nameAt("spec", "destination", "name")],
  ["secrets-store.csi.x-k8s.io/SecretProviderClass", namesIn("secretObjects")],
  ["/Service", (object) => [annotation(object, "service.beta.openshift.io/serving-cert-secret-name") ?? ""]],
]);

function claimsOf(set: KubeObject): string[] {
  // Other pods name the claims of the first few replicas, if any.
  const replicas = Math.min(Number(at(set, "spec", "replicas") ?? 1), 100);
  return listAt(set, "spec", "volumeClaimTemplates").flatMap((claim) =>
    Array.from(
      { length: replicas },
      (_, index) => `${textAt(claim, "metadata", "name")}-${textAt(set, "metadata", "name")}-${index}`,
    ),
  );
}

/** A Job, or a Pod that is not restarted once it has succeeded. */
export function runsToEnd(object: KubeObject): boolean {
  if (object.kind === "Job") return object.apiVersion === "batch/v1";
  return object.kind === "Pod" && /^(Never|OnFailure)$/.test(textAt(object, "spec", "restartPolicy"));
}

const known = new ByIdentity<KubeObject, ObjectRef[]>();

/** They come as soon as the object is stored, or for a Job once it has run. Their keys are not known. */
export function productsOf({ ref: { apiVersion, kind, namespace }, object }: StoredObject): ObjectRef[] {
  if (runsToEnd(object)) return known.get(object, () => madeByCommands(object, namespace), namespace);
  if (kind === "StatefulSet")
    return claimsOf(object).map((name) => coreRef("PersistentVolumeClaim", namespace, name));
  const names = SECRET_MAKERS.get(`${groupOf(apiVersion)}/${kind}`)?.(object) ?? [];
  return names.filter(Boolean).map((name) => coreRef("Secret", namespace, name));
}

/** What the control plane puts into every cluster or namespace. */
export function isAlwaysThere({ kind, name }: ObjectRef): boolean {
  return /^(ServiceAccount\/default|ConfigMap\/kube-root-ca\.crt|PriorityClass\/system-(cluster|node)-critical)$/.test(
    `${kind}/${name}`,
  );
}

/** Whether an object has the key that a pod asks for, or the token controller adds it. */
export function holdsKey(object: KubeObject, { key }: Requirement): boolean {
  if (key === undefined) return true;
  if (object.type === "kubernetes.io/service-account-token" && /^(token|ca\.crt|namespace)$/.test(key))
    return true;
  return ["data", "stringData", "binaryData"].some((part) => Object.hasOwn(objectAt(object, part), key));
}

/** An injector or replicator is asked for keys by an annotation, as `service.beta.openshift.io/inject-cabundle`. */
export function asksForKeys(object: KubeObject): boolean {
  const { annotations, labels } = objectAt(object, "metadata");
  return Object.keys({ ...objectAt(annotations), ...objectAt(labels) }).some((key) =>
    /inject|replicate-from|reflects|autogenerate|avp\.kubernetes\.io/.test(key),
  );
}
