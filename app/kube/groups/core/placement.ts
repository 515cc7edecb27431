// Where a pod may run: affinity, tolerations, and spreading.
import { dnsLabel, dnsSubdomain, labelValue, qualifiedName } from "../../names.ts";
import { validateOperands, validateSelector } from "../labels.ts";
import type { Part } from "../part.ts";

const REQUIRED = "requiredDuringSchedulingIgnoredDuringExecution";
const PREFERRED = "preferredDuringSchedulingIgnoredDuringExecution";
const WEIGHT = "must be in the range 1-100";

export function validateAffinity(affinity: Part): void {
  const node = affinity.get("nodeAffinity");
  validateNodeSelector(node.find(REQUIRED));
  for (const term of node.items(PREFERRED)) {
    term.get("weight").between(1, 100, WEIGHT);
    validateNodeTerm(term.get("preference"), false);
  }
  for (const pods of [affinity.get("podAffinity"), affinity.get("podAntiAffinity")]) {
    pods.items(REQUIRED).forEach(validatePodTerm);
    for (const term of pods.items(PREFERRED)) {
      term.get("weight").between(1, 100, WEIGHT);
      validatePodTerm(term.get("podAffinityTerm"));
    }
  }
}

export function validateNodeSelector(selector: Part | undefined): void {
  const terms = selector?.need("nodeSelectorTerms", "must have at least one node selector term");
  for (const term of terms?.each() ?? []) validateNodeTerm(term, term.minor >= 33);
}

function validateNodeTerm(term: Part, checksValues: boolean): void {
  for (const expression of term.items("matchExpressions")) {
    const values = expression.get("values");
    if (!["Gt", "Lt"].includes(expression.get("operator").text)) validateOperands(expression);
    else if (values.list.length !== 1)
      values.required("must be specified single value when `operator` is 'Lt' or 'Gt'");
    expression.get("key").follows(qualifiedName);
    if (checksValues) for (const value of values.each()) value.follows(labelValue);
  }
  for (const expression of term.items("matchFields")) {
    const [key, operator, values] = [
      expression.get("key"),
      expression.get("operator"),
      expression.get("values"),
    ];
    if (!["In", "NotIn"].includes(operator.text)) operator.invalid("not a valid selector operator");
    else if (values.list.length !== 1)
      values.required("must be only one value when `operator` is 'In' or 'NotIn' for node field selector");
    if (key.text !== "metadata.name") key.invalid("not a valid field selector key");
    else for (const value of values.each()) value.follows(dnsSubdomain);
  }
}

function validatePodTerm(term: Part): void {
  validateSelector(term.find("labelSelector"));
  validateSelector(term.find("namespaceSelector"));
  for (const namespace of term.items("namespaces")) namespace.namedAs(term, "namespace").follows(dnsLabel);
  for (const key of ["matchLabelKeys", "mismatchLabelKeys"]) validateLabelKeys(term, key);
  term.need("topologyKey", "can not be empty")?.follows(qualifiedName);
}

function validateLabelKeys(term: Part, key: string): void {
  if (!term.has("labelSelector"))
    term.find(key)?.forbidden("must not be specified when labelSelector is not set");
  for (const label of term.items(key)) label.follows(qualifiedName);
}

export function validateTolerations(tolerations: Part[]): void {
  for (const toleration of tolerations) {
    const [operator, value, effect] = [
      toleration.get("operator"),
      toleration.get("value"),
      toleration.get("effect"),
    ];
    toleration.find("key")?.follows(qualifiedName);
    if (!toleration.has("key") && operator.text !== "Exists")
      operator.invalid(
        'operator must be Exists when `key` is empty, which means "match all values and all keys"',
      );
    if (toleration.has("tolerationSeconds") && effect.text !== "NoExecute")
      effect.invalid("effect must be 'NoExecute' when `tolerationSeconds` is set");
    if (!operator.isSet || operator.text === "Equal") value.namedAs(operator).follows(labelValue);
    else if (operator.text === "Exists" && value.isSet)
      value.namedAs(operator).invalid("value must be empty when `operator` is 'Exists'");
    else operator.oneOf();
    if (effect.isSet) effect.oneOf(["NoSchedule", "PreferNoSchedule", "NoExecute"]);
  }
}

export function validateSpread(constraints: Part[]): void {
  const seen = new Set<string>();
  for (const constraint of constraints) {
    const [key, action] = [constraint.get("topologyKey"), constraint.get("whenUnsatisfiable")];
    constraint.get("maxSkew").between(1, Infinity, "must be greater than zero");
    constraint.need("topologyKey", "can not be empty");
    action.oneOf();
    key
      .namedAs(constraint, "{topologyKey, whenUnsatisfiable}")
      .withValue(`{${key.text}, ${action.text}}`)
      .unique(seen);
    const domains = constraint.find("minDomains");
    domains?.between(1, Infinity, "must be greater than zero");
    if (action.text !== "DoNotSchedule")
      domains?.invalid(`can only use minDomains if whenUnsatisfiable=DoNotSchedule, not ${action.text}`);
    for (const policy of ["nodeAffinityPolicy", "nodeTaintsPolicy"]) constraint.find(policy)?.oneOf();
    validateLabelKeys(constraint, "matchLabelKeys");
    if (constraint.minor >= 27) validateSelector(constraint.find("labelSelector"));
  }
}
