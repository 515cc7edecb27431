// The Pod Security Standards, each check in the server's words.
import { at, type Json, listAt, textAt, textsAt } from "../../json/value.ts";
import { objectAt } from "../edit.ts";
import type { FieldProblem, KubeObject } from "../types.ts";
import { type Container, containersOf, type Path } from "./pods.ts";

/** `version` is the minor of the standard. */
type Check = (pod: KubeObject, version: number) => FieldProblem | undefined;

const sorted = (items: string[]): string[] => [...new Set(items)].sort();
const quoted = (items: string[]): string => items.map((item) => `"${item}"`).join(", ");
const plural = (word: string, { length }: unknown[]): string => (length === 1 ? word : `${word}s`);
const named = (word: string, items: { name: string }[]): string =>
  `${plural(word, items)} ${quoted(items.map(({ name }) => name))}`;

function violation([first]: { path: Path }[], reason: string, detail: string): FieldProblem | undefined {
  return first && { path: first.path, message: `${reason} (${detail})` };
}

/** What a pod or one of its containers sets in its `securityContext`. */
interface Setting {
  /** Missing for the pod. */
  name?: string;
  value: Json | undefined;
  path: Path;
}

function settings(pod: KubeObject, ...keys: string[]): Setting[] {
  const inside = ["securityContext", ...keys];
  const own = { name: undefined, value: pod.spec, path: ["spec"] };
  return [own, ...containersOf(pod)].map(({ name, value, path }) => ({
    name,
    value: at(value, ...inside) ?? undefined,
    path: [...path, ...inside],
  }));
}

const containerSettings = (pod: KubeObject, ...keys: string[]): Setting[] => settings(pod, ...keys).slice(1);
const valuesOf = (found: Setting[]): string[] => sorted(found.map(({ value }) => textAt(value)));

function setters(found: Setting[]): string {
  const containers = found.flatMap(({ name }) => (name === undefined ? [] : [{ name }]));
  const pod = containers.length < found.length ? ["pod"] : [];
  return [...pod, ...(containers.length > 0 ? [named("container", containers)] : [])].join(" and ");
}

/** Containers that leave out what their pod leaves out too. */
function unset(pod: KubeObject, ...keys: string[]): Setting[] {
  const [own, ...containers] = settings(pod, ...keys);
  return own?.value === undefined ? containers.filter(({ value }) => value === undefined) : [];
}

function uses<Item extends { name: string; path: Path }>(
  items: Item[],
  forbiddenIn: (item: Item) => string[],
  words: { reason: string; item: string; thing: string; list?: (things: string[]) => string },
): FieldProblem | undefined {
  const found = items.filter((item) => forbiddenIn(item).length > 0);
  const things = sorted(found.flatMap(forbiddenIn));
  const verb = found.length === 1 ? "uses" : "use";
  const { reason, item, thing, list = quoted } = words;
  return violation(found, reason, `${named(item, found)} ${verb} ${plural(thing, things)} ${list(things)}`);
}

function volumesOf(pod: KubeObject): { name: string; types: string[]; path: Path }[] {
  return listAt(pod, "spec", "volumes").map((volume, index) => ({
    name: textAt(volume, "name"),
    types: Object.keys(objectAt(volume)).filter((key) => key !== "name" && at(volume, key) !== null),
    path: ["spec", "volumes", index],
  }));
}

const isConfined = (type: Json | undefined): boolean =>
  type === undefined || type === "RuntimeDefault" || type === "Localhost";

function annotationsOf(pod: KubeObject, key: RegExp, allowed: RegExp): string[] {
  return Object.entries(objectAt(pod, "metadata", "annotations"))
    .filter(([name, value]) => key.test(name) && !allowed.test(textAt(value)))
    .map(([name, value]) => `${name}="${textAt(value)}"`)
    .sort();
}

const ANNOTATIONS = { path: ["metadata", "annotations"] };

const appArmor: Check = (pod) => {
  const found = settings(pod, "appArmorProfile", "type").filter(({ value }) => !isConfined(value));
  const notes = annotationsOf(
    pod,
    /^container\.apparmor\.security\.beta\.kubernetes\.io\//,
    /^$|^runtime\/default$|^localhost\//,
  );
  const who = [setters(found), notes.length > 0 && plural("annotation", notes)].filter(Boolean).join(" and ");
  const values = [...valuesOf(found), ...notes];
  return violation(
    [...found, ...notes.map(() => ANNOTATIONS)],
    plural("forbidden AppArmor profile", values),
    `${who} must not set AppArmor profile type to ${quoted(values)}`,
  );
};

