import type { Part } from "../part.ts";
import { validateDescendingPath } from "./paths.ts";
import { validateHostProcess, validateWindowsOptions } from "./windows.ts";

const LARGEST_ID = 2 ** 31 - 1;
const SYSCTL = "^([a-z0-9]([-_a-z0-9]*[a-z0-9])?[\\./])*[a-z0-9]([-_a-z0-9]*[a-z0-9])?$";

export function validatePodSecurity(pod: Part): void {
  const context = pod.get("securityContext");
  for (const id of [context.find("fsGroup"), ...context.items("supplementalGroups")])
    id?.between(0, LARGEST_ID);
  validateShared(context);
  const sharing = pod.get("shareProcessNamespace");
  if (sharing.value && pod.has("hostPID"))
    sharing
      .namedAs(context, "shareProcessNamespace")
      .invalid("ShareProcessNamespace and HostPID cannot both be enabled");
  const sysctls = new Set<string>();
  for (const sysctl of context.items("sysctls")) {
    const name = sysctl.need("name");
    if (name && (name.text.length > 253 || !new RegExp(SYSCTL).test(name.text)))
      name.invalid(`must have at most 253 characters and match regex ${SYSCTL}`);
    else name?.unique(sysctls);
    if (pod.minor >= 29 && pod.has("hostNetwork") && name && /^net[./]/.test(name.text))
      name.invalid("may not be specified when 'hostNetwork' is true");
  }
  context.asDeclared().find("seLinuxChangePolicy")?.oneOf(["MountOption", "Recursive"]);
  if (pod.get("hostUsers").value === false)
    for (const key of ["hostNetwork", "hostPID", "hostIPC"])
      pod.find(key)?.forbidden("when `hostUsers` is false");
  if (pod.minor >= 23) validateHostProcess(pod);
  validateOs(pod);
}

export function validateContainerSecurity(context: Part, pod: Part): void {
  if (!context.isSet) return;
  validateShared(context.asDeclared());
  if (context.get("procMount").text === "Unmasked" && pod.get("hostUsers").value !== false)
    context.get("procMount").invalid("`hostUsers` must be false to use `Unmasked`");
  if (context.get("allowPrivilegeEscalation").value !== false) return;
  if (context.get("privileged").value)
    context.invalid("cannot set `allowPrivilegeEscalation` to false and `privileged` to true");
  if (context.get("capabilities", "add").list.includes("CAP_SYS_ADMIN"))
    context.invalid("cannot set `allowPrivilegeEscalation` to false and `capabilities.Add` CAP_SYS_ADMIN");
}

/** What the contexts of a pod and of a container have in common. */
function validateShared(context: Part): void {
  for (const key of ["runAsUser", "runAsGroup"]) context.find(key)?.between(0, LARGEST_ID);
  validateWindowsOptions(context.find("windowsOptions"));
  validateProfile(context.find("seccompProfile"), "seccomp", "type is required when seccompProfile is set");
  validateDescendingPath(context.find("seccompProfile")?.find("localhostProfile"));
  validateProfile(
    context.find("appArmorProfile"),
    "AppArmor",
    "type is required when appArmorProfile is set",
  );
}

function validateProfile(profile: Part | undefined, system: string, whyTyped: string): void {
  profile?.need("type", whyTyped)?.oneOf();
  if (!profile) return;
  const local = profile.get("localhostProfile");
  if (profile.get("type").text !== "Localhost") {
    if (local.isSet) local.invalid(`can only be set when ${system} type is Localhost`);
  } else if (!local.isSet || (system === "AppArmor" && !local.text))
    local.required(`must be set when ${system} type is Localhost`);
}

const LINUX_ONLY =
  `appArmorProfile seLinuxOptions seccompProfile fsGroup fsGroupChangePolicy sysctls runAsUser runAsGroup
  supplementalGroups supplementalGroupsPolicy seLinuxChangePolicy capabilities readOnlyRootFilesystem privileged
  allowPrivilegeEscalation procMount`.split(/\s+/);

function validateOs(pod: Part): void {
  const os = pod.find("os");
  const name = os?.need("name");
  if (!os || !name) return;
  name.namedAs(os).oneOf(["linux", "windows"]);
  const contexts = [pod, ...pod.items("containers"), ...pod.items("initContainers")].map((each) =>
    each.get("securityContext"),
  );
  if (name.text === "linux")
    for (const context of contexts)
      context.find("windowsOptions")?.forbidden("windows options cannot be set for a linux pod");
  if (name.text !== "windows") return;
  const onPod = ["hostUsers", "hostPID", "hostIPC", "shareProcessNamespace"].map((key) => pod.find(key));
  const inContexts = contexts.flatMap((context) => LINUX_ONLY.map((key) => context.find(key)));
  for (const part of [...onPod, ...inContexts]) part?.forbidden("cannot be set for a windows pod");
}
