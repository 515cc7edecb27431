import { at, textAt } from "../../json/value.ts";
import { builtInKinds } from "../built-in.ts";
import { readCrd } from "../crd.ts";
import { withStatus } from "../crds/status.ts";
import { apiVersionOf, groupOf, isCrd, versionOf } from "../objects.ts";
import { PodState, unstartedIn, workloadsIn } from "../pods/state.ts";
import { projectKinds } from "../project-kinds.ts";
import type { KubeObject, ObjectRef, ServedKind } from "../types.ts";
import { builtInKind } from "./built-ins.ts";
import { CrdRegistry } from "./crd-registry.ts";
import { Endpoints, serviceNamed } from "./endpoints.ts";
import { type Entry, ObjectStore } from "./object-store.ts";

/** What a cluster holds, and what it serves as a result. */
export class Cluster {
  private served?: string[];
  /** How often time has been allowed to pass. */
  time = 0;

  constructor(
    readonly minor: number,
    /** Whether it is later than `minor`, the newest known, and so may have fields that are not known. */
    readonly isNewer: boolean,
    readonly store = new ObjectStore(),
    readonly endpoints = new Endpoints(store),
    readonly crds = new CrdRegistry(),
    /** `group/version/Kind` or `group/version`, and whether it is namespaced, where that is known. */
    private readonly assumed = new Map<string, boolean | undefined>(),
    readonly pods = new PodState(),
  ) {}

  clone(): Cluster {
    const store = this.store.clone();
    const copy = new Cluster(
      this.minor,
      this.isNewer,
      store,
      this.endpoints.clone(store),
      this.crds.clone(),
      new Map(this.assumed),
      this.pods.clone(),
    );
    copy.served = this.served;
    copy.time = this.time;
    return copy;
  }

  assume(api: string, namespaced?: boolean): void {
    this.assumed.set(api, namespaced);
    this.served = undefined;
  }

  /** Takes every workload to be running, whatever it needs. */
  settle(): void {
    for (const workload of unstartedIn(this.store, this.pods)) this.pods.start(workload);
    this.tick();
  }

  /** The pods that have started become ready. */
  tick(): void {
    this.time++;
    const { store, endpoints, pods } = this;
    const waiting = store.recent().filter((entry) => endpoints.awaitsPods(entry));
    const homes = new Set(waiting.map(({ ref }) => ref.namespace));
    const nearby = waiting.length > 0 ? workloadsIn(store).filter(({ ref }) => homes.has(ref.namespace)) : [];
    endpoints.serveFrom(
      nearby.filter((each) => pods.hasStarted(each)),
      waiting,
    );
    const unstarted = new Set(unstartedIn(store, pods));
    store.review((entry) => unstarted.has(entry) || endpoints.awaitsPods(entry));
    this.pods.lastSeen = this.store.clone();
    this.served = undefined;
  }

  resolve(apiVersion: string, kind: string): ServedKind | undefined {
    const builtIn = builtInKind(this.minor, apiVersion, kind);
    if (builtIn) return builtIn;

    const group = groupOf(apiVersion);
    const version = versionOf(apiVersion);
    const servedBy = (by: ServedKind["by"], plural = guessPlural(kind)): ServedKind => {
      return { group, version, kind, plural, namespaced: this.isNamespaced(apiVersion, kind), by };
    };
    const aggregator = this.apiServiceFor(apiVersion);
    if (aggregator && this.isAvailable(aggregator)) return servedBy("api-service");
    const definition = aggregator ? undefined : this.crds.get(group, kind);
    const crd = definition && readCrd(definition);
    if (crd?.versions.some(({ name, served }) => served && name === version))
      return servedBy("crd", crd.plural);
    const inAssumedGroup = this.assumed.has(apiVersion) && (projectKinds(group)?.includes(kind) ?? true);
    const isAssumed = kind !== "" && (this.assumed.has(`${apiVersion}/${kind}`) || inAssumedGroup);
    return isAssumed ? servedBy("assumption") : undefined;
  }

  /** Also for a version that is not served. Where nothing tells, the kind's name has to. */
  private isNamespaced(apiVersion: string, kind: string): boolean {
    const group = groupOf(apiVersion);
    const crd = this.crds.get(group, kind);
    if (crd) return readCrd(crd).scope !== "Cluster";
    const builtIn = builtInKind(this.minor, apiVersion, kind) ?? builtInKind(this.minor, `${group}/v1`, kind);
    if (builtIn) return builtIn.namespaced;
    return this.assumed.get(`${apiVersion}/${kind}`) ?? !/^Cluster[A-Z]|Class$/.test(kind);
  }

