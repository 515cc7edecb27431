import { dnsLabel, dnsSubdomain, qualifiedName, serviceName } from "../../names.ts";
import { validateCidr, validateEndpointIp, validateIp } from "../addresses.ts";
import type { Group } from "../group.ts";
import { validateLabels } from "../labels.ts";
import { validatePort } from "../numbers.ts";
import type { Part } from "../part.ts";
import {
  isExternal,
  isLoadBalancer,
  needsClusterIp,
  needsHealthCheck,
  needsNodePorts,
  nodePortsOf,
  prepareService,
} from "./service-defaults.ts";

const KUBELET_PORT = 10250;
const ONLY_BALANCERS = "may only be used when `type` is 'LoadBalancer'";

function isHeadless(spec: Part): boolean {
  return spec.get("clusterIP").text === "None";
}

/** Messages name the cluster IP as the first of the list that it is copied to. */
function clusterIp(spec: Part): Part {
  return spec.minor >= 20 ? spec.get("clusterIP").namedAs(spec, "clusterIPs", 0) : spec.get("clusterIP");
}

function validate(service: Part, old: Part | undefined): void {
  const spec = service.get("spec");
  if (!isHeadless(spec) && needsClusterIp(spec.object)) spec.need("ports");
  if (isHeadless(spec) && needsNodePorts(spec.object))
    clusterIp(spec).invalid(`may not be set to 'None' for ${spec.get("type").text} services`);
  if (needsClusterIp(spec.object)) validateAddresses(spec, old);
  else validateExternalName(spec);
  validatePorts(spec, old?.get("spec", "ports"));
  validateLabels(spec.find("selector"));
  for (const key of ["sessionAffinity", "type", "internalTrafficPolicy"]) spec.find(key)?.oneOf();
  const timeout = spec.get("sessionAffinityConfig", "clientIP").find("timeoutSeconds");
  timeout?.between(1, 86400, "must be greater than 0 and less than 86400");
  spec.items("externalIPs").forEach(validateEndpointIp);
  validateBalancer(spec, service.get("metadata", "annotations"));
  const traffic = spec.find("externalTrafficPolicy");
  if (isExternal(spec.object)) traffic?.oneOf();
  else traffic?.invalid("may only be set for externally-accessible services");
  spec
    .find("trafficDistribution")
    ?.oneOf(["PreferClose", ...(spec.minor >= 34 ? ["PreferSameZone", "PreferSameNode"] : [])]);
}

function validateExternalName(spec: Part): void {
  for (const part of [
    spec.find("clusterIP")?.namedAs(spec, "clusterIPs"),
    spec.find("ipFamilies"),
    spec.find("ipFamilyPolicy"),
  ])
    part?.forbidden("may not be set for ExternalName services");
  const name = spec.need("externalName");
  name?.follows(dnsSubdomain, name.text.replace(/\.$/, ""));
}

function validateAddresses(spec: Part, old: Part | undefined): void {
  if (spec.has("clusterIP") && !isHeadless(spec)) validateIp(clusterIp(spec));
  const [addresses, families, policy] = [
    spec.get("clusterIPs"),
    spec.get("ipFamilies"),
    spec.get("ipFamilyPolicy"),
  ];
  if (addresses.isSet && !old && spec.minor >= 21) {
    if (!spec.has("clusterIP")) addresses.invalid("must be empty when `clusterIP` is not specified");
    else if (addresses.list[0] !== spec.get("clusterIP").value)
      addresses.invalid("first value must match `clusterIP`");
  }
  const seen = new Set<string>();
  for (const family of families.each()) {
    family.oneOf(["IPv4", "IPv6"]);
    family.unique(seen);
  }
  if (policy.isSet) policy.oneOf();
  const isSingle = policy.isSet ? policy.text === "SingleStack" : !isHeadless(spec) && spec.minor >= 23;
  if (isSingle && !old && families.list.length === 2)
    policy.invalid(
      "must be 'RequireDualStack' or 'PreferDualStack' when multiple IP families are specified",
      "SingleStack",
    );
}

