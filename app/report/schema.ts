// The fields of a report, from which come its types, its check and the published JSON Schema.
// Unknown fields are dropped, not refused: a later version may add some.
import * as v from "valibot";
import { DEPLOYER_HELMS, type DeployerName } from "../deployment/deployment.ts";
import { FLAGS, type Flags, type Operation } from "../deployment/flags.ts";
import type { Delivery } from "../deployment/objects.ts";
import type { ChartUse, SourceLocation, Switch } from "../helm/types.ts";
import type { Tool } from "../stack/types.ts";
import type { TextFile } from "../text/encoding.ts";
import type { Unchecked } from "../trace/trace.ts";

/** One schema for every field of `T`, so that a field added to a type does not compile until it is added here. */
type Fields<T> = { [K in keyof Required<T>]: v.GenericSchema<T[K]> };

/** For a type that a lower layer owns. */
function shape<T>(fields: Fields<T>): v.GenericSchema<T> {
  return v.object(fields as v.ObjectEntries) as v.GenericSchema<T>;
}

/** Does not compile unless every member of `T` is listed. */
function oneOf<T extends string>(members: Record<T, 0>): v.GenericSchema<T> {
  return v.picklist(Object.keys(members) as T[]);
}

const text = v.string();
const texts = v.array(text);
const maybeText = v.optional(text);
const flag = v.optional(v.boolean());
const count = v.pipe(v.number(), v.integer(), v.minValue(0));

const helm = v.picklist([2, 3, 4]);
export const severity = v.picklist(["error", "warning", "note"]);
/** `needs`: it fails, but only outside prerequisites are missing. */
export const verdict = v.picklist([
  "installs",
  "upgrades",
  "rolls-back",
  "uninstalls",
  "syncs",
  "applies",
  "needs",
  "loses-data",
  "fails",
]);
const delivery = oneOf<Delivery>({ crds: 0, template: 0, hook: 0, "crd-install": 0 });
const change = v.picklist(["added", "removed", "changed"]);
/** `left` stays as it is, `skipped` is not installed, and `kept` is spared by the keep policy. */
export const fate = v.picklist(["created", "updated", "left", "skipped", "refused", "kept", "deleted"]);

export const location = shape<SourceLocation>({ file: text, line: count, column: v.optional(count) });
export const identity = v.object({ name: text, version: text, appVersion: maybeText, sha256: text });

const deployer = v.picklist(Object.keys(DEPLOYER_HELMS) as DeployerName[]);

/** A scenario without anything that may be secret. */
export const scenario = v.object({
  /** Missing where it is Helm. */
  deployer: v.optional(deployer),
  helm,
  kubeVersion: text,
  operation: oneOf<Operation>({ install: 0, upgrade: 0, rollback: 0, uninstall: 0 }),
  /** The revision that the operation starts from, where the cluster's files record it. */
  fromRevision: v.optional(count),
  /** The revision that a rollback goes back to. */
  toRevision: v.optional(count),
  release: text,
  namespace: text,
  flags: v.object(
    Object.fromEntries(
      FLAGS.map(([key, { choices, many, counts }]) => [
        key,
        counts
          ? v.optional(v.number())
          : many
            ? v.optional(v.array(text))
            : choices
              ? v.optional(v.picklist(choices))
              : flag,
      ]),
    ),
  ) as v.GenericSchema<Flags>,
  apiVersions: texts,
  /** How many `-f` and `--set` flags, and how many cluster files, were given. */
  valueSources: count,
  clusterFiles: count,
});

export const outcome = v.object({
  succeeds: v.boolean(),
  /** Set where it passes, but not at the first try. */
  retries: flag,
  /** What the deployer would print. */
  message: text,
  verdict,
  /** One sentence that starts with Installs, Upgrades, Rolls back, Uninstalls, Syncs, Applies, Needs, Loses data or Fails. */
  headline: text,
  /** Set where `Report.unchecked` has anything: a pass is then no plain pass. */
  partial: flag,
});

export const helmOutcome = v.object({ helm, ...outcome.entries });
/** `helm` is the Helm that the deployer renders with. */
export const deployerOutcome = v.object({ deployer, ...helmOutcome.entries });

/** From a deployer's own fixed words, so no free text that redaction must search. */
export const deployerWord = v.string();

export const step = v.object({
  /** As its deployer calls it. Helm: crds, render, check, pre-hooks, release, prune, post-hooks. */
  phase: deployerWord,
  /** In its deployer's words: `Pre-install hooks`. Missing in a report of version 0.1. */
  label: v.optional(deployerWord),
  action: v.picklist(["apply", "delete", "check", "skip"]),
  /** `Kind/name`, in Helm's order; empty for a check. */
  objects: texts,
  /** Steps after the one that failed show what Helm would do once that is mended. */
  status: v.picklist(["done", "failed", "unreached"]),
});

