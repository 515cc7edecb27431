import { headerName } from "../../names.ts";
import { validatePort } from "../numbers.ts";
import type { Part } from "../part.ts";

export const PROBES = ["livenessProbe", "readinessProbe", "startupProbe"];
const COUNTS = [
  "initialDelaySeconds",
  "timeoutSeconds",
  "periodSeconds",
  "successThreshold",
  "failureThreshold",
];

/** A container's lifecycle hooks and probes. */
export function validateProbes(container: Part, pod: Part): void {
  for (const key of ["postStart", "preStop"]) {
    const hook = container.find("lifecycle")?.find(key);
    if (hook) validateHandler(hook, pod);
  }
  for (const key of PROBES) {
    const probe = container.find(key);
    if (!probe) continue;
    validateHandler(probe, pod);
    for (const count of COUNTS) probe.find(count)?.nonNegative();
    const grace = probe.find("terminationGracePeriodSeconds");
    grace?.between(1, Infinity, "must be greater than 0");
    if (key === "readinessProbe") grace?.invalid("must not be set for readinessProbes");
    else probe.get("successThreshold").between(1, 1, "must be 1");
  }
}

function validateHandler(handler: Part, pod: Part): void {
  const [first, ...others] = ["exec", "httpGet", "tcpSocket", "grpc", "sleep"].filter((key) =>
    handler.has(key),
  );
  if (!first) return handler.required("must specify a handler type");
  const action = handler.get(first);
  if (first === "exec") action.need("command");
  else if (first === "sleep") validateSleep(action, pod.get("terminationGracePeriodSeconds").number);
  else validatePort(action.asDeclared().get("port"));
  for (const header of action.items("httpHeaders"))
    header.get("name").namedAs(action, "httpHeaders").follows(headerName);
  for (const other of others) handler.get(other).forbidden("may not specify more than 1 handler type");
}

function validateSleep(sleep: Part, grace: number): void {
  const [least, words] = sleep.minor >= 33 ? [0, "non-negative"] : [1, "greater than 0"];
  const detail = `must be ${words} and less than terminationGracePeriodSeconds (${grace})`;
  sleep.get("seconds").namedAs(sleep).between(least, grace, detail);
}
