import { at, type Json, listAt, textAt } from "../../input/json.ts";
import { validateClientConfig } from "../crds/conversion.ts";
import { Field } from "../field.ts";
import type { FieldProblem, KubeObject } from "../types.ts";

const SIDE_EFFECTS = ["None", "NoneOnDryRun"];
const FAILURE_POLICIES = ["Fail", "Ignore"];

/** The usual faults of a webhook configuration, above all of one moved from v1beta1 to v1. */
export function validateWebhooks(configuration: KubeObject, version: string): FieldProblem[] {
  return listAt(configuration, "webhooks").flatMap((webhook, index) =>
    validateWebhook(webhook, Field.at("webhooks", index), version === "v1"),
  );
}

function validateWebhook(webhook: Json, field: Field, isV1: boolean): FieldProblem[] {
  const problems: FieldProblem[] = [];
  const name = textAt(webhook, "name");
  if (name && name.split(".").length < 3)
    problems.push(
      field.next("name").invalid(name, "should be a domain with at least three segments separated by dots"),
    );
  const policy = textAt(webhook, "failurePolicy");
  if (policy && !FAILURE_POLICIES.includes(policy))
    problems.push(field.next("failurePolicy").unsupported(policy, FAILURE_POLICIES));
  if (isV1) problems.push(...validateSideEffects(textAt(webhook, "sideEffects"), field.next("sideEffects")));
  const timeout = at(webhook, "timeoutSeconds");
  if (typeof timeout === "number" && (timeout < 1 || timeout > 30))
    problems.push(
      field.next("timeoutSeconds").invalid(timeout, "the timeout value must be between 1 and 30 seconds"),
    );
  problems.push(...validateClientConfig(at(webhook, "clientConfig"), field.next("clientConfig")));
  if (isV1 && listAt(webhook, "admissionReviewVersions").length === 0)
    problems.push(field.next("admissionReviewVersions").required("must specify one of v1, v1beta1"));
  return problems;
}

function validateSideEffects(sideEffects: string, field: Field): FieldProblem[] {
  if (!sideEffects) return [field.required(`must specify one of ${SIDE_EFFECTS.join(", ")}`)];
  return SIDE_EFFECTS.includes(sideEffects) ? [] : [field.unsupported(sideEffects, SIDE_EFFECTS)];
}
