// Every flag that the command and the page's flags box know.
import type { HelmVersion, ValueSource } from "../helm/types.ts";
import { InputError } from "../errors/input.ts";
import type { TextFile } from "../text/encoding.ts";
import { PLANNED_FLAGS, UNPLANNED_FLAGS } from "../plan/other-flags.ts";
import type { HelmFlags, Scenario } from "../plan/scenario.ts";

/** Gives a file that a flag names, or undefined where the flag is to be passed over. */
export type FileFinder = (name: string, holds: "yaml" | "text") => TextFile | undefined;

export interface Flag {
  name: string;
  short?: string;
  /** What the flag takes. Without it the flag is on or off, and a value must follow "=". */
  argument?: string;
  /** A flag without help is a synonym, or has no effect. */
  help?: string;
}

interface ScenarioFlag extends Flag {
  apply?(scenario: Scenario, value: string, findFile: FileFinder): Partial<Scenario>;
}

export function isOn(flag: string, value: string): boolean {
  if (!/^(?:true|t|1|false|f|0)$/i.test(value))
    throw new InputError(`--${flag} is true or false, not "${value}"`);
  return /^[t1]/i.test(value);
}

export function oneOf<Choice extends string>(
  flag: string,
  value: string,
  choices: readonly Choice[],
): Choice {
  const choice = choices.find((each) => each === value);
  if (choice === undefined) throw new InputError(`--${flag} is one of ${choices.join(", ")}, not "${value}"`);
  return choice;
}

function helmFlag(name: string, read: (value: string) => HelmFlags, help?: string): ScenarioFlag {
  return { name, help, apply: ({ flags }, value) => ({ flags: { ...flags, ...read(value) } }) };
}

function toggle(name: string, key: Exclude<keyof HelmFlags, "dryRun">, help?: string): ScenarioFlag {
  return helmFlag(name, (value) => ({ [key]: isOn(name, value) }), help);
}

function setFlag(kind: "set" | "set-string" | "set-json" | "set-literal", help: string): ScenarioFlag {
  return {
    name: kind,
    argument: "KEY=VALUE",
    help,
    apply: ({ values }, text) => ({ values: [...values, { kind, text }] }),
  };
}

function commaList(value: string): string[] {
  return value.split(",").filter((item) => item !== "");
}

function valuesFiles(names: string, findFile: FileFinder): ValueSource[] {
  return commaList(names).flatMap((name) => {
    const file = findFile(name, "yaml");
    return file ? [{ kind: "file", ...file }] : [];
  });
}

/** The paths of `a=one.txt,b={two.txt,three.txt}`. */
function setFile(text: string, findFile: FileFinder): ValueSource[] {
  const parts = text.match(/(?:\\.|[^\\,])+/gs) ?? [];
  const names = parts.map((part) => part.replace(/^(?:\\.|[^\\=])*=\{?|\}$/gs, "").replace(/\\(.)/gs, "$1"));
  const files = names.flatMap((name) => findFile(name, "text") ?? []);
  return files.length === names.length ? [{ kind: "set-file", text, files }] : [];
}

function helmVersion(value: string): HelmVersion {
  return Number(oneOf("helm", value.replace(/^v?(\d)(?:\.\d+)*$/, "$1"), ["2", "3", "4"])) as HelmVersion;
}

function kubeVersion(value: string): string {
  if (!/^v?\d+\.\d+(?:\.\d+)?(?:[-+][\w.+-]+)?$/.test(value))
    throw new InputError(`--kube-version is a version such as 1.34 or 1.34.3, not "${value}"`);
  return value.replace(/^v/, "");
}

function dryRun(value: string): HelmFlags {
  const mode = oneOf("dry-run", value, ["client", "server", "none", "true", "false"]);
  return { dryRun: mode === "server" ? mode : mode === "client" || mode === "true" ? "client" : undefined };
}

function wait(value: string): HelmFlags {
  if (value === "legacy") return { wait: true, legacyWait: true };
  return {
    wait: value !== "hookOnly" && (value === "watcher" || isOn("wait", value)),
    legacyWait: undefined,
  };
}

function serverSide(value: string): HelmFlags {
  const on = value === "auto" ? undefined : isOn("server-side", value);
  return { clientSide: on === false, serverSide: on || undefined };
}

