import { dnsLabel, portName } from "../../names.ts";
import { validatePort } from "../numbers.ts";
import type { Part } from "../part.ts";
import { validateEnvironment } from "./environment.ts";
import { validateMounts } from "./mounts.ts";
import { PROBES, validateProbes } from "./probes.ts";
import { validateResources } from "./resources.ts";
import { validateContainerSecurity } from "./security.ts";
import type { Volumes } from "./volumes.ts";

export function validateContainers(pod: Part, volumes: Volumes): void {
  const names = new Set<string>();
  const containers = pod.need("containers")?.each() ?? [];
  for (const container of containers) {
    validateContainer(container, pod, volumes);
    container.get("name").unique(names);
    validateProbes(container, pod);
    if (pod.minor < 35) container.find("restartPolicy")?.forbidden("may not be set for non-init containers");
  }
  validateHostPorts(containers);
  for (const container of pod.items("initContainers")) {
    validateContainer(container, pod, volumes);
    if (pod.minor < 35) container.find("restartPolicy")?.oneOf(["Always"]);
    container.find("name")?.unique(names);
    validateHostPorts([container]);
    if (container.get("restartPolicy").text === "Always") validateProbes(container, pod);
    else
      for (const key of ["lifecycle", ...PROBES])
        container.find(key)?.forbidden("may not be set for init containers without restartPolicy=Always");
  }
  if (!pod.has("hostNetwork")) return;
  for (const port of containers.flatMap((container) => container.items("ports")))
    if (port.has("hostPort") && !port.get("hostPort").equals(port.get("containerPort")))
      port.get("hostPort").invalid("must match `containerPort` when `hostNetwork` is true");
}

function validateContainer(container: Part, pod: Part, volumes: Volumes): void {
  container.find("name")?.follows(dnsLabel);
  container.asDeclared().need("image");
  const portNames = new Set<string>();
  for (const port of container.items("ports")) {
    port.find("name")?.follows(portName);
    port.find("name")?.unique(portNames);
    for (const number of [port.need("containerPort"), port.find("hostPort")])
      if (number) validatePort(number);
    port.asDeclared();
  }
  validateEnvironment(container);
  validateMounts(container, volumes);
  validateResources(container.get("resources"), pod);
  validateResizePolicy(container.get("resizePolicy"), pod);
  validateContainerSecurity(container.get("securityContext"), pod);
  if (pod.minor >= 35) container.find("restartPolicy")?.oneOf(["Always", "Never", "OnFailure"]);
  if (container.has("restartPolicyRules"))
    container.need("restartPolicy", "must specify restartPolicy when restart rules are used");
}

function validateResizePolicy(policies: Part, pod: Part): void {
  const resources = new Set<string>();
  for (const policy of policies.each()) {
    const restart = policy.get("restartPolicy").namedAs(policies);
    policy.get("resourceName").namedAs(policy).unique(resources);
    policy.get("resourceName").namedAs(policies).oneOf(["cpu", "memory"]);
    restart.oneOf(["NotRequired", "RestartContainer"]);
    if (pod.get("restartPolicy").text === "Never" && restart.text !== "NotRequired")
      restart.invalid("must be 'NotRequired' when pod `restartPolicy` is 'Never'");
  }
}

function validateHostPorts(containers: Part[]): void {
  const taken = new Set<string>();
  for (const port of containers.flatMap((container) => container.items("ports"))) {
    const hostPort = port.find("hostPort");
    hostPort
      ?.withValue(`${port.get("protocol").text}/${port.get("hostIP").text}/${hostPort.number}`)
      .unique(taken);
  }
}