const DEFAULT_CAPABILITIES =
  "AUDIT_WRITE CHOWN DAC_OVERRIDE FOWNER FSETID KILL MKNOD NET_BIND_SERVICE SETFCAP SETGID SETPCAP SETUID SYS_CHROOT".split(
    " ",
  );

function adding(pod: KubeObject, allowed: string[]): [Setting[], string] {
  const added = ({ value }: Setting): string[] => textsAt(value).filter((name) => !allowed.includes(name));
  const found = containerSettings(pod, "capabilities", "add").filter((each) => added(each).length > 0);
  const names = quoted(sorted(found.flatMap(added)));
  return [found, `${setters(found)} must not include ${names} in securityContext.capabilities.add`];
}

const defaultCapabilities: Check = (pod) => {
  const [found, detail] = adding(pod, DEFAULT_CAPABILITIES);
  return violation(found, "non-default capabilities", detail);
};

const hostNamespaces: Check = (pod) => {
  const keys = ["hostNetwork", "hostPID", "hostIPC"].filter((key) => at(pod, "spec", key) === true);
  const places = keys.map((key) => ({ path: ["spec", key] }));
  return violation(places, "host namespaces", keys.map((key) => `${key}=true`).join(", "));
};

const hostPaths: Check = (pod) => {
  const found = volumesOf(pod).filter(({ types }) => types.includes("hostPath"));
  return violation(found, "hostPath volumes", named("volume", found));
};

const hostPorts: Check = (pod) => {
  // On the host's network, a container's port is the host's by default.
  const fallback = at(pod, "spec", "hostNetwork") === true ? "containerPort" : "hostPort";
  const portsOf = ({ value }: Container): string[] =>
    listAt(value, "ports")
      .map((port) => at(port, "hostPort") || at(port, fallback))
      .filter(Boolean)
      .map(String);
  const list = (ports: string[]): string => ports.join(", ");
  return uses(containersOf(pod), portsOf, { reason: "hostPort", item: "container", thing: "hostPort", list });
};

const HANDLERS = [
  ["livenessProbe"],
  ["readinessProbe"],
  ["startupProbe"],
  ["lifecycle", "postStart"],
  ["lifecycle", "preStop"],
];

const probeHosts: Check = (pod, version) => {
  const hostsOf = ({ value }: Container): string[] =>
    HANDLERS.flatMap((path) =>
      ["httpGet", "tcpSocket"].map((key) => textAt(value, ...path, key, "host")),
    ).filter(Boolean);
  const reason = "probe or lifecycle host";
  return version < 34
    ? undefined
    : uses(containersOf(pod), hostsOf, { reason, item: "container", thing: reason });
};

function mustNotSet(
  reason: string,
  keys: string[],
  value: Json,
  words = `securityContext.${keys.join(".")}`,
): Check {
  return (pod) => {
    const found = settings(pod, ...keys).filter((each) => each.value === value);
    return violation(found, reason, `${setters(found)} must not set ${words}=${JSON.stringify(value)}`);
  };
}

const procMount: Check = (pod) => {
  const found = containerSettings(pod, "procMount").filter(({ value }) => (value ?? "Default") !== "Default");
  return violation(
    found,
    "procMount",
    `${setters(found)} must not set securityContext.procMount to ${quoted(valuesOf(found))}`,
  );
};

const seLinux: Check = (pod, version) => {
  const allowed = [
    "",
    "container_t",
    "container_init_t",
    "container_kvm_t",
    ...(version >= 31 ? ["container_engine_t"] : []),
  ];
  const all = settings(pod, "seLinuxOptions");
  const types = sorted(
    all.map(({ value }) => textAt(value, "type")).filter((type) => !allowed.includes(type)),
  );
  const keys = ["user", "role"].filter((key) => all.some(({ value }) => textAt(value, key)));
  const found = all.filter(
    ({ value }) => types.includes(textAt(value, "type")) || keys.some((key) => textAt(value, key)),
  );
  const what = [
    ...(types.length > 0 ? [`${plural("type", types)} ${quoted(types)}`] : []),
    ...keys.map((key) => `${key} may not be set`),
  ];
  return violation(
    found,
    "seLinuxOptions",
    `${setters(found)} set forbidden securityContext.seLinuxOptions: ${what.join("; ")}`,
  );
};

