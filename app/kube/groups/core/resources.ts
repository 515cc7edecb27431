import { qualifiedName } from "../../names.ts";
import { canonicalQuantity, NANO } from "../../quantity.ts";
import type { Part } from "../part.ts";

const FOR_CONTAINERS = /^(cpu|memory|ephemeral-storage|hugepages-.*)$/;
const OTHER_STANDARD =
  /^((requests|limits)\.(cpu|memory|ephemeral-storage)|requests\.(storage|hugepages-.*)|storage|pods|resourcequotas|services(\.nodeports|\.loadbalancers)?|replicationcontrollers|secrets|configmaps|persistentvolumeclaims)$/;

/** Such as a GPU: it comes in whole units, and cannot be overcommitted. */
function isExtended(name: string): boolean {
  return name.includes("/") && !name.includes("kubernetes.io/") && !name.startsWith("requests.");
}

export function validateResourceName(
  name: string,
  entry: Part,
  unknown = "must be a standard resource type or fully qualified",
): void {
  entry.follows(qualifiedName, name);
  if (!name.includes("/") && !FOR_CONTAINERS.test(name) && !OTHER_STANDARD.test(name))
    entry.invalid(unknown, name);
}

export function validateContainerResourceName(name: string, entry: Part): void {
  if (FOR_CONTAINERS.test(name)) return;
  validateResourceName(name, entry);
  if (!name.includes("/")) entry.invalid("must be a standard resource for containers", name);
}

export function validateAmount(name: string, amount: Part): void {
  const { quantity } = amount;
  if (quantity < 0n) amount.invalid("must be greater than or equal to 0");
  if (isExtended(name) && quantity % NANO !== 0n) amount.invalid("must be an integer");
}

export function validateResources(resources: Part, pod: Part): void {
  if (!resources.isSet) return;
  const [limits, requests] = [resources.get("limits"), resources.get("requests")];
  const amounts = [...resources.entries("limits"), ...resources.entries("requests")];
  for (const [name, amount] of amounts) {
    validateContainerResourceName(name, amount);
    validateAmount(name, amount);
  }
  for (const [name, request] of resources.entries("requests")) {
    const limit = limits.entry(name);
    const mustEqual = isExtended(name) || name.startsWith("hugepages-");
    if (!limit.isSet) {
      if (mustEqual) limits.required("Limit must be set for non overcommitable resources");
    } else if (mustEqual ? millis(request) !== millis(limit) : millis(request) > millis(limit)) {
      const detail = `must be ${mustEqual ? "" : "less than or "}equal to ${name} limit of ${canonicalQuantity(limit.value)}`;
      request.namedAs(requests).invalid(detail);
    }
  }
  const names = amounts.map(([name]) => name);
  if (
    names.some((name) => name.startsWith("hugepages-")) &&
    !names.includes("cpu") &&
    !names.includes("memory")
  )
    resources.forbidden("HugePages require cpu or memory");
  const known = pod.items("resourceClaims").map((claim) => claim.get("name").text);
  for (const claim of resources.items("claims"))
    if (!known.includes(claim.get("name").text)) claim.get("name").namedAs(claim).notFound();
}

/** The server rounds a list of resources up to thousandths. */
function millis({ quantity }: Part): bigint {
  const milli = NANO / 1000n;
  return (quantity + milli - 1n) / milli;
}

/** The resources of the pod as a whole. */
export function validatePodResources(pod: Part): void {
  const resources = pod.get("resources");
  validateResources(resources, pod);
  for (const [name, limit] of resources.entries("limits"))
    for (const container of pod.items("containers")) {
      const own = container.get("resources", "limits").entry(name);
      const detail = `must be less than or equal to pod limits of ${canonicalQuantity(limit.value)}`;
      if (own.quantity > limit.quantity) own.invalid(detail);
    }
}
