import { at, textAt, type Json } from "../../json/value.ts";
import { objectAt } from "../edit.ts";
import type { ObjectRef } from "../types.ts";
import type { Entry, ObjectStore } from "./object-store.ts";

interface ServiceName {
  namespace: string;
  name: string;
}

export function serviceNamed(reference: Json | undefined): ServiceName {
  return { namespace: textAt(reference, "namespace"), name: textAt(reference, "name") };
}

/** The Service behind a webhook's `clientConfig`, be it named or in its URL. */
export function serviceBehind(clientConfig: Json | undefined): ServiceName | undefined {
  if (at(clientConfig, "service")) return serviceNamed(at(clientConfig, "service"));
  const inCluster = /^https:\/\/([^./:]+)\.([^./:]+)\.svc(\.cluster\.local\.?)?($|[:/])/;
  const [, name, namespace] = inCluster.exec(textAt(clientConfig, "url")) ?? [];
  return name && namespace ? { name, namespace } : undefined;
}

function keyOf({ namespace, name }: ServiceName): string {
  return `${namespace}/${name}`;
}

/** Which Services have a running pod behind them. */
export class Endpoints {
  private ready = new Set<string>();

  constructor(private readonly store: ObjectStore) {}

  clone(store: ObjectStore): Endpoints {
    const copy = new Endpoints(store);
    copy.ready = new Set(this.ready);
    return copy;
  }

  /** Takes a Service to be answering, whether or not it is stored. */
  presume(service: ServiceName): void {
    this.ready.add(keyOf(service));
  }

  forget(service: ServiceName): void {
    this.ready.delete(keyOf(service));
  }

  awaitsPods({ ref, object }: Entry): boolean {
    const isService = ref.kind === "Service" && ref.apiVersion === "v1";
    return isService && !!at(object, "spec", "selector") && !this.ready.has(keyOf(ref));
  }

  /** Lets each of the Services answer that selects the pods of one of these workloads. */
  serveFrom(running: Entry[], services: Entry[]): void {
    const podsByLabel = new Map<string, Entry[]>();
    for (const workload of running) {
      if (workload.ref.kind === "Job" || at(workload.object, "spec", "replicas") === 0) continue;
      for (const key of labelKeys(podLabels(workload), workload.ref)) {
        if (!podsByLabel.get(key)?.push(workload)) podsByLabel.set(key, [workload]);
      }
    }
    for (const { ref, object } of services) {
      const wanted = labelKeys(at(object, "spec", "selector"), ref);
      const [candidates = []] = wanted
        .map((key) => podsByLabel.get(key) ?? [])
        .sort((a, b) => a.length - b.length);
      const selects = (pod: Entry): boolean =>
        wanted.every((key) => labelKeys(podLabels(pod), pod.ref).includes(key));
      if (candidates.some(selects)) this.presume(ref);
    }
  }

  /** Why a call to the Service fails, if it does. */
  whyDown(service: ServiceName): string | undefined {
    if (this.ready.has(keyOf(service))) return undefined;
    const stored = this.store.get({ apiVersion: "v1", kind: "Service", ...service });
    const name = JSON.stringify(service.name);
    if (!stored) return `service ${name} not found`;
    return at(stored.object, "spec", "type") === "ExternalName"
      ? undefined
      : `no endpoints available for service ${name}`;
  }

  /** The error of a call to a webhook, if it fails. A URL outside the cluster is taken to answer. */
  call(clientConfig: Json | undefined, timeoutSeconds: number): string | undefined {
    const service = serviceBehind(clientConfig);
    const why = service && this.whyDown(service);
    if (!why) return undefined;
    const port = at(clientConfig, "service", "port") ?? 443;
    const path = textAt(clientConfig, "service", "path") || "/";
    const url =
      textAt(clientConfig, "url") ||
      `https://${service.name}.${service.namespace}.svc:${Number(port)}${path}`;
    return `Post "${url}?timeout=${timeoutSeconds}s": ${why}`;
  }
}

function podLabels({ ref, object }: Entry): Json | undefined {
  return at(ref.kind === "Pod" ? object : at(object, "spec", "template"), "metadata", "labels");
}

function labelKeys(labels: Json | undefined, { namespace }: ObjectRef): string[] {
  return Object.entries(objectAt(labels)).map(([key, value]) => JSON.stringify([namespace, key, value]));
}
