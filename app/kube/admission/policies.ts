// Which ValidatingAdmissionPolicies judge a request, and with which parameters.
import { at, type Json, listAt, textAt, textsAt } from "../../json/value.ts";
import type { Cluster } from "../cluster/cluster.ts";
import type { Entry } from "../cluster/object-store.ts";
import { builtInShape } from "../decode/built-in-shape.ts";
import { apiVersionOf, groupOf } from "../objects.ts";
import { withPatterns } from "../resources/patterns.ts";
import type { FieldProblem, KubeObject, Refusal } from "../types.ts";
import { encoded } from "./encoded.ts";
import { ruleMatches, selectorsMatch } from "./matching.ts";
import { type AdmissionRequest, asReviewed, forbidden, namespaceRef } from "./request.ts";
import { selects } from "./selectors.ts";
import { ADMISSION_GROUP } from "./webhooks.ts";

export interface BoundPolicy {
  policy: Entry;
  binding: Entry;
}

/** The policies that can deny the request. `Warn` and `Audit` do not stop it. */
export function policiesFor(cluster: Cluster, request: AdmissionRequest): BoundPolicy[] {
  // Or a broken policy could never be removed.
  if (request.served.group === ADMISSION_GROUP && request.served.kind.includes("AdmissionPolicy")) return [];
  const bindings = cluster.store.ofKind(ADMISSION_GROUP, "ValidatingAdmissionPolicyBinding");
  return cluster.store
    .ofKind(ADMISSION_GROUP, "ValidatingAdmissionPolicy")
    .filter(({ object }) => matches(cluster, at(object, "spec", "matchConstraints"), request))
    .flatMap((policy) =>
      bindings
        .filter(
          ({ object: { spec } }) =>
            at(spec, "policyName") === policy.ref.name &&
            textsAt(spec, "validationActions").includes("Deny") &&
            matches(cluster, at(spec, "matchResources"), request),
        )
        .map((binding) => ({ policy, binding })),
    );
}

function matches(cluster: Cluster, resources: Json | undefined, request: AdmissionRequest): boolean {
  const equivalents = at(resources, "matchPolicy") !== "Exact";
  const takes = (rule: Json): boolean => {
    const names = textsAt(rule, "resourceNames");
    return (
      ruleMatches(cluster, rule, request, equivalents) &&
      (names.length === 0 || names.includes(request.ref.name))
    );
  };
  const rules = listAt(resources, "resourceRules");
  return (
    (rules.length === 0 || rules.some(takes)) &&
    !listAt(resources, "excludeResourceRules").some(takes) &&
    selectorsMatch(cluster, resources, request)
  );
}

/** Adds to `unchecked` what it cannot evaluate. */
export async function checkPolicy(
  cluster: Cluster,
  { policy, binding }: BoundPolicy,
  request: AdmissionRequest,
  unchecked: FieldProblem[],
): Promise<Refusal | undefined> {
  const { spec } = policy.object;
  const title = `ValidatingAdmissionPolicy '${policy.ref.name}'`;
  const deny = (words: string): Refusal =>
    forbidden(request, policy.ref, `${title} with binding '${binding.ref.name}' denied request: ${words}`);
  const doubt = (words: string): number => unchecked.push({ path: [], message: `${title}: ${words}` });
  const failsClosed = at(spec, "failurePolicy") !== "Ignore";

  const parameters = parametersOf(cluster, { policy, binding }, request);
  if (
    parameters.length === 0 &&
    at(binding.object, "spec", "paramRef", "parameterNotFoundAction") === "Deny"
  ) {
    // A dump of the policies need not include their parameters.
    if (binding.dumped) doubt("its parameters are not in the cluster files");
    else if (failsClosed)
      return deny(
        "failed to configure binding: no params found for policy binding with `Deny` parameterNotFoundAction",
      );
  }
  const { runPolicy } = await import("../cel/policy.ts");
  const { served } = request;
  const shape =
    served.by === "built-in" ? builtInShape(apiVersionOf(served), served.kind, cluster.minor) : undefined;
  const inputs = {
    object: encoded(request.object ?? null, shape),
    oldObject: encoded(request.old ?? null, shape),
    request: asReviewed(request),
    namespaceObject: cluster.find(namespaceRef(request.ref.namespace))?.object,
  };
  for (const params of parameters) {
    const outcomes = await withPatterns(() => runPolicy(spec, { ...inputs, params }));
    for (const { kind, words } of outcomes) {
      if (kind === "unknown") doubt(words);
      else if (kind === "false" || failsClosed) return deny(words);
    }
  }
  return undefined;
}

/** A policy runs once with each. */
function parametersOf(
  cluster: Cluster,
  { policy, binding }: BoundPolicy,
  { ref }: AdmissionRequest,
): (KubeObject | null)[] {
  const [type, wanted] = [at(policy.object, "spec", "paramKind"), at(binding.object, "spec", "paramRef")];
  if (!type || !wanted) return [null];
  const [name, namespace] = [textAt(wanted, "name"), textAt(wanted, "namespace") || ref.namespace];
  return cluster.store
    .ofKind(groupOf(textAt(type, "apiVersion")), textAt(type, "kind"))
    .filter((each) => !each.ref.namespace || each.ref.namespace === namespace)
    .filter((each) =>
      name ? each.ref.name === name : selects(at(wanted, "selector"), at(each.object, "metadata", "labels")),
    )
    .map(({ object }) => object);
}
