import { at, type Json, type JsonObject, listAt } from "../../json/value.ts";
import type { Cluster } from "../cluster/cluster.ts";
import type { Entry } from "../cluster/object-store.ts";
import { objectAt } from "../edit.ts";
import { aggregate, Field, invalidObject } from "../field.ts";
import { NANO } from "../quantity.ts";
import type { FieldProblem, KubeObject, Refusal } from "../types.ts";
import { type Amounts, amountsAt, podTotal, shown } from "./amounts.ts";
import { containersOf, isCore, type Path } from "./pods.ts";
import { type AdmissionRequest, forbidden } from "./request.ts";

function limitsOf({ object }: Entry, type: string): Json[] {
  return listAt(object, "spec", "limits").filter((limit) => at(limit, "type") === type);
}

/** A pod with the requests and limits that it gets where it names none: from its own limits, and then from these ranges. */
export function withDefaultResources(pod: KubeObject, ranges: Entry[]): KubeObject {
  let [limits, requests]: [JsonObject, JsonObject] = [{}, {}];
  for (const item of ranges.flatMap((range) => limitsOf(range, "Container"))) {
    const limit = { ...objectAt(item, "max"), ...objectAt(item, "default") };
    limits = { ...limit, ...limits };
    requests = { ...objectAt(item, "min"), ...limit, ...objectAt(item, "defaultRequest"), ...requests };
  }
  const filled = (container: Json): Json => {
    const own = objectAt(container, "resources", "limits");
    const resources = {
      ...objectAt(container, "resources"),
      ...(Object.keys({ ...limits, ...own }).length > 0 && { limits: { ...limits, ...own } }),
      requests: { ...requests, ...own, ...objectAt(container, "resources", "requests") },
    };
    const isBare = Object.keys(resources.requests).length === 0;
    return isBare ? container : { ...objectAt(container), resources };
  };
  const spec = { ...objectAt(pod, "spec") };
  for (const key of ["initContainers", "containers"])
    if (spec[key]) spec[key] = listAt(spec, key).map(filled);
  return { ...pod, spec };
}

interface Demand {
  type: string;
  requests: Amounts;
  /** A claim has none. */
  limits?: Amounts;
  path: Path;
}

function demandsOf(object: KubeObject | undefined): Demand[] {
  if (isCore(object, "PersistentVolumeClaim")) {
    const path = ["spec", "resources", "requests"];
    return [{ type: "PersistentVolumeClaim", requests: amountsAt(object, ...path), path }];
  }
  if (!isCore(object, "Pod")) return [];
  return [
    ...containersOf(object).map(({ value, path }) => ({
      type: "Container",
      requests: amountsAt(value, "resources", "requests"),
      limits: amountsAt(value, "resources", "limits"),
      path: [...path, "resources"],
    })),
    {
      type: "Pod",
      requests: podTotal(object, "requests"),
      limits: podTotal(object, "limits"),
      path: ["spec"],
    },
  ];
}

/** Judges a new pod, which has its defaults by now, or a claim. */
export function checkLimitRanges(cluster: Cluster, request: AdmissionRequest): Refusal | undefined {
  if (request.old && isCore(request.object, "Pod")) return undefined;
  const demands = demandsOf(request.object);
  for (const range of cluster.store.inNamespace("LimitRange", request.ref.namespace)) {
    const invalid = demands.flatMap(requestsOverLimits);
    if (invalid.length > 0)
      return { ...invalidObject("admission-policy", request.ref, invalid), blocker: range.ref };
    const fields = demands.flatMap((demand) =>
      limitsOf(range, demand.type)
        .flatMap((limit) => [
          ...underMinimum(limit, demand),
          ...overMaximum(limit, demand),
          ...overRatio(limit, demand),
        ])
        .map((message) => ({ path: demand.path, message })),
    );
    if (fields.length > 0) return forbidden(request, range.ref, aggregate(fields), fields);
  }
  return undefined;
}

/** A default limit may be below the request that a container names. */
function requestsOverLimits({ type, requests, limits, path }: Demand): FieldProblem[] {
  return [...(type === "Container" ? requests : [])].flatMap(([name, request]) => {
    const limit = limits?.get(name) ?? request;
    const words = `must be less than or equal to ${name} limit of ${shown(name, limit)}`;
    return request > limit ? [Field.at(...path, "requests").invalid(shown(name, request), words)] : [];
  });
}

function underMinimum(item: Json, { type, requests, limits }: Demand): string[] {
  return [...amountsAt(item, "min")].flatMap(([name, least]) => {
    const lead = `minimum ${name} usage per ${type} is ${shown(name, least)}`;
    const [request, limit = least] = [requests.get(name), limits?.get(name)];
    if (request === undefined) return [`${lead}.  No request is specified`];
    if (request < least) return [`${lead}, but request is ${shown(name, request)}`];
    return limit < least ? [`${lead}, but limit is ${shown(name, limit)}`] : [];
  });
}

function overMaximum(item: Json, { type, requests, limits }: Demand): string[] {
  return [...amountsAt(item, "max")].flatMap(([name, most]) => {
    const lead = `maximum ${name} usage per ${type} is ${shown(name, most)}`;
    const [request = 0n, limit] = [requests.get(name), limits ? limits.get(name) : 0n];
    if (limit === undefined) return [`${lead}.  No limit is specified`];
    if (limit > most) return [`${lead}, but limit is ${shown(name, limit)}`];
    return request > most ? [`${lead}, but request is ${shown(name, request)}`] : [];
  });
}

function overRatio(item: Json, { type, requests, limits }: Demand): string[] {
  return [...amountsAt(item, "maxLimitRequestRatio")].flatMap(([name, most]) => {
    if (!limits) return [];
    const lead = `${name} max limit to request ratio per ${type} is ${shown("", most)}, but`;
    const [request, limit] = [requests.get(name), limits.get(name)];
    if (!request) return [`${lead} no request is specified or request is 0`];
    if (!limit) return [`${lead} no limit is specified or limit is 0`];
    const ratio = (Number(limit) / Number(request)).toFixed(6);
    return limit * NANO > most * request ? [`${lead} provided ratio is ${ratio}`] : [];
  });
}