function validatePorts(spec: Part, oldPorts: Part | undefined): void {
  const ports = spec.items("ports");
  const [names, taken] = [new Set<string>(), new Set<string>()];
  const isTaken = (key: string): boolean => taken.size === taken.add(key).size;
  for (const port of ports) {
    const name = ports.length > 1 ? port.need("name") : port.find("name");
    name?.follows(dnsLabel);
    name?.unique(names);
    for (const key of ["port", "targetPort"]) validatePort(port.get(key));
    port.asDeclared().find("appProtocol")?.follows(qualifiedName);
    const [Protocol, Port] = [port.get("protocol").text, port.get("port").number];
    if (isTaken(`${Protocol} ${Port}`)) port.duplicate({ Port, Protocol });
    if (Port === KUBELET_PORT && isLoadBalancer(spec.object) && spec.minor < 33)
      port.invalid(`may not expose port ${Port} externally since it is used by kubelet`, Port);
    const nodePort = port.find("nodePort");
    if (spec.get("type").text === "ClusterIP")
      nodePort?.forbidden("may not be used when `type` is 'ClusterIP'");
    if (!nodePort || !needsNodePorts(spec.object)) continue;
    if (isTaken(`node ${Protocol} ${nodePort.number}`)) nodePort.duplicate();
    if (!nodePortsOf(oldPorts?.list ?? []).includes(nodePort.number))
      nodePort.between(
        30000,
        32767,
        "provided port is not in the valid range. The range of valid ports is 30000-32767",
      );
  }
}

function validateBalancer(spec: Part, annotations: Part): void {
  const ranges = spec.find("loadBalancerSourceRanges")?.namedAs(spec, "LoadBalancerSourceRanges");
  const annotated = annotations.entry("service.beta.kubernetes.io/load-balancer-source-ranges");
  for (const range of ranges?.each() ?? []) validateCidr(range, range.text.trim());
  if (!ranges && annotated.text.trim())
    for (const range of annotated.text.split(",")) validateCidr(annotated, range.trim());
  if (isLoadBalancer(spec.object)) spec.find("loadBalancerClass")?.follows(qualifiedName);
  else
    for (const part of [
      ranges ?? annotated,
      spec.get("allocateLoadBalancerNodePorts"),
      spec.get("loadBalancerClass"),
    ])
      if (part.isSet) part.forbidden(ONLY_BALANCERS);
  if (!needsHealthCheck(spec.object))
    spec
      .find("healthCheckNodePort")
      ?.invalid("may only be set when `type` is 'LoadBalancer' and `externalTrafficPolicy` is 'Local'");
}

function validateUpdate(service: Part, old: Part): void {
  const [spec, before] = [service.get("spec"), old.get("spec")];
  const both = (needs: typeof isLoadBalancer): boolean => needs(spec.object) && needs(before.object);
  if (both(needsClusterIp)) {
    // An address that the server chose is not known here: the chart may be naming that very one, but it is not "None".
    const moves = before.has("clusterIP")
      ? !spec.get("clusterIP").equals(before.get("clusterIP"))
      : isHeadless(spec);
    if (moves) clusterIp(spec).invalid("may not change once set", [spec.get("clusterIP").text]);
    const [family, oldFamily] = [spec.items("ipFamilies")[0], before.items("ipFamilies")[0]];
    if (oldFamily && !isHeadless(spec)) family?.immutable(oldFamily, "may not change once set");
  }
  if (both(isLoadBalancer))
    spec.get("loadBalancerClass").immutable(before.get("loadBalancerClass"), "may not change once set");
  const check = before.find("healthCheckNodePort");
  if (both(needsHealthCheck) && check && !check.equals(spec.get("healthCheckNodePort")))
    spec.get("healthCheckNodePort").forbidden("field is immutable");
}

export const services: Group = {
  kinds: { Service: { nameRule: serviceName, prepare: prepareService, validate, validateUpdate } },
};