export const fix = v.object({
  /** Unique within its finding. */
  id: text,
  title: text,
  /** `chart` edits the chart, and `repository` a stack's files; `commands` changes only flags and commands. */
  changes: v.picklist(["chart", "repository", "commands"]),
  cost: text,
  /** True only if, planned again, the finding is gone and no new error came. */
  tried: v.boolean(),
  /** Why it is not marked as tried. */
  doubt: maybeText,
  /** Unified, for reading; "" when no file changes. */
  diff: text,
  /** Shell lines, in order. */
  commands: texts,
});

export const findingSummary = v.object({
  /** Unique in the report, and the same for the same cause in another scenario. */
  id: text,
  /** Any text, so that a report from a version with more rules still opens. */
  rule: text,
  severity,
  /** What happens, in one sentence. */
  message: text,
});
const sweptSummary = v.object({ ...findingSummary.entries, when: v.optional(texts) });

export const finding = v.object({
  ...findingSummary.entries,
  why: text,
  /** What to do, in words; where no fix is offered, what a person must decide. */
  advice: text,
  /** The error or warning that Helm prints for it. */
  helmSays: maybeText,
  /** `Kind/name`. */
  objects: texts,
  /** `ReportObject.id` of those that are in the graph. */
  objectIds: texts,
  /** In a stack: the name of the part that suffers, then that of the part at the other end. */
  parts: v.optional(texts),
  source: v.optional(location),
  /** The chart's own text around `source`. */
  excerpt: v.optional(v.object({ firstLine: count, lines: texts })),
  /** Further lines, such as each field at fault. */
  details: v.optional(texts),
  /** A unified diff, as between two copies of a CRD. */
  diff: maybeText,
  /** What it rests on that a tarball cannot tell. */
  assumes: maybeText,
  /** The kinds (`group/version/Kind`) that would settle it if the cluster had them. */
  prerequisite: v.optional(v.object({ apis: texts, project: maybeText })),
  /** Only on findings from a sweep: the `--set` values that bring it about. */
  when: v.optional(texts),
  /** Best first. */
  fixes: v.array(fix),
});

export const chartUse = shape<ChartUse>({
  id: text,
  parent: maybeText,
  name: text,
  alias: maybeText,
  version: text,
  appVersion: maybeText,
  library: v.boolean(),
  folder: text,
  enabled: v.boolean(),
  condition: maybeText,
  tags: texts,
  enabledBy: v.optional(
    shape<Switch>({
      path: text,
      on: v.boolean(),
      holds: oneOf<Switch["holds"]>({ boolean: 0, unset: 0, other: 0 }),
      testedAt: location,
    }),
  ),
});

export const object = v.object({
  /** Unique, and the same across scenarios: `Kind/name`, with a suffix where that is not enough. */
  id: text,
  apiVersion: text,
  kind: text,
  name: text,
  /** Missing on a cluster-scoped object. */
  namespace: maybeText,
  /** `ChartUse.id`; the root's for an object of a subchart that an upgrade removes. */
  chart: text,
  role: v.picklist(["crd", "custom", "webhook", "api-service", "other"]),
  delivery,
  /** Index into `steps`. */
  step: count,
  /** Its turn within the step; objects of one wave go at the same time. */
  wave: count,
  /** What the step does to it, if reached. `keep` is the keep policy; `skip` leaves the cluster as it is. */
  effect: v.picklist(["create", "change", "unchanged", "delete", "keep", "skip"]),
  /** `refused`: the deployer stops at it, or would once earlier failures are fixed. */
  status: v.picklist(["done", "refused", "unreached"]),
  source: location,
  hook: v.optional(v.object({ events: texts, weight: v.number() })),
  /** On a workload: the chart's API groups that its RBAC lets it both watch and change. */
  operates: v.optional(texts),
  /** On a webhook: the `group/version/Kind` of the chart's custom resources that it reviews. */
  admits: v.optional(texts),
  /** On a webhook or APIService: `id` of the workload that answers for it. */
  backend: maybeText,
  /** The operation creates it and then fails, and it stays in the cluster. */
  leftBehind: flag,
  /** With `refused`: the server takes the request, and the wait for its pods or its deletion runs out. */
  stuck: flag,
});

