import { at, type Json, type JsonObject, listAt, sameJson } from "../../../json/value.ts";
import { mapItems, objectAt, withField } from "../../edit.ts";
import type { KubeObject } from "../../types.ts";
import type { Group } from "../group.ts";

type Need = (spec: JsonObject) => boolean;

export const isLoadBalancer: Need = ({ type }) => type === "LoadBalancer";
export const needsClusterIp: Need = ({ type }) => type !== "ExternalName";
export const needsNodePorts: Need = (spec) => spec.type === "NodePort" || isLoadBalancer(spec);
export const needsHealthCheck: Need = (spec) =>
  isLoadBalancer(spec) && spec.externalTrafficPolicy === "Local";

export const isExternal: Need = (spec) =>
  needsNodePorts(spec) || (spec.type === "ClusterIP" && !!spec.externalIPs);

function specDefaults(given: JsonObject): JsonObject {
  const spec: JsonObject = { type: "ClusterIP", sessionAffinity: "None", ...given };
  if (spec.sessionAffinity === "None") delete spec.sessionAffinityConfig;
  if (needsNodePorts(spec)) spec.externalTrafficPolicy ??= "Cluster";
  return spec;
}

export const serviceDefaults: Group = {
  defaults: {
    Service: { spec: {} },
    ServiceSpec: specDefaults,
    ServicePort: (port) => ({ protocol: "TCP", targetPort: port.port ?? 0, ...port }),
  },
};

/** Fields that only some Services may have, and whether the server keeps the stored value when an update has none. */
const DEPENDENT: [key: string, needs: Need, isKept: boolean][] = [
  ["clusterIP", needsClusterIp, true],
  ["clusterIPs", needsClusterIp, true],
  ["ipFamilies", needsClusterIp, false],
  ["ipFamilyPolicy", needsClusterIp, false],
  ["healthCheckNodePort", needsHealthCheck, true],
  ["allocateLoadBalancerNodePorts", isLoadBalancer, false],
  ["loadBalancerClass", isLoadBalancer, false],
  ["externalTrafficPolicy", isExternal, false],
];

/** An update keeps what was allocated, and sheds what the new type has no use for unless it changes that too. */
export function prepareService(service: KubeObject, live: KubeObject | undefined): KubeObject {
  if (!live) return service;
  const [given, before] = [objectAt(service, "spec"), objectAt(live, "spec")];
  let spec = given;
  for (const [key, needs, isKept] of DEPENDENT) {
    if (!needs(before)) continue;
    if (!needs(given) && sameJson(given[key], before[key])) spec = withField(spec, key, undefined);
    if (needs(given) && isKept) spec = withField(spec, key, given[key] ?? before[key]);
  }
  if (
    spec.clusterIP &&
    spec.clusterIP !== before.clusterIP &&
    spec.clusterIPs &&
    sameJson(spec.clusterIPs, before.clusterIPs)
  )
    spec = withField(spec, "clusterIPs", [spec.clusterIP]);
  if (needsNodePorts(before) && spec.ports)
    spec = withField(spec, "ports", carryNodePorts(spec, listAt(before, "ports")));
  return withField(service, "spec", spec);
}

function carryNodePorts(spec: JsonObject, oldPorts: Json[]): Json[] {
  const ports = listAt(spec, "ports");
  const [wanted, held] = [nodePortsOf(ports), nodePortsOf(oldPorts)];
  const setEach = (nodePort: (port: JsonObject) => Json | undefined): Json[] =>
    mapItems(ports, (port) => withField(objectAt(port), "nodePort", nodePort(objectAt(port))));
  if (!needsNodePorts(spec))
    return wanted.every((port) => held.includes(port)) ? setEach(() => undefined) : ports;
  return setEach(({ name, nodePort }) => {
    const earlier = at(
      oldPorts.find((old) => at(old, "name") === name),
      "nodePort",
    );
    return nodePort ?? (earlier && wanted.includes(earlier) ? undefined : earlier);
  });
}

export function nodePortsOf(ports: Json[]): Json[] {
  return ports.map((port) => at(port, "nodePort")).filter((port) => port !== undefined);
}
