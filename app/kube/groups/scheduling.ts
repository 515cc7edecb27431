// The classes that a pod names: its priority, and its runtime.
import { dnsLabel } from "../names.ts";
import { validateTolerations } from "./core/placement.ts";
import type { Group } from "./group.ts";
import { validateLabels } from "./labels.ts";
import type { Part } from "./part.ts";

const SYSTEM_CLASSES = ["system-node-critical", "system-cluster-critical"];

function validatePriority(priority: Part): void {
  const [name, value] = [priority.asDeclared().get("metadata", "name"), priority.get("value")];
  if (SYSTEM_CLASSES.includes(name.text)) return;
  if (name.text.startsWith("system-"))
    name.forbidden(
      `priority class names with 'system-' prefix are reserved for system use only. error: ${name.text} is not a known system priority class`,
    );
  else if (value.number > 1e9)
    value.forbidden("maximum allowed value of a user defined priority is 1000000000");
}

function validatePriorityUpdate(priority: Part, old: Part): void {
  const value = priority.get("value");
  if (value.number !== old.get("value").number) value.forbidden("may not be changed in an update.");
  priority.get("preemptionPolicy").immutable(old.get("preemptionPolicy"));
}

function validateRuntime(runtime: Part): void {
  runtime.get("handler").follows(dnsLabel);
  validateLabels(runtime.get("scheduling").find("nodeSelector"));
  validateTolerations(runtime.get("scheduling").items("tolerations"));
}

export const scheduling: Group = {
  kinds: {
    PriorityClass: { validate: validatePriority, validateUpdate: validatePriorityUpdate },
    RuntimeClass: {
      validate: validateRuntime,
      validateUpdate: (runtime, old) => runtime.get("handler").immutable(old.get("handler")),
    },
  },
  defaults: { PriorityClass: { preemptionPolicy: "PreemptLowerPriority" } },
};
