import { isOutside, validateCidr } from "./addresses.ts";
import type { Group } from "./group.ts";
import { validateSelector } from "./labels.ts";
import { validatePort } from "./numbers.ts";
import type { Part } from "./part.ts";

function validate(policy: Part): void {
  const spec = policy.get("spec");
  validateSelector(spec.find("podSelector"));
  for (const rule of [...spec.items("ingress"), ...spec.items("egress")]) {
    rule.items("ports").forEach(validatePortRange);
    [...rule.items("from"), ...rule.items("to")].forEach(validatePeer);
  }
  const types = spec.get("policyTypes");
  if (types.list.length > 2) types.invalid("may not specify more than two policyTypes");
  else for (const type of types.each()) type.oneOf(["Ingress", "Egress"]);
}

function validatePortRange(range: Part): void {
  range.find("protocol")?.oneOf(["TCP", "UDP", "SCTP"]);
  const [port, end] = [range.find("port"), range.find("endPort")];
  if (!port) return end?.invalid("may not be specified when `port` is not specified");
  validatePort(port);
  if (typeof port.value === "string") return end?.invalid("may not be specified when `port` is non-numeric");
  end?.between(port.number, Infinity, "must be greater than or equal to `port`");
  if (end) validatePort(end);
}

function validatePeer(peer: Part): void {
  const selectors = ["podSelector", "namespaceSelector"].flatMap((key) => peer.find(key) ?? []);
  selectors.forEach(validateSelector);
  const block = peer.find("ipBlock");
  if (!block) return selectors.length > 0 ? undefined : peer.required("must specify a peer");
  if (selectors.length > 0) peer.forbidden("may not specify both ipBlock and another peer");
  const cidr = block.need("cidr");
  if (!cidr) return;
  validateCidr(cidr);
  for (const except of block.items("except")) {
    validateCidr(except);
    if (isOutside(except.text, cidr.text)) except.invalid("must be a strict subset of `cidr`");
  }
}

export const networkPolicies: Group = { kinds: { NetworkPolicy: { validate } } };