/** All that bears on rendering, and so on `stowage template` too. */
export const RENDER_FLAGS: ScenarioFlag[] = [
  {
    name: "helm",
    argument: "2|3|4",
    help: "the Helm to behave like (default 4, or the Helm that runs the plugin)",
    apply: (_, value) => ({ helm: helmVersion(value) }),
  },
  {
    name: "kube-version",
    argument: "VERSION",
    help: "the Kubernetes version (default 1.34)",
    apply: (_, value) => ({ kubeVersion: kubeVersion(value) }),
  },
  {
    name: "release",
    argument: "NAME",
    help: "the release's name (default release-name)",
    apply: (_, release) => ({ release }),
  },
  { name: "name", argument: "NAME", apply: (_, release) => ({ release }) },
  {
    name: "namespace",
    short: "n",
    argument: "NAME",
    help: "the release's namespace (default default)",
    apply: (_, value) => ({ namespace: value || "default" }),
  },
  {
    name: "api-versions",
    short: "a",
    argument: "API",
    help: "assume that the cluster serves group/version or group/version/Kind",
    apply: ({ apiVersions }, value) => ({ apiVersions: [...apiVersions, ...commaList(value)] }),
  },
  {
    name: "values",
    short: "f",
    argument: "FILE",
    help: "a values file; - is standard input",
    apply: ({ values }, names, findFile) => ({ values: [...values, ...valuesFiles(names, findFile)] }),
  },
  setFlag("set", "set values"),
  setFlag("set-string", "set values as strings"),
  setFlag("set-json", "set values as JSON"),
  setFlag("set-literal", "set one value, taken as it stands"),
  {
    name: "set-file",
    argument: "KEY=FILE",
    help: "set values to the content of files",
    apply: ({ values }, text, findFile) => ({ values: [...values, ...setFile(text, findFile)] }),
  },
  toggle("no-hooks", "noHooks", "leave out hooks"),
  toggle("skip-schema-validation", "skipSchemaValidation", "do not check values.schema.json"),
];

export const OPERATION_FLAGS: ScenarioFlag[] = [
  {
    name: "cluster",
    argument: "FILE…",
    help: "what the cluster holds: the output of `kubectl get … -o yaml`, or manifests",
    apply: ({ cluster }, name, findFile) => ({ cluster: cluster.concat(findFile(name, "yaml") ?? []) }),
  },
  {
    name: "upgrade-from-values",
    argument: "FILE",
    help: "a values file of the earlier install",
    apply: ({ previousValues }, names, findFile) => ({
      previousValues: [...previousValues, ...valuesFiles(names, findFile)],
    }),
  },
  {
    name: "upgrade-from-set",
    argument: "KEY=VALUE",
    help: "values of the earlier install",
    apply: ({ previousValues }, text) => ({ previousValues: [...previousValues, { kind: "set", text }] }),
  },
  {
    name: "upgrade-from-helm",
    argument: "3|4",
    help: "the Helm that made the earlier install (default: the same)",
    apply: (_, value) => ({ previousHelm: helmVersion(oneOf("upgrade-from-helm", value, ["3", "4"])) }),
  },
  {
    name: "uninstall",
    help: "predict an uninstall of the chart",
    apply: (_, value) => (isOn("uninstall", value) ? { operation: "uninstall" } : {}),
  },
  toggle("skip-crds", "skipCrds", "skip crds/"),
  toggle("no-crd-hook", "noCrdHook", "skip crd-install hooks (Helm 2)"),
  toggle("take-ownership", "takeOwnership", "adopt objects that exist"),
  toggle("force-conflicts", "forceConflicts", "take over fields from other managers (Helm 4)"),
  helmFlag(
    "server-side",
    serverSide,
    "with =false, write as Helm 3 does; with =true, stop doing so (Helm 4)",
  ),
  toggle("force-replace", "forceReplace", "replace objects instead of patching them; also --force"),
  toggle("force", "forceReplace"),
  toggle("create-namespace", "createNamespace", "the namespace is not there yet, and Helm creates it"),
  helmFlag("dry-run", dryRun, "stop before the first write; takes =client or =server"),
  helmFlag("wait", wait, "wait for readiness before the post hooks"),
  toggle("atomic", "atomic", "undo a failed operation; also --rollback-on-failure"),
  toggle("rollback-on-failure", "atomic"),
  toggle("reuse-values", "reuseValues", "on an upgrade, start from the earlier values"),
  toggle("reset-values", "resetValues", "on an upgrade, drop the earlier values"),
  toggle(
    "reset-then-reuse-values",
    "resetThenReuseValues",
    "on an upgrade, keep the earlier values but not the earlier defaults",
  ),
  toggle("disable-openapi-validation", "disableOpenapiValidation", "skip Helm's check of fields"),
  ...PLANNED_FLAGS,
];

/** Helm's flags that change no prediction. */
export const IGNORED_FLAGS: Flag[] = UNPLANNED_FLAGS;
