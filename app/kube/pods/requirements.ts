// What must be in the cluster before a workload's pod can start.
import { ByIdentity } from "../../collections/by-identity.ts";
import { at, type Json, listAt, textAt } from "../../json/value.ts";
import { containersOf, offspringOf, type Path } from "../admission/pods.ts";
import type { KubeObject, ObjectRef, StoredObject } from "../types.ts";

export interface Requirement {
  ref: ObjectRef;
  /** Of a Secret or ConfigMap, where the pod names one. */
  key?: string;
  /** Where the workload asks for it. */
  path: Path;
}

const CLASSES = [
  ["priorityClassName", "scheduling.k8s.io/v1", "PriorityClass"],
  ["runtimeClassName", "node.k8s.io/v1", "RuntimeClass"],
] as const;

/** The pod that a workload runs, and the place of its template. Any other object has none. */
export function podOf(workload: KubeObject): { object: KubeObject; path: Path } | undefined {
  if (workload.apiVersion === "v1" && workload.kind === "Pod") return { object: workload, path: [] };
  return offspringOf(workload).at(-1);
}

export function accountOf(pod: KubeObject): string {
  return textAt(pod, "spec", "serviceAccountName") || textAt(pod, "spec", "serviceAccount") || "default";
}

export function coreRef(kind: string, namespace: string, name: string): ObjectRef {
  return { apiVersion: "v1", kind, namespace, name };
}

/** The Secrets and ConfigMaps whose keys are the files of a volume, each with its place in the volume. */
export function fileSourcesOf(volume: Json): { kind: string; name: string; source: Json; path: Path }[] {
  const holders: [Json, Path][] = [
    [volume, []],
    ...listAt(volume, "projected", "sources").map((each, index): [Json, Path] => [
      each,
      ["projected", "sources", index],
    ]),
  ];
  return holders.flatMap(([holder, path]) =>
    Object.entries({ secret: "Secret", configMap: "ConfigMap" }).flatMap(([key, kind]) => {
      const source = at(holder, key);
      const name = textAt(source, "secretName") || textAt(source, "name");
      return source ? [{ kind, name, source, path: [...path, key] }] : [];
    }),
  );
}

const known = new ByIdentity<KubeObject, Requirement[]>();

/** In the order that they hold a pod up. A missing image pull Secret does not. */
export function requirementsOf({ ref: { namespace }, object }: StoredObject): Requirement[] {
  const find = (): Requirement[] => {
    const pod = podOf(object);
    if (!pod) return [];
    return [ofAdmission, ofVolumes, ofEnvironment]
      .flatMap((part) => part(pod.object, namespace))
      .filter(({ ref }) => ref.name)
      .map((each) => ({ ...each, path: [...pod.path, ...each.path] }));
  };
  return known.get(object, find, namespace);
}

function ofAdmission(pod: KubeObject, namespace: string): Requirement[] {
  return [
    { ref: coreRef("ServiceAccount", namespace, accountOf(pod)), path: ["spec", "serviceAccountName"] },
    ...CLASSES.map(([key, apiVersion, kind]) => ({
      ref: { apiVersion, kind, namespace: "", name: textAt(pod, "spec", key) },
      path: ["spec", key],
    })),
  ];
}

function ofSource(ref: ObjectRef, source: Json | undefined, path: Path): Requirement[] {
  if (at(source, "optional") === true) return [];
  const keys = [source, ...listAt(source, "items")].map((each) => textAt(each, "key")).filter(Boolean);
  return keys.length > 0 ? keys.map((key) => ({ ref, key, path })) : [{ ref, path }];
}

/** The scheduler wants every claim. The kubelet sets up only the volumes that a container uses. */
function ofVolumes(pod: KubeObject, namespace: string): Requirement[] {
  const mounted = new Set(
    containersOf(pod).flatMap(({ value }) => listAt(value, "volumeMounts").map((each) => at(each, "name"))),
  );
  return listAt(pod, "spec", "volumes").flatMap((volume, index) => {
    const place = ["spec", "volumes", index];
    const claim = textAt(volume, "persistentVolumeClaim", "claimName");
    return [
      { ref: coreRef("PersistentVolumeClaim", namespace, claim), path: place },
      ...(mounted.has(at(volume, "name")) ? fileSourcesOf(volume) : []).flatMap(
        ({ kind, name, source, path }) =>
          ofSource(coreRef(kind, namespace, name), source, [...place, ...path]),
      ),
    ];
  });
}

const REFERENCES = [
  ["envFrom", ["secretRef"], "Secret"],
  ["envFrom", ["configMapRef"], "ConfigMap"],
  ["env", ["valueFrom", "secretKeyRef"], "Secret"],
  ["env", ["valueFrom", "configMapKeyRef"], "ConfigMap"],
] as const;

function ofEnvironment(pod: KubeObject, namespace: string): Requirement[] {
  return containersOf(pod).flatMap(({ value, path }) =>
    REFERENCES.flatMap(([list, inner, kind]) =>
      listAt(value, list).flatMap((entry, index) => {
        const source = at(entry, ...inner);
        const ref = coreRef(kind, namespace, textAt(source, "name"));
        return ofSource(ref, source, [...path, list, index, ...inner]);
      }),
    ),
  );
}
