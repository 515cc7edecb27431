import { validateClientConfig } from "../crds/conversion.ts";
import { dns1035Label, dnsSubdomain, qualifiedName } from "../names.ts";
import type { Group, Strategy } from "./group.ts";
import { validateSelector } from "./labels.ts";
import type { Part } from "./part.ts";

const SIDE_EFFECTS = ["None", "NoneOnDryRun"];

const webhookConfiguration: Strategy = {
  validate(configuration, old) {
    // What v1 demands is waived for a configuration that was made without it, as v1beta1 allowed.
    const isV1 = configuration.get("apiVersion").text.endsWith("/v1");
    const wasLax = old
      ?.items("webhooks")
      .some((webhook) => !SIDE_EFFECTS.includes(webhook.get("sideEffects").text));
    const names = new Set<string>();
    for (const webhook of configuration.items("webhooks")) {
      validateWebhook(webhook, isV1, isV1 && !wasLax);
      if (isV1) webhook.find("name")?.unique(names);
    }
  },
};

function validateWebhook(webhook: Part, isV1: boolean, hasNoSideEffects: boolean): void {
  const name = webhook.need("name");
  name?.follows(dnsSubdomain);
  if (name && name.text.split(".").length < 3)
    name.invalid("should be a domain with at least three segments separated by dots");
  webhook.items("rules").forEach(validateRule);
  validateMatching(webhook);
  webhook.find("failurePolicy")?.oneOf(["Fail", "Ignore"]);
  if (hasNoSideEffects)
    webhook.need("sideEffects", `must specify one of ${SIDE_EFFECTS.join(", ")}`)?.oneOf(SIDE_EFFECTS);
  webhook.find("timeoutSeconds")?.between(1, 30, "the timeout value must be between 1 and 30 seconds");
  webhook.find("reinvocationPolicy")?.oneOf(["IfNeeded", "Never"]);
  const config = webhook.get("clientConfig");
  webhook.report(...validateClientConfig(config.value, config.field));
  validateConditions(webhook);
  if (isV1) webhook.need("admissionReviewVersions", "must specify one of v1, v1beta1");
  const versions = webhook.get("admissionReviewVersions");
  const seen = new Set<string>();
  for (const version of versions.each()) {
    if (seen.has(version.text)) version.invalid("duplicate version");
    seen.add(version.text);
    version.follows(dns1035Label);
  }
  if (versions.isSet && !seen.has("v1") && !seen.has("v1beta1"))
    versions.invalid("must include at least one of v1, v1beta1");
}

function validateMatching(matching: Part): void {
  matching.find("matchPolicy")?.oneOf(["Equivalent", "Exact"]);
  for (const key of ["namespaceSelector", "objectSelector"]) validateSelector(matching.find(key));
  for (const key of ["resourceRules", "excludeResourceRules"]) matching.items(key).forEach(validateRule);
}

function validateRule(rule: Part): void {
  for (const key of ["operations", "apiGroups", "apiVersions"]) {
    const list = rule.need(key);
    if (list?.list.includes("*") && list.list.length > 1)
      list.invalid(
        `if '*' is present, must not specify other ${key.replace("apiG", "API g").replace("apiV", "API v")}`,
      );
  }
  const resources = rule.asDeclared().need("resources");
  for (const item of [...rule.items("apiVersions"), ...rule.items("resources")])
    if (!item.text) item.required();
  rule.find("scope")?.oneOf(["*", "Cluster", "Namespaced"]);
  if (!resources) return;
  const wildcards = new Set<string>();
  for (const resource of resources.each()) {
    const [name, subresource] = resource.text.split("/");
    if (subresource === undefined || resource.text === "*/*") continue;
    const covering = [`${name}/*`, `*/${subresource}`].find((each) => wildcards.has(each));
    if (covering) resource.invalid(`if '${covering}' is present, must not specify ${resource.text}`);
    wildcards.add(resource.text);
  }
  if (resources.list.includes("*/*") && resources.list.length > 1)
    resources.invalid("if '*/*' is present, must not specify other resources");
  // The server looks only at the last resource without a subresource.
  const last = resources.each().findLast(({ text }) => text && !text.includes("/"));
  if (resources.list.includes("*") && last?.text !== "*")
    resources.invalid("if '*' is present, must not specify other resources without subresources");
}

function validateConditions(owner: Part): void {
  const names = new Set<string>();
  for (const condition of owner.items("matchConditions")) {
    condition.asDeclared().find("name")?.follows(qualifiedName);
    condition.find("name")?.unique(names);
  }
}

function validatePolicy(policy: Part): void {
  const spec = policy.get("spec").asDeclared();
  const constraints = spec.need("matchConstraints");
  constraints?.need("resourceRules");
  if (constraints) validateMatching(constraints);
  for (const key of ["apiVersion", "kind"]) spec.find("paramKind")?.need(key);
  validateConditions(spec);
  for (const key of ["variables", "validations", "auditAnnotations"])
    for (const item of spec.items(key)) item.asDeclared();
  if (spec.has("validations") || spec.has("auditAnnotations")) return;
  for (const key of ["validations", "auditAnnotations"])
    spec.need(key, "validations or auditAnnotations must contain at least one item");
}

function validateBinding(binding: Part): void {
  const spec = binding.get("spec");
  spec.need("policyName")?.follows(dnsSubdomain);
  const parameters = spec.find("paramRef");
  parameters?.need("parameterNotFoundAction")?.oneOf(["Deny", "Allow"]);
  if (parameters?.has("selector"))
    parameters.find("name")?.forbidden("name and selector are mutually exclusive");
  else if (parameters && !parameters.has("name"))
    parameters.required("one of name or selector must be specified");
  validateMatching(spec.get("matchResources"));
  const actions = spec.need("validationActions", "at least one validation action is required");
  const seen = new Set<string>();
  for (const action of actions?.each() ?? []) {
    action.oneOf(actions?.shape?.enumeration);
    action.unique(seen);
  }
  if (actions?.list.includes("Deny") && actions.list.includes("Warn"))
    actions.invalid(
      "must not contain both Deny and Warn (repeating the same validation failure information in the API response and headers serves no purpose)",
    );
}

export const admissionRegistration: Group = {
  defaults: { RuleWithOperations: { scope: "*" }, NamedRuleWithOperations: { scope: "*" } },
  kinds: {
    MutatingWebhookConfiguration: webhookConfiguration,
    ValidatingWebhookConfiguration: webhookConfiguration,
    ValidatingAdmissionPolicy: { validate: validatePolicy },
    ValidatingAdmissionPolicyBinding: { validate: validateBinding },
  },
};
