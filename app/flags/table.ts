// Every flag that the command and the page's flags box know.
import { DEPLOYER_HELMS, type DeployerName } from "../deployment/deployment.ts";
import { type Flags, type FlagEntry, FLAGS } from "../deployment/flags.ts";
import { PLANNED_FLAGS, UNPLANNED_FLAGS } from "../deployment/other-flags.ts";
import { InputError } from "../errors/input.ts";
import type { HelmVersion, ValueSource } from "../helm/types.ts";
import type { TextFile } from "../text/encoding.ts";
import type { Settings } from "./settings.ts";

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

interface SettingsFlag extends Flag {
  apply?(settings: Settings, value: string, findFile: FileFinder): Partial<Settings>;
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

function setFlag(kind: "set" | "set-string" | "set-json" | "set-literal", help: string): SettingsFlag {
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

function wholeNumber(flag: string, value: string): number {
  if (!/^-?\d{1,9}$/.test(value)) throw new InputError(`--${flag} is a whole number, not "${value}"`);
  return Number(value);
}

function helmVersion(value: string): HelmVersion {
  return Number(oneOf("helm", value.replace(/^v?(\d)(?:\.\d+)*$/, "$1"), ["2", "3", "4"])) as HelmVersion;
}

function kubeVersion(value: string): string {
  if (!/^v?\d+\.\d+(?:\.\d+)?(?:[-+][\w.+-]+)?$/.test(value))
    throw new InputError(`--kube-version is a version such as 1.34 or 1.34.3, not "${value}"`);
  return value.replace(/^v/, "");
}

export function revisionNumber(value: string): number {
  if (!/^\d{1,9}$/.test(value))
    throw new InputError(`a revision is a whole number such as 3, not "${value}"`);
  return Number(value);
}

function dryRun(value: string): Flags {
  const mode = oneOf("dry-run", value, ["client", "server", "none", "true", "false"]);
  return { dryRun: mode === "server" ? mode : mode === "client" || mode === "true" ? "client" : undefined };
}

function wait(value: string): Flags {
  if (value === "legacy") return { wait: true, legacyWait: true };
  return {
    wait: value !== "hookOnly" && (value === "watcher" || isOn("wait", value)),
    legacyWait: undefined,
  };
}

function serverSide(value: string): Flags {
  const on = value === "auto" ? undefined : isOn("server-side", value);
  return { clientSide: on === false, serverSide: on || undefined };
}

/** The flags whose values do not map one to one onto an entry. */
const READERS: Record<string, (value: string) => Flags> = {
  "dry-run": dryRun,
  wait,
  "server-side": serverSide,
};

function parsersOf([key, { name, help, choices, counts, many, otherNames = {} }]: [
  keyof Flags,
  FlagEntry,
]): SettingsFlag[] {
  return [...new Set([name, ...Object.values(otherNames)])].map((typed) => {
    const read = (value: string, flags: Flags): Flags => {
      const setting = choices ? oneOf(typed, value, choices) : (counts ? wholeNumber : isOn)(typed, value);
      return { [key]: many ? [flags[key] ?? [], setting].flat() : setting };
    };
    return {
      name: typed,
      ...(choices && !READERS[name] && { argument: many ? "OPTION" : choices.join("|") }),
      ...(counts && { argument: "N" }),
      help: typed === name ? help : undefined,
      apply: ({ flags }, value) => ({ flags: { ...flags, ...(READERS[name] ?? read)(value, flags) } }),
    };
  });
}

/** All that bears on rendering, and so on `stowage template` too. */
export const RENDER_FLAGS: SettingsFlag[] = [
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
  ...FLAGS.filter(([, { renders }]) => renders).flatMap(parsersOf),
];

const DEPLOYER_NAMES = Object.keys(DEPLOYER_HELMS) as DeployerName[];

export const OPERATION_FLAGS: SettingsFlag[] = [
  {
    name: "deployer",
    argument: DEPLOYER_NAMES.join("|"),
    help: "what puts the chart on the cluster (default helm)",
    apply: ({ helm }, value) => {
      const deployer = oneOf("deployer", value, DEPLOYER_NAMES);
      return { deployer, helm: DEPLOYER_HELMS[deployer] ?? helm };
    },
  },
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
    name: "upgrade",
    help: "predict an upgrade of the release whose Secrets are in --cluster",
    apply: (_, value) => (isOn("upgrade", value) ? { operation: "upgrade", recorded: true } : {}),
  },
  {
    name: "rollback",
    help: "predict its rollback, with no CHART; takes =REVISION",
    apply: (_, value) => ({
      operation: "rollback",
      revision: value === "true" ? undefined : revisionNumber(value),
    }),
  },
  {
    name: "uninstall",
    help: "predict its uninstall, with no CHART; without its Secrets, that of CHART",
    apply: (_, value) => (isOn("uninstall", value) ? { operation: "uninstall" } : {}),
  },
  ...FLAGS.filter(([, { renders }]) => !renders).flatMap(parsersOf),
  ...PLANNED_FLAGS,
];

/** Helm's flags that change no prediction. */
export const IGNORED_FLAGS: Flag[] = UNPLANNED_FLAGS;
