import { sameJson } from "../json/value.ts";
import { checkRead } from "./admission/reachability.ts";
import { admitDeletion, admitPodsOf } from "./admission/stages.ts";
import { isBuiltInGroup, parseKubeVersion } from "./built-in.ts";
import { checkOnClient } from "./client-check.ts";
import { Cluster } from "./cluster/cluster.ts";
import type { Entry } from "./cluster/object-store.ts";
import { withoutBrokenSchemas } from "./crds/without-schemas.ts";
import { draftWrite } from "./draft.ts";
import { HIDDEN } from "./fields/managers.ts";
import { groupOf, isCrd, refOf } from "./objects.ts";
import { type PodRefusal, refusalOfPod } from "./pods/bare-pods.ts";
import { expireJobs } from "./pods/expiry.ts";
import { deleteOrHold, operatorsOf } from "./pods/finalizers.ts";
import { type Hold, keyOf } from "./pods/state.ts";
import { forceStart, type Outlook, passTime, type Progress } from "./pods/time.ts";
import { ensureNamespace, seed } from "./seed.ts";
import type {
  KubeObject,
  ObjectRef,
  Refusal,
  ServedKind,
  StoredObject,
  WriteRequest,
  WriteResult,
} from "./types.ts";
import { write } from "./write.ts";

const DEFAULT_NAMESPACES = ["default", "kube-node-lease", "kube-public", "kube-system"];

/** A Kubernetes cluster: it serves kinds, judges writes and stores objects. Pods start only when time is let pass. */
export class ApiServer {
  /** In full, such as `1.34.0`. */
  readonly kubeVersion: string;
  private readonly cluster: Cluster;

  /** Without `cluster` it is a new one, with only the default namespaces. */
  constructor(kubeVersion: string, cluster?: Cluster) {
    const { full, minor, isNewer } = parseKubeVersion(kubeVersion);
    this.kubeVersion = full;
    this.cluster = cluster ?? new Cluster(minor, isNewer);
    if (!cluster) for (const name of DEFAULT_NAMESPACES) ensureNamespace(this.cluster, name);
  }

  clone(): ApiServer {
    return new ApiServer(this.kubeVersion, this.cluster.clone());
  }

  /**
   * Lays a kubectl dump, or manifests as `kubectl apply --server-side` would, over what is there.
   * An object implies its namespace, and its kind.
   */
  seed(objects: KubeObject[], namespace: string): void {
    seed(this.cluster, objects, namespace);
  }

  /** Serves `group/version/Kind`, or every kind of `group/version`, with no schema. */
  assume(api: string): void {
    this.cluster.assume(api);
  }

  /** Takes all that is stored to have been running for long, as in a cluster that is handed over. */
  settle(): void {
    this.cluster.settle();
  }

  expireJobs(): void {
    expireJobs(this.cluster);
  }

  /** Pods start if they can, Jobs run, and webhooks and APIServices begin to answer. A wait for `only` some Jobs is short. */
  passTime(outlook: Outlook, only?: ObjectRef[]): Promise<Progress> {
    return passTime(this.cluster, outlook, only);
  }

  /** Why a Pod cannot be created yet. What it needs that is not among the `planned` is taken to be there. */
  refusalOfPod(pod: StoredObject, planned: readonly StoredObject[]): PodRefusal | undefined {
    return refusalOfPod(this.cluster, pod, planned);
  }

  /** Takes a stalled workload to have started after all. */
  forceStart(ref: ObjectRef): void {
    forceStart(this.cluster, ref);
  }

  /** Whether a workload is known to look after objects of this kind. */
  hasOperator(ref: ObjectRef): boolean {
    return operatorsOf(this.cluster, this.cluster.store, ref).length > 0;
  }

  /** Why a deleted object is still there. */
  holdOn(ref: ObjectRef): Hold | undefined {
    return this.cluster.pods.holds.get(keyOf(this.cluster.locate(ref)));
  }

  resolve(apiVersion: string, kind: string): ServedKind | undefined {
    return this.cluster.resolve(apiVersion, kind);
  }

  /** Each `group/version` and `group/version/Kind` in discovery. The list keeps its identity until it may have changed. */
  apiVersions(): string[] {
    return this.cluster.apiVersions();
  }

