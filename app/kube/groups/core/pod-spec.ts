import { dnsLabel, dnsSubdomain, qualifiedName } from "../../names.ts";
import { validateIp } from "../addresses.ts";
import { validateLabels, validateTemplateMetadata } from "../labels.ts";
import type { Part } from "../part.ts";
import { validateContainers } from "./containers.ts";
import { validateAffinity, validateSpread, validateTolerations } from "./placement.ts";
import { validatePodResources } from "./resources.ts";
import { validatePodSecurity } from "./security.ts";
import { validateVolumes } from "./volumes.ts";

/** `claims` names the volumes that the workload's controller adds. */
export function validatePodTemplate(template: Part, claims: string[] = []): void {
  const spec = template.get("spec");
  validateTemplateMetadata(template);
  validatePodAnnotations(template.get("metadata", "annotations").namedAs(template, "annotations"), spec);
  validatePodSpec(spec, claims);
  spec.find("ephemeralContainers")?.forbidden("ephemeral containers not allowed in pod template");
}

export function validatePodSpec(spec: Part, claims: string[]): void {
  const volumes = validateVolumes(spec, claims);
  validateResourceClaims(spec);
  validateContainers(spec, volumes);
  validatePodResources(spec);
  spec.find("restartPolicy")?.oneOf(["Always", "OnFailure", "Never"]);
  spec.find("dnsPolicy")?.oneOf(["ClusterFirstWithHostNet", "ClusterFirst", "Default", "None"]);
  validateLabels(spec.find("nodeSelector"));
  validatePodSecurity(spec);
  validateAffinity(spec.get("affinity"));
  validateDns(spec);
  for (const gate of spec.items("readinessGates")) gate.get("conditionType").follows(qualifiedName);
  const gates = new Set<string>();
  for (const gate of spec.items("schedulingGates")) {
    const name = gate.get("name").namedAs(gate);
    name.follows(qualifiedName);
    name.unique(gates);
  }
  validateSpread(spec.items("topologySpreadConstraints"));
  for (const key of ["serviceAccountName", "nodeName"]) spec.find(key)?.follows(dnsSubdomain);
  spec.find("activeDeadlineSeconds")?.between(1, 2 ** 31 - 1);
  for (const key of ["hostname", "subdomain"]) spec.find(key)?.follows(dnsLabel);
  validateTolerations(spec.items("tolerations"));
  for (const alias of spec.items("hostAliases")) {
    validateIp(alias.get("ip"));
    for (const hostname of alias.items("hostnames")) hostname.follows(dnsSubdomain);
  }
  for (const key of ["priorityClassName", "runtimeClassName"]) spec.find(key)?.follows(dnsSubdomain);
  spec.find("preemptionPolicy")?.oneOf();
}

function validateResourceClaims(spec: Part): void {
  const names = new Set<string>();
  for (const claim of spec.items("resourceClaims")) {
    claim.need("name")?.follows(dnsLabel);
    claim.get("name").unique(names);
    const sources = ["resourceClaimName", "resourceClaimTemplateName"].flatMap(
      (key) => claim.find(key) ?? [],
    );
    if (sources.length > 1)
      claim.invalid("at most one of `resourceClaimName` or `resourceClaimTemplateName` may be specified");
    if (sources.length === 0)
      claim.invalid("must specify one of: `resourceClaimName`, `resourceClaimTemplateName`");
    for (const source of sources) source.follows(dnsSubdomain);
  }
}

function validateDns(spec: Part): void {
  const config = spec.get("dnsConfig");
  if (spec.get("dnsPolicy").text === "None")
    spec
      .need("dnsConfig", "must provide `dnsConfig` when `dnsPolicy` is None")
      ?.need("nameservers", "must provide at least one DNS nameserver when `dnsPolicy` is None");
  const [servers, searches] = [config.get("nameservers"), config.get("searches")];
  if (servers.list.length > 3) servers.invalid("must not have more than 3 nameservers");
  servers.each().forEach(validateIp);
  const most = spec.minor >= 26 ? 32 : 6;
  if (searches.list.length > most) searches.invalid(`must not have more than ${most} search paths`);
  for (const search of searches.each()) {
    const isRelaxed = spec.minor >= 33 && (search.text === "." || search.text.includes("_"));
    if (!isRelaxed) search.follows(dnsSubdomain, search.text.replace(/\.$/, ""));
  }
  for (const option of config.items("options")) if (!option.has("name")) option.required("must not be empty");
}

const APP_ARMOR = "container.apparmor.security.beta.kubernetes.io/";
const SECCOMP =
  /^(container\.seccomp\.security\.alpha\.kubernetes\.io\/|seccomp\.security\.alpha\.kubernetes\.io\/pod$)/;

export function validatePodAnnotations(annotations: Part, spec: Part): void {
  for (const key of Object.keys(annotations.object)) {
    const profile = annotations.entry(key);
    if (SECCOMP.test(key) && !/^((runtime|docker)\/default|unconfined|localhost\/.*)$/.test(profile.text))
      profile.namedAs(annotations, key).invalid("must be a valid seccomp profile");
    if (!key.startsWith(APP_ARMOR)) continue;
    const name = key.slice(APP_ARMOR.length);
    const containers = ["containers", "initContainers", "ephemeralContainers"].flatMap((list) =>
      spec.items(list),
    );
    if (!containers.some((container) => container.get("name").text === name))
      profile.invalid("container not found", name);
    if (!/^(|runtime\/default|unconfined|localhost\/.*)$/.test(profile.text))
      profile.invalid(`invalid AppArmor profile name: ${JSON.stringify(profile.text)}`);
  }
}
