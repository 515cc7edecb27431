// The options of a deployment. One entry gives a flag its type, parsing, help, summary, schema and place in apply.sh.
import type { HelmVersion } from "../helm/types.ts";

export type Operation = "install" | "upgrade" | "uninstall";

export const WRITING = ["install", "upgrade"] as const;
export const ANY_OPERATION = [...WRITING, "uninstall"] as const;

export interface FlagEntry {
  name: string;
  help?: string;
  /** What it may be set to. Without this it is on or off. */
  choices?: readonly string[];
  /** Whether it may be given several times, for a list of its choices. */
  many?: boolean;
  /** For an entry that stands for one value of a flag: `--name=value`. */
  value?: string;
  /** The Helms that have it, if not all do, and those that call it something else. */
  helms?: readonly HelmVersion[];
  otherNames?: Partial<Record<HelmVersion, string>>;
  /** The operations that take it; by default, install and upgrade. */
  on?: readonly Operation[];
  /** Whether `stowage template` heeds it too. */
  renders?: boolean;
}

const SYNC_OPTION_CHOICES: readonly string[] = [
  ...`ServerSideApply Replace Force CreateNamespace SkipDryRunOnMissingResource Validate Prune Delete PruneLast
  ApplyOutOfSyncOnly RespectIgnoreDifferences FailOnSharedResource ClientSideApplyMigration`
    .split(/\s+/)
    .flatMap((name) => [`${name}=true`, `${name}=false`]),
  "Prune=confirm",
  "Delete=confirm",
  ...["foreground", "background", "orphan"].map((policy) => `PrunePropagationPolicy=${policy}`),
];

const ENTRIES = {
  createNamespace: {
    name: "create-namespace",
    help: "the namespace is not there yet, and Helm creates it",
    helms: [3, 4],
  },
  skipCrds: { name: "skip-crds", help: "skip crds/", helms: [3, 4] },
  noHooks: { name: "no-hooks", help: "leave out hooks", on: ANY_OPERATION, renders: true },
  noCrdHook: { name: "no-crd-hook", help: "skip crd-install hooks (Helm 2)", helms: [2], on: ["install"] },
  takeOwnership: { name: "take-ownership", help: "adopt objects that exist", helms: [3, 4] },
  forceConflicts: {
    name: "force-conflicts",
    help: "take over fields from other managers (Helm 4)",
    helms: [4],
  },
  forceReplace: {
    name: "force-replace",
    help: "replace objects instead of patching them; also --force",
    otherNames: { 2: "force", 3: "force" },
  },
  clientSide: {
    name: "server-side",
    value: "false",
    help: "with =false, write as Helm 3 does; with =true, stop doing so (Helm 4)",
    helms: [4],
  },
  serverSide: { name: "server-side", value: "true", helms: [4] },
  wait: { name: "wait", help: "wait for readiness before the post hooks", on: ANY_OPERATION },
  legacyWait: { name: "wait", value: "legacy", helms: [4], on: ANY_OPERATION },
  atomic: {
    name: "atomic",
    help: "undo a failed operation; also --rollback-on-failure",
    otherNames: { 4: "rollback-on-failure" },
  },
  reuseValues: {
    name: "reuse-values",
    help: "on an upgrade, start from the earlier values",
    on: ["upgrade"],
  },
  resetValues: { name: "reset-values", help: "on an upgrade, drop the earlier values", on: ["upgrade"] },
  resetThenReuseValues: {
    name: "reset-then-reuse-values",
    help: "on an upgrade, keep the earlier values but not the earlier defaults",
    on: ["upgrade"],
  },
  skipSchemaValidation: {
    name: "skip-schema-validation",
    help: "do not check values.schema.json",
    helms: [3, 4],
    renders: true,
  },
  disableOpenapiValidation: {
    name: "disable-openapi-validation",
    help: "skip Helm's check of fields",
    helms: [3, 4],
  },
  syncOptions: {
    name: "sync-option",
    help: "a sync option of the Application, such as ServerSideApply=true (Argo CD)",
    choices: SYNC_OPTION_CHOICES,
    many: true,
    helms: [],
  },
  assumeJobs: {
    name: "assume-jobs",
    help: "take it that a Job of unknown effect applies the CRDs, waits for pods or removes finalizers",
    // It is not Helm's, so no command passes it on.
    on: [],
  },
  dryRun: {
    name: "dry-run",
    help: "stop before the first write; takes =client or =server",
    choices: ["client", "server"],
    on: ANY_OPERATION,
  },
} as const satisfies Record<string, FlagEntry>;

type Setting<Entry> = Entry extends { choices: readonly (infer Choice)[] }
  ? Entry extends { many: true }
    ? Choice[]
    : Choice
  : boolean;

/** A missing flag is off. */
export type Flags = { -readonly [Key in keyof typeof ENTRIES]?: Setting<(typeof ENTRIES)[Key]> };

export const FLAGS = Object.entries(ENTRIES) as [keyof Flags, FlagEntry][];

export function flagName(key: keyof Flags, helm: HelmVersion): string {
  const { name, otherNames }: FlagEntry = ENTRIES[key];
  return otherNames?.[helm] ?? name;
}

/** The flags that are set, as they are typed: in the names of `helm`, if one is given. */
export function flagWords(flags: Flags, helm?: HelmVersion): string[] {
  return FLAGS.filter(([key]) => flags[key]).flatMap(([key, { name, value, choices }]) =>
    [choices ? flags[key] : value]
      .flat()
      .map((setting) => `--${helm ? flagName(key, helm) : name}${setting ? `=${setting}` : ""}`),
  );
}