const unconfinedSeccomp: Check = (pod, version) => {
  if (version < 19) {
    const key =
      /^(seccomp\.security\.alpha\.kubernetes\.io\/pod$|container\.seccomp\.security\.alpha\.kubernetes\.io\/)/;
    const notes = annotationsOf(pod, key, /^(runtime|docker)\/default$|^localhost\//);
    return violation(
      notes.map(() => ANNOTATIONS),
      "seccompProfile",
      `forbidden ${plural("annotation", notes)} ${notes.join(", ")}`,
    );
  }
  const found = settings(pod, "seccompProfile", "type").filter(({ value }) => !isConfined(value));
  return violation(
    found,
    "seccompProfile",
    `${setters(found)} must not set securityContext.seccompProfile.type to ${quoted(valuesOf(found))}`,
  );
};

const SAFE_SYSCTLS: [since: number, names: RegExp][] = [
  [
    0,
    /^(kernel\.shm_rmid_forced|net\.ipv4\.(ip_local_port_range|tcp_syncookies|ping_group_range|ip_unprivileged_port_start))$/,
  ],
  [27, /^net\.ipv4\.ip_local_reserved_ports$/],
  [29, /^net\.ipv4\.tcp_(fin_timeout|keepalive_(time|intvl|probes))$/],
  [32, /^net\.ipv4\.tcp_[rw]mem$/],
];

const sysctls: Check = (pod, version) => {
  const path = ["spec", "securityContext", "sysctls"];
  const names = listAt(pod, ...path)
    .map((sysctl) => textAt(sysctl, "name"))
    .filter((name) => !SAFE_SYSCTLS.some(([since, safe]) => version >= since && safe.test(name)));
  return violation(
    names.map(() => ({ path })),
    "forbidden sysctls",
    names.join(", "),
  );
};

const escalation: Check = (pod) => {
  const found = containerSettings(pod, "allowPrivilegeEscalation").filter(({ value }) => value !== false);
  return violation(
    found,
    "allowPrivilegeEscalation != false",
    `${setters(found)} must set securityContext.allowPrivilegeEscalation=false`,
  );
};

const noCapabilities: Check = (pod) => {
  const keeping = containerSettings(pod, "capabilities", "drop").filter(
    ({ value }) => !textsAt(value).includes("ALL"),
  );
  const [found, added] = adding(pod, ["NET_BIND_SERVICE"]);
  const details = [
    keeping.length > 0 && `${setters(keeping)} must set securityContext.capabilities.drop=["ALL"]`,
    found.length > 0 && added,
  ];
  return violation([...keeping, ...found], "unrestricted capabilities", details.filter(Boolean).join("; "));
};

const SAFE_VOLUMES =
  /^(configMap|csi|downwardAPI|emptyDir|ephemeral|image|persistentVolumeClaim|projected|secret)$/;

const volumeTypes: Check = (pod) =>
  uses(volumesOf(pod), ({ types }) => types.filter((type) => !SAFE_VOLUMES.test(type)), {
    reason: "restricted volume types",
    item: "volume",
    thing: "restricted volume type",
  });

const nonRoot: Check = (pod, version) => {
  const [reason, found] = ["runAsNonRoot != true", unset(pod, "runAsNonRoot")];
  return (
    mustNotSet(reason, ["runAsNonRoot"], false)(pod, version) ??
    violation(found, reason, `pod or ${setters(found)} must set securityContext.runAsNonRoot=true`)
  );
};

const seccomp: Check = (pod, version) => {
  const found = unset(pod, "seccompProfile", "type");
  const detail = `pod or ${setters(found)} must set securityContext.seccompProfile.type to "RuntimeDefault" or "Localhost"`;
  return unconfinedSeccomp(pod, version) ?? violation(found, "seccompProfile", detail);
};

/** What a pod does against the baseline or the restricted level, in the server's order. */
export function violationsOf(pod: KubeObject, isRestricted: boolean, version: number): FieldProblem[] {
  const restricts = (since: number): boolean => isRestricted && version >= since;
  const isLinux = version < 25 || at(pod, "spec", "os", "name") !== "windows";
  const hasOwnUsers = version >= 35 && at(pod, "spec", "hostUsers") === false;
  const checks: (Check | false)[] = [
    appArmor,
    !restricts(22) && defaultCapabilities,
    hostNamespaces,
    !isRestricted && hostPaths,
    hostPorts,
    probeHosts,
    mustNotSet("privileged", ["privileged"], true),
    (isRestricted || !hasOwnUsers) && procMount,
    seLinux,
    !restricts(19) && unconfinedSeccomp,
    sysctls,
    mustNotSet("hostProcess", ["windowsOptions", "hostProcess"], true),
    restricts(8) && isLinux && escalation,
    restricts(22) && isLinux && noCapabilities,
    isRestricted && volumeTypes,
    isRestricted && !hasOwnUsers && nonRoot,
    restricts(23) && !hasOwnUsers && mustNotSet("runAsUser=0", ["runAsUser"], 0, "runAsUser"),
    restricts(19) && isLinux && seccomp,
  ];
  return checks.flatMap((check) => (check && check(pod, version)) || []);
}
