// The options of a deployment. One entry gives a flag its type, parsing, help, summary, schema and place in apply.sh.
import type { HelmVersion } from "../helm/types.ts";

export type Operation = "install" | "upgrade" | "rollback" | "uninstall";

export const WRITING = ["install", "upgrade"] as const;
export const UPDATING = [...WRITING, "rollback"] as const;
export const ANY_OPERATION = [...UPDATING, "uninstall"] as const;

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
  /** Whether it takes a whole number. */
  counts?: boolean;
  /** The deployers that have a place for it; by default, Helm and Flux. */
  deployers?: readonly string[];
  /** Whether the install before an upgrade is taken to have had it too. */
  lasting?: boolean;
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

const ANY_DEPLOYER = ["helm", "argocd", "flux", "kubectl"] as const;
const ALL_BUT_ARGO = ["helm", "flux", "kubectl"] as const;

const ENTRIES = {
  createNamespace: {
    name: "create-namespace",
    help: "the namespace is not there yet, and the deployer creates it",
    deployers: ANY_DEPLOYER,
    lasting: true,
    helms: [3, 4],
  },
  skipCrds: { name: "skip-crds", help: "skip crds/", deployers: ["helm", "argocd", "flux"], helms: [3, 4] },
  noHooks: {
    name: "no-hooks",
    help: "leave out hooks",
    deployers: ALL_BUT_ARGO,
    on: ANY_OPERATION,
    renders: true,
  },
  noCrdHook: {
    name: "no-crd-hook",
    help: "skip crd-install hooks (Helm 2)",
    helms: [2],
    deployers: ["helm"],
    on: ["install"],
  },
  takeOwnership: { name: "take-ownership", help: "adopt objects that exist", helms: [3, 4] },
  forceConflicts: {
    name: "force-conflicts",
    help: "take over fields from other managers (Helm 4, kubectl)",
    deployers: ALL_BUT_ARGO,
    helms: [4],
    on: UPDATING,
  },
  forceReplace: {
    name: "force-replace",
    help: "replace objects instead of patching them; also --force",
    otherNames: { 2: "force", 3: "force" },
    on: UPDATING,
  },
  clientSide: {
    name: "server-side",
    value: "false",
    help: "with =false, write as Helm 3 does; with =true, apply server-side (Helm 4, kubectl)",
    helms: [4],
    on: UPDATING,
  },
  serverSide: {
    name: "server-side",
    value: "true",
    deployers: ALL_BUT_ARGO,
    lasting: true,
    helms: [4],
    on: UPDATING,
  },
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
    deployers: ["helm"],
    on: ["upgrade"],
  },
  replace: {
    name: "replace",
    help: "install under the name of a failed or uninstalled release",
    deployers: ["helm"],
    on: ["install"],
  },
  keepHistory: {
    name: "keep-history",
    help: "on an uninstall, keep the release's Secrets",
    helms: [3, 4],
    on: ["uninstall"],
  },
  ignoreNotFound: {
    name: "ignore-not-found",
    help: "on an uninstall, pass if there is no such release",
    helms: [3, 4],
    on: ["uninstall"],
  },
  skipSchemaValidation: {
    name: "skip-schema-validation",
    help: "do not check values.schema.json",
    deployers: ANY_DEPLOYER,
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
    deployers: ["argocd"],
    lasting: true,
  },
  assumeJobs: {
    name: "assume-jobs",
    help: "take it that a Job of unknown effect applies the CRDs, waits for pods or removes finalizers",
    deployers: ANY_DEPLOYER,
    // It is not Helm's, so no command passes it on.
    on: [],
  },
  dryRun: {
    name: "dry-run",
    help: "stop before the first write; takes =client or =server",
    choices: ["client", "server"],
    deployers: ["helm"],
    on: ANY_OPERATION,
  },
  crds: {
    name: "crds",
    help: "Flux: the policy for crds/ (default Create, and Skip on an upgrade)",
    choices: ["Skip", "Create", "CreateReplace"],
    deployers: ["flux"],
  },
  retries: {
    name: "retries",
    help: "Flux: undo a failed release and try again, N times; -1 for no limit",
    counts: true,
    deployers: ["flux"],
  },
  retryOnFailure: { name: "retry-on-failure", help: "Flux: try again without undoing", deployers: ["flux"] },
  disableWait: { name: "disable-wait", help: "Flux: do not wait for readiness", deployers: ["flux"] },
  disableWaitForJobs: {
    name: "disable-wait-for-jobs",
    help: "Flux: do not wait for Jobs",
    deployers: ["flux"],
  },
  disableTakeOwnership: {
    name: "disable-take-ownership",
    help: "Flux: do not adopt objects that exist",
    deployers: ["flux"],
  },
  includeCrds: {
    name: "include-crds",
    help: "kubectl: have helm template print crds/ too",
    deployers: ["kubectl"],
  },
  contextNamespace: {
    name: "context-namespace",
    help: "kubectl: take the namespace from the kubeconfig, not from --namespace",
    deployers: ["kubectl"],
    lasting: true,
  },
} as const satisfies Record<string, FlagEntry>;

type Setting<Entry> = Entry extends { choices: readonly (infer Choice)[] }
  ? Entry extends { many: true }
    ? Choice[]
    : Choice
  : Entry extends { counts: true }
    ? number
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
  return FLAGS.filter(([key]) => flags[key]).flatMap(([key, { name, value, choices, counts }]) =>
    [choices || counts ? flags[key] : value]
      .flat()
      .map((setting) => `--${helm ? flagName(key, helm) : name}${setting ? `=${setting}` : ""}`),
  );
}

export function flagsWhere(flags: Flags, holds: (entry: FlagEntry) => boolean | undefined): Flags {
  return Object.fromEntries(
    FLAGS.filter(([key, entry]) => key in flags && holds(entry)).map(([key]) => [key, flags[key]]),
  );
}

export function isFlagOf(deployer: string, { deployers = ["helm", "flux"] }: FlagEntry): boolean {
  return deployers.includes(deployer);
}

/** The flags that are set and that the deployer has no place for, as they are typed. */
export function foreignFlags({ deployer, flags }: { deployer: string; flags: Flags }): string[] {
  return flagWords(flagsWhere(flags, (entry) => !isFlagOf(deployer, entry)));
}