  /** In the version that it was last written in, whichever is asked for. */
  get(ref: ObjectRef): KubeObject | undefined {
    return this.cluster.find(ref)?.object;
  }

  list(apiVersion: string, kind: string, namespace = ""): StoredObject[] {
    return this.cluster.store
      .ofKind(groupOf(apiVersion), kind)
      .filter(({ ref }) => !namespace || !ref.namespace || ref.namespace === namespace)
      .map(storedObject);
  }

  all(): StoredObject[] {
    return this.cluster.store.all().map(storedObject);
  }

  /** The CRDs and custom resources. */
  custom(): StoredObject[] {
    return this.cluster.store
      .ofGroups((group) => group === "apiextensions.k8s.io" || !isBuiltInGroup(group))
      .map(storedObject);
  }

  /** The field managers that own any part of the object. */
  managersOf(ref: ObjectRef): string[] {
    const managers = this.cluster.find(ref)?.managers ?? [];
    return [
      ...new Set(
        managers.filter(({ name, paths }) => name !== HIDDEN && paths().size > 0).map(({ name }) => name),
      ),
    ];
  }

  /** Whether a manager has written to the object other than by server-side apply. */
  isUpdatedBy(ref: ObjectRef, manager: string): boolean {
    return !!this.cluster
      .find(ref)
      ?.managers.some(({ name, operation }) => name === manager && operation === "Update");
  }

  /** The established CRD of a kind. */
  crdFor(group: string, kind: string): KubeObject | undefined {
    return this.cluster.crds.get(group, kind);
  }

  /** Why a GET fails, other than for the object not being there. */
  checkRead(ref: ObjectRef): Refusal | undefined {
    return checkRead(this.cluster, ref);
  }

  /** What the client refuses: metadata that it cannot read and, in a list or if the server is too old to validate fields, unknown or mistyped fields. */
  checkOnClient(object: KubeObject, inList = false): Refusal | undefined {
    return checkOnClient(this.cluster, object, inList);
  }

  write(request: WriteRequest): Promise<WriteResult> {
    return write(this.cluster, request);
  }

  /** Why admission refuses the pods that a stored workload's controller would create now. */
  refusalOfPods(ref: ObjectRef): Promise<Refusal | undefined> {
    return admitPodsOf(this.cluster, ref);
  }

  /** Whether patching a built-in object with this manifest would leave it as it is. */
  isUpToDate(object: KubeObject, namespace: string): boolean {
    const { apiVersion, kind } = refOf(object, namespace);
    if (isCrd(object) || this.resolve(apiVersion, kind)?.by !== "built-in") return false;
    const request: WriteRequest = { object, original: object, namespace, manager: "", method: "patch" };
    const { entry, live } = draftWrite(this.cluster, request);
    return sameJson(entry.object, live?.object);
  }

  /** Stores the object with no checks. An invalid CRD then serves its kind with no schema. */
  store(request: WriteRequest): void {
    const object = isCrd(request.object)
      ? withoutBrokenSchemas(request.object, this.kubeVersion)
      : request.object;
    const method = request.method === "create" ? "patch" : request.method;
    this.cluster.put(draftWrite(this.cluster, { ...request, object, method }).entry);
  }

  /** A CRD takes every object of its kind with it, and a Namespace its content. See `holdOn` for what lingers. */
  async delete(ref: ObjectRef): Promise<{ removed: StoredObject[]; refusal?: Refusal }> {
    const entry = this.cluster.find(ref);
    if (!entry) return { removed: [], ...(!ref.name && { refusal: this.checkRead(ref) }) };
    const served = this.resolve(ref.apiVersion, ref.kind);
    const refusal =
      this.checkRead(ref) ??
      (served &&
        (await admitDeletion(this.cluster, {
          operation: "DELETE",
          served,
          ref: entry.ref,
          old: entry.object,
        })));
    return refusal
      ? { removed: [], refusal }
      : { removed: deleteOrHold(this.cluster, entry).map(storedObject) };
  }
}

function storedObject({ ref, object }: Entry): StoredObject {
  return { ref, object };
}