  /** The reference as it is stored: without a namespace, if its kind has none. */
  locate(ref: ObjectRef): ObjectRef {
    return ref.namespace && !this.isNamespaced(ref.apiVersion, ref.kind) ? { ...ref, namespace: "" } : ref;
  }

  find(ref: ObjectRef): Entry | undefined {
    return this.store.get(this.locate(ref));
  }

  /** The APIService that hands a group and version to another server. */
  apiServiceFor(apiVersion: string): Entry | undefined {
    const name = `${versionOf(apiVersion)}.${groupOf(apiVersion)}`;
    const entry = this.store.get({
      apiVersion: "apiregistration.k8s.io/v1",
      kind: "APIService",
      namespace: "",
      name,
    });
    return at(entry?.object, "spec", "service") ? entry : undefined;
  }

  isAvailable(apiService: Entry): boolean {
    return !this.endpoints.whyDown(serviceNamed(at(apiService.object, "spec", "service")));
  }

  apiVersions(): string[] {
    return (this.served ??= this.discover());
  }

  private discover(): string[] {
    const custom = this.crds.all().flatMap((object) => {
      const { group, kind, versions } = readCrd(object);
      return versions.filter(({ served }) => served).map(({ name }) => `${group}/${name}/${kind}`);
    });
    const aggregated = this.store
      .ofKind("apiregistration.k8s.io", "APIService")
      // Before aggregated discovery, the version is listed even while its server is down.
      .filter((entry) => at(entry.object, "spec", "service") && (this.minor < 27 || this.isAvailable(entry)))
      .map(({ object }) =>
        apiVersionOf({ group: textAt(object, "spec", "group"), version: textAt(object, "spec", "version") }),
      );
    const unshadowed = custom.filter((api) => !this.apiServiceFor(withoutKind(api)));
    const builtIn = builtInKinds(this.minor).map(({ apiVersion, kind }) => `${apiVersion}/${kind}`);
    const apis = [...builtIn, ...unshadowed, ...aggregated, ...this.assumed.keys()];
    return [...new Set(apis.flatMap((api) => [withoutKind(api), api]))];
  }

  put(entry: Entry): void {
    if (!isCrd(entry.object)) {
      if (entry.ref.kind === "APIService") this.served = undefined;
      this.store.put(entry);
      return;
    }
    const live = this.store.get(entry.ref)?.object;
    const wasEstablished = live !== undefined && this.crds.remove(live);
    const conflict = this.crds.conflictOf(entry.object);
    // Once established, a CRD goes on being served under the names that it had.
    const isEstablished = wasEstablished || !conflict;
    const object = withStatus(entry.object, conflict, isEstablished);
    if (isEstablished) this.crds.add(object);
    this.store.put({ ...entry, object });
    this.served = undefined;
    if (conflict) this.crds.waiting.set(entry.ref.name, entry.ref);
    else this.crds.waiting.delete(entry.ref.name);
    if (live) this.acceptFreedNames();
  }

  /** A CRD gets the name that it waits for as soon as the other lets it go. */
  private acceptFreedNames(): void {
    for (const ref of this.crds.waiting.values()) {
      const entry = this.store.get(ref);
      if (entry && !this.crds.conflictOf(entry.object)) this.put(entry);
    }
  }

  /** Removes an object and all that goes with it. */
  remove(entry: Entry): Entry[] {
    const removed = [entry, ...this.dependantsOf(entry)];
    for (const { ref } of removed) {
      this.store.remove(ref);
      this.pods.forget(ref);
      if (ref.kind === "Service" && ref.apiVersion === "v1") this.endpoints.forget(ref);
    }
    if (isCrd(entry.object) && this.crds.remove(entry.object)) this.acceptFreedNames();
    this.served = undefined;
    return removed;
  }

  /** What goes when a Namespace or CRD does. */
  dependantsOf({ ref, object }: Entry): Entry[] {
    if (ref.kind === "Namespace" && ref.apiVersion === "v1")
      return this.store.all().filter((each) => each.ref.namespace === ref.name);
    return isCrd(object) ? this.resourcesOf(object) : [];
  }

  /** The stored objects of a stored CRD's kind. */
  resourcesOf(crd: KubeObject): Entry[] {
    const { group, kind } = readCrd(crd);
    return this.crds.get(group, kind) === crd ? this.store.ofKind(group, kind) : [];
  }
}

function withoutKind(api: string): string {
  return api.replace(/\/[A-Z][^/]*$/, "");
}

function guessPlural(kind: string): string {
  const name = kind.toLowerCase();
  if (/[^aeiou]y$/.test(name)) return `${name.slice(0, -1)}ies`;
  return /(s|x|ch|sh)$/.test(name) ? `${name}es` : `${name}s`;
}
