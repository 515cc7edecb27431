// Namespaces, and the quotas and limit ranges in them.
import { type JsonObject, textAt } from "../../../json/value.ts";
import { objectAt } from "../../edit.ts";
import { dnsLabel, qualifiedName } from "../../names.ts";
import { canonicalQuantity, NANO } from "../../quantity.ts";
import type { Group } from "../group.ts";
import type { Part } from "../part.ts";
import { validateAmount, validateContainerResourceName, validateResourceName } from "./resources.ts";

function namespaceDefaults(namespace: JsonObject, minor: number): JsonObject {
  const metadata = objectAt(namespace, "metadata");
  const labels = { ...objectAt(metadata, "labels"), "kubernetes.io/metadata.name": textAt(metadata, "name") };
  return minor >= 21 ? { ...namespace, metadata: { ...metadata, labels } } : namespace;
}

function validateQuota(quota: Part): void {
  const spec = quota.get("spec");
  for (const [name, amount] of spec.entries("hard")) {
    validateResourceName(name, amount);
    validateAmount(name, amount);
  }
  const scopes = spec.get("scopes");
  if (scopes.each().some(({ text }) => scopes.shape?.enumeration?.includes(text) === false))
    scopes.invalid("unsupported scope");
  if (
    ["BestEffort", "Terminating"].some(
      (scope) => scopes.list.includes(scope) && scopes.list.includes(`Not${scope}`),
    )
  )
    scopes.invalid("conflicting scopes");
  for (const expression of spec.get("scopeSelector").items("matchExpressions")) {
    const needsValues = ["In", "NotIn"].includes(expression.asDeclared().get("operator").text);
    if (needsValues)
      expression.need(
        "values",
        "must be at least one value when `operator` is 'In' or 'NotIn' for scope selector",
      );
  }
}

function validateQuotaUpdate(quota: Part, old: Part): void {
  const asSet = (scopes: Part): Part => scopes.withValue([...new Set(scopes.list)].sort());
  asSet(quota.get("spec", "scopes")).immutable(asSet(old.get("spec", "scopes")));
}

/** The bounds that must be in order: the lesser, the greater, and the one that is blamed. */
const ORDER = [
  ["min", "max", "min"],
  ["min", "defaultRequest", "defaultRequest"],
  ["defaultRequest", "max", "defaultRequest"],
  ["defaultRequest", "default", "defaultRequest"],
  ["min", "default", "default"],
  ["default", "max", "default"],
] as const;

function validateLimit(limit: Part): void {
  const type = limit.get("type");
  const isCompute = type.text === "Pod" || type.text === "Container";
  type.follows(qualifiedName);
  if (!isCompute && type.text !== "PersistentVolumeClaim" && !type.text.includes("/"))
    type.invalid("must be a standard limit type or fully qualified");
  for (const key of ["max", "min", "default", "defaultRequest", "maxLimitRequestRatio"])
    for (const [name, amount] of limit.entries(key))
      (isCompute ? validateContainerResourceName : validateResourceName)(name, amount);
  if (type.text === "Pod")
    for (const key of ["default", "defaultRequest"])
      limit.find(key)?.forbidden("may not be specified when `type` is 'Pod'");
  if (
    type.text === "PersistentVolumeClaim" &&
    !limit.get("min").has("storage") &&
    !limit.get("max").has("storage")
  )
    limit
      .get("limits")
      .required("either minimum or maximum storage value is required, but neither was provided");
  const said = (key: string, { value }: Part): string =>
    `${key.replace("Request", " request")} value ${canonicalQuantity(value)}`;
  for (const [lesser, greater, blamed] of ORDER)
    for (const [name, low] of limit.entries(lesser)) {
      const high = limit.get(greater).entry(name);
      if (high.isSet && low.quantity > high.quantity)
        limit
          .get(blamed)
          .entry(name)
          .invalid(`${said(lesser, low)} is greater than ${said(greater, high)}`);
    }
  for (const [name, ratio] of limit.entries("maxLimitRequestRatio")) {
    const [least, most] = [limit.get("min").entry(name), limit.get("max").entry(name)];
    const shown = canonicalQuantity(ratio.value);
    if (ratio.quantity < NANO) ratio.invalid(`ratio ${shown} is less than 1`);
    const widest = least.isSet && most.isSet ? Number(most.quantity) / Number(least.quantity) : Infinity;
    if (Number(ratio.quantity) / Number(NANO) > widest)
      ratio.invalid(`ratio ${shown} is greater than max/min = ${widest.toFixed(6)}`);
  }
}

function validateLimitRange(range: Part): void {
  const types = new Set<string>();
  for (const limit of range.get("spec").items("limits")) {
    validateLimit(limit);
    limit.get("type").unique(types);
  }
}

export const namespaces: Group = {
  kinds: {
    Namespace: { nameRule: () => dnsLabel },
    ResourceQuota: { validate: validateQuota, validateUpdate: validateQuotaUpdate },
    LimitRange: { validate: validateLimitRange },
  },
  defaults: { Namespace: namespaceDefaults },
};
