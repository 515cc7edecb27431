import {
  dnsLabel,
  dnsSubdomain,
  domainPrefixedPath,
  pathSegment,
  portName,
  serviceName,
  wildcardDomain,
} from "../names.ts";
import { isIp } from "./addresses.ts";
import type { Group } from "./group.ts";
import { validatePort } from "./numbers.ts";
import type { Part } from "./part.ts";

function validateIngress(ingress: Part, old: Part | undefined): void {
  const spec = ingress.get("spec");
  const isV1 = ingress.get("apiVersion").text.endsWith("/v1");
  const fallback = isV1 ? "defaultBackend" : "backend";
  if (spec.has(fallback)) validateBackend(spec.get(fallback), isV1);
  else if (!spec.has("rules")) spec.invalid(`either \`${fallback}\` or \`rules\` must be specified`, null);
  for (const rule of spec.items("rules")) {
    const host = rule.get("host");
    if (isIp(host.text)) host.invalid("must be a DNS name, not an IP address");
    if (host.isSet) validateHost(host);
    // The beta API never looked below a wildcard host.
    if (!isV1 && host.text.includes("*")) continue;
    for (const path of rule.find("http")?.need("paths")?.each() ?? []) {
      validatePath(path, isV1);
      validateBackend(path.get("backend"), isV1);
    }
  }
  for (const tls of spec.items("tls")) {
    tls.items("hosts").forEach(validateHost);
    if (isV1) tls.find("secretName")?.follows(dnsSubdomain);
  }
  const className = spec.find("ingressClassName");
  className?.follows(dnsSubdomain);
  const annotation = ingress
    .get("metadata", "annotations")
    .namedAs(ingress, "annotations")
    .find("kubernetes.io/ingress.class");
  if (old || !className || !annotation) return;
  if (ingress.minor < 26) annotation.invalid("can not be set when the class field is also set");
  else if (annotation.text !== className.text)
    annotation.invalid("must match `ingressClassName` when both are specified");
}

function validateHost(host: Part): void {
  host.follows(host.text.includes("*") ? wildcardDomain : dnsSubdomain);
}

function validatePath(item: Part, isV1: boolean): void {
  const type = isV1 ? item.need("pathType", "pathType must be specified") : item.find("pathType");
  type?.oneOf(["Exact", "ImplementationSpecific", "Prefix"]);
  const path = item.get("path");
  const isLiteral = type?.text === "Exact" || type?.text === "Prefix";
  if ((isLiteral || path.isSet) && !path.text.startsWith("/")) path.invalid("must be an absolute path");
  if (!isLiteral) return;
  for (const sequence of ["//", "/./", "/../", "%2f", "%2F"])
    if (path.text.includes(sequence)) path.invalid(`must not contain '${sequence}'`);
  for (const suffix of ["/..", "/."])
    if (path.text.endsWith(suffix)) path.invalid(`cannot end with '${suffix}'`);
}

function validateBackend(backend: Part, isV1: boolean): void {
  const [resource, service] = [backend.find("resource"), backend.find("service")];
  if (resource && service) return backend.invalid("cannot set both resource and service backends", "");
  if (resource) return validateReference(resource);
  if (!isV1) {
    backend.need("serviceName")?.follows(serviceName(backend.minor));
    return validatePort(backend.get("servicePort"));
  }
  if (!service) return backend.invalid("resource or service backend is required", "");
  service.need("name")?.follows(serviceName(backend.minor));
  const [name, number] = [service.get("port").find("name"), service.get("port").find("number")];
  if (name && number) backend.invalid("cannot set both port name & port number", "");
  else if (number) validatePort(number);
  else if (name) name.follows(portName);
  else backend.required("port name or number is required");
}

function validateReference(reference: Part): void {
  reference.find("apiGroup")?.follows(dnsSubdomain);
  for (const key of ["kind", "name"]) reference.need(key)?.follows(pathSegment);
}

function validateClass(ingressClass: Part): void {
  const spec = ingressClass.get("spec");
  const controller = spec.need("controller");
  if (controller && controller.text.length > 250) spec.report(controller.field.tooLong(250, spec.minor));
  controller?.follows(domainPrefixedPath);
  const parameters = spec.find("parameters");
  if (!parameters) return;
  validateReference(parameters);
  parameters.find("scope")?.oneOf(["Cluster", "Namespace"]);
  if (parameters.get("scope").text === "Namespace")
    parameters.need("namespace", "`parameters.scope` is set to 'Namespace'")?.follows(dnsLabel);
  else parameters.find("namespace")?.forbidden("`parameters.scope` is set to 'Cluster'");
}

export const ingresses: Group = {
  kinds: {
    Ingress: { validate: validateIngress },
    IngressClass: {
      validate: validateClass,
      validateUpdate: (object, old) =>
        object.get("spec", "controller").immutable(old.get("spec", "controller")),
    },
  },
};