/** An object needs a kind, a webhook's answer, or something without which its pods cannot start. */
export const need = v.object({
  /** `ReportObject.id`. */
  from: text,
  /** `ReportObject.id` of what supplies it; missing when the chart has none. */
  to: maybeText,
  /** `group/version/Kind`. */
  api: text,
  /** `late`: the need comes before its supply. `cluster`: the cluster already has it. */
  state: v.picklist(["met", "late", "cluster", "missing"]),
});

export const crdLife = v.object({ install: fate, upgrade: fate, skipCrds: fate, uninstall: fate });

export const ledgerEntry = v.object({
  /** `plural.group`. */
  name: text,
  group: text,
  kind: text,
  scope: text,
  versions: v.array(v.object({ name: text, served: v.boolean(), storage: v.boolean() })),
  /** Each copy in the chart. Empty when only the cluster has it. */
  suppliers: v.array(v.object({ chart: text, delivery, source: location, object: text })),
  /** Set when the cluster holds it before the operation: the release or field manager that owns it. */
  clusterOwner: maybeText,
  /** `ReportObject.id` of the resources of its kind. */
  usedBy: texts,
  /** Missing only from the page's first answer, until the other operations have been planned. */
  life: v.optional(crdLife),
});

export const crdChange = v.object({
  name: text,
  change,
  /** Whether the upgrade carries the change out: it never does for crds/. */
  applied: v.boolean(),
  /** It is not applied only because the upgrade fails. */
  blocked: flag,
  versions: v.object({ added: texts, removed: texts }),
  /** The first few hundred, removals first; `moreFields` counts the rest. */
  fields: v.array(v.object({ version: text, path: text, change, detail: maybeText })),
  moreFields: count,
});

const summaries = v.array(findingSummary);

/** `Kind/name`. */
export const objectChanges = v.object({ added: texts, changed: texts, deleted: texts });

export const objectDiff = v.object({
  /** `Kind/name`. */
  object: text,
  namespace: maybeText,
  change: v.picklist(["added", "changed", "deleted"]),
  /** It does not happen, because the operation fails. */
  blocked: flag,
  /** Unified hunks between the two manifests, without the data of Secrets. Empty where only the live object differs. */
  hunks: text,
});

export const comparison = v.object({
  crds: v.array(crdChange),
  /** What the upgrade does, as far as it gets. */
  objects: objectChanges,
  /** Only where it fails: what it would do besides, once that is mended. */
  blocked: v.optional(objectChanges),
  /** Of each object in `objects` and `blocked`. Missing in a report of version 0.1. */
  diffs: v.optional(v.array(objectDiff)),
  /** Between a fresh install of each chart. Empty where the earlier one is known only by its release. */
  findings: v.object({ added: summaries, gone: summaries }),
});

export const exploration = v.object({
  /** `set` is the flipped switch, after the enclosing ones that it needs. */
  tried: v.array(
    v.object({
      set: texts,
      testedAt: location,
      verdict,
      findingIds: texts,
      /** What goes wrong, where no finding has this `when`: the chart asks for another value, or another flip found it first. */
      headline: maybeText,
    }),
  ),
  /** Values that look like switches, and turned out not to take true or false. */
  leftOut: v.optional(v.array(v.object({ path: text, reason: text }))),
  /** Switches that the budget, or cancelling, left untried. */
  untried: texts,
  /** The most scenarios that the sweep may plan. */
  budget: count,
  /** Set if the sweep ended because its time was up: the seconds that it had. */
  outOfTime: v.optional(count),
});

/** Fixes, taken together, and what becomes of the operation with them. */
export const withFixes = v.object({
  /** In the order applied. */
  fixes: v.array(v.object({ rule: text, title: text, cost: text })),
  diff: text,
  commands: texts,
  outcome: outcome,
  /** Those that remain, and those of a sweep of the fixed chart. */
  findings: v.array(sweptSummary),
});

export const partReport = v.object({
  formatVersion: v.literal(1),
  chart: identity,
  previousChart: v.optional(identity),
  scenario,
  /** What deploys the chart. Missing in a report of version 0.1, where it is Helm. */
  deployerName: v.optional(deployerWord),
  outcome: outcome,
  /** The same scenario under Helm 3 and 4, and under 2 where the chart is of that era; in that order of versions. */
  helms: v.array(helmOutcome),
  /** The same under the other deployers. Missing in a report of version 0.1, and for a stack. */
  deployers: v.optional(v.array(deployerOutcome)),
  /** Such as "an empty cluster". */
  assumptions: texts,
  /** What could change the outcome and is not modelled. Missing where there is nothing. */
  unchecked: v.optional(v.array(shape<Unchecked>({ what: text, why: text, assumable: flag }))),
  steps: v.array(step),
  /** `Kind/name` of the CRDs and custom resources that existed and would be gone. */
  lost: texts,
  /** Errors first, and the one that stops Helm first of all. */
  findings: v.array(finding),
  /** Parents before their subcharts. */
  charts: v.array(chartUse),
  /** In Helm's order. */
  objects: v.array(object),
  needs: v.array(need),
  ledger: v.array(ledgerEntry),
  /** Only on an upgrade or rollback. */
  comparison: v.optional(comparison),
  /** Only after a sweep. */
  exploration: v.optional(exploration),
  /** Only where the sender had applied fixes. Every other field is about the chart without them. */
  withFixes: v.optional(withFixes),
});

const remark = v.object({ what: text, why: text, source: location });

/** A helmfile release, an Application, a Kustomization or a HelmRelease. */
export const part = v.object({
  /** Unique, and as in `Report.order`. */
  name: text,
  kind: v.picklist(["helmfile", "application", "kustomization", "helm-release", "manifests"]),
  namespace: text,
  cluster: maybeText,
  source: location,
  /** The part that creates it, and those that the repository names as going before it. */
  parent: maybeText,
  after: texts,
  /** `unchecked`: nothing of it could be read. `inactive`: its tool leaves it alone. */
  verdict: v.picklist([...verdict.options, "unchecked", "inactive"]),
  /** Set where only some of it could be read. */
  partial: flag,
  unchecked: v.array(remark),
  /**
   * Its own picture: one for each chart, on the cluster as the parts before it leave it. Paths are its chart's.
   * A link may leave these out.
   */
  reports: v.array(partReport),
});

/** `from` needs something of `to`. */
export const partNeed = v.object({
  from: text,
  to: text,
  kind: v.picklist(["kind", "capability", "webhook", "namespace", "object"]),
  /** Such as "the kind Widget". */
  what: text,
  /** `Kind/name`, of `from`. */
  objects: texts,
  /** Whether the repository's order sees to it. */
  declared: v.boolean(),
  /** `Finding.id`, where it is a fault that it does not. */
  finding: maybeText,
});

/** What a report holds besides, where it is about a stack of releases. */
export const stack = v.object({
  tool: oneOf<Tool>({ helmfile: 0, argocd: 0, flux: 0, manifests: 0, charts: 0 }),
  /** From the repository's root, as is every `source` of the report's own findings. */
  path: text,
  environment: maybeText,
  /** In an order that works, after those that a change removes. */
  parts: v.array(part),
  needs: v.array(partNeed),
  /** What `stowage pull` would fetch. */
  missingCharts: v.array(v.object({ repository: text, name: text, version: text })),
  /** Values that were made up, because only the real tool or cluster has them. */
  standIns: v.array(remark),
});

/** All that the page draws and the command prints. Plain JSON, with no values, and no rendered YAML but the diffs of `comparison`. */
export const report = v.object({
  ...partReport.entries,
  /** Only for a stack: the stages in which its parts can go, by name. */
  order: v.optional(v.array(texts)),
  /** Only for a stack. `chart` then names its path and environment, and steps, objects and CRDs are in its parts. */
  stack: v.optional(stack),
});

export const reviewEntry = v.object({
  decision: v.optional(v.picklist(["fix", "accept", "later"])),
  note: maybeText,
  /** The finding as it was, already redacted, for when the report no longer has it. */
  finding: v.optional(sweptSummary),
  /** An applied fix removed the finding, or some other change did. */
  fate: v.optional(v.picklist(["fixed", "gone"])),
});

const selection = v.object({
  kind: v.picklist(["finding", "object", "crd"]),
  /** `Finding.id`, `ReportObject.id` or `LedgerEntry.name`. */
  id: text,
});

/** What `stowage check --format json` prints, with what sharing adds beside it. */
export const REPORT_DOCUMENT = v.object({
  ...report.entries,
  review: v.optional(v.record(text, reviewEntry)),
  /** The tab to open on. A page that does not know the name opens on its first. */
  view: maybeText,
  selection: v.optional(selection),
  /** In a stack: the part whose own picture is on show. */
  part: v.optional(v.object({ name: text, chart: count })),
  /** The sender's values, each merged into one YAML text, if they chose to include them. */
  values: v.optional(v.object({ current: text, previous: text })),
  /** The chart itself, if it is small and the sender chose to include it. */
  chartFiles: v.optional(
    v.object({
      form: v.picklist(["archive", "folder"]),
      files: v.array(shape<Omit<TextFile, "encoding">>({ name: text, text })),
    }),
  ),
  /** How many texts were replaced by `[hidden-N]`. Missing if the report was never redacted. */
  hidden: v.optional(count),
  /** What was left out to make a link fit, such as "source excerpts". */
  omitted: v.optional(texts),
});
