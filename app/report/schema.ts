import * as v from "valibot";
import { DEPLOYER_HELMS, type DeployerName } from "../deployment/deployment.ts";
import { FLAGS } from "../deployment/flags.ts";
import type { ChartUse, SourceLocation, Switch } from "../helm/types.ts";
import type { TextFile } from "../text/encoding.ts";
import type { Unchecked } from "../trace/trace.ts";
import type { SharedReport, SharedSelection } from "./shared.ts";
import type * as t from "./types.ts";

/** One schema for every field of `T`, so that a field added to a type does not compile until it is added here. */
type Fields<T> = { [K in keyof Required<T>]: v.GenericSchema<T[K]> };

/** Unknown fields are dropped, not refused: a later version may add some. */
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
const severity = oneOf<t.Severity>({ error: 0, warning: 0, note: 0 });
const VERDICTS: Record<t.Verdict, 0> = {
  installs: 0,
  upgrades: 0,
  "rolls-back": 0,
  uninstalls: 0,
  syncs: 0,
  applies: 0,
  needs: 0,
  "loses-data": 0,
  fails: 0,
};
const verdict = oneOf(VERDICTS);
const delivery = oneOf<t.ReportObject["delivery"]>({ crds: 0, template: 0, hook: 0, "crd-install": 0 });
const change = oneOf<t.CrdChange["change"]>({ added: 0, removed: 0, changed: 0 });
const fate = oneOf<t.CrdFate>({
  created: 0,
  updated: 0,
  left: 0,
  skipped: 0,
  refused: 0,
  kept: 0,
  deleted: 0,
});

const location = shape<SourceLocation>({ file: text, line: count, column: v.optional(count) });
const identity = shape<t.ChartIdentity>({ name: text, version: text, appVersion: maybeText, sha256: text });

const deployer = v.picklist(Object.keys(DEPLOYER_HELMS) as DeployerName[]);

const scenario = shape<t.ScenarioSummary>({
  deployer: v.optional(deployer),
  helm,
  kubeVersion: text,
  operation: oneOf<t.ScenarioSummary["operation"]>({ install: 0, upgrade: 0, rollback: 0, uninstall: 0 }),
  fromRevision: v.optional(count),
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
  ),
  apiVersions: texts,
  valueSources: count,
  clusterFiles: count,
});

const outcome: Fields<t.Outcome> = {
  succeeds: v.boolean(),
  retries: flag,
  message: text,
  verdict,
  headline: text,
  partial: flag,
};

/** From a deployer's own fixed words, so no free text that redaction must search. */
export const deployerWord = v.string();

const step = shape<t.Step>({
  phase: deployerWord,
  label: v.optional(deployerWord),
  action: oneOf<t.Step["action"]>({ apply: 0, delete: 0, check: 0, skip: 0 }),
  objects: texts,
  status: oneOf<t.Step["status"]>({ done: 0, failed: 0, unreached: 0 }),
});

const fix = shape<t.Fix>({
  id: text,
  title: text,
  changes: oneOf<t.Fix["changes"]>({ chart: 0, repository: 0, commands: 0 }),
  cost: text,
  tried: v.boolean(),
  doubt: maybeText,
  diff: text,
  commands: texts,
});

// `rule` is any text, so that a report from a version with more rules still opens.
const findingSummary: Fields<t.FindingSummary> = { id: text, rule: text, severity, message: text };

const finding = shape<t.Finding>({
  ...findingSummary,
  why: text,
  advice: text,
  helmSays: maybeText,
  objects: texts,
  objectIds: texts,
  parts: v.optional(texts),
  source: v.optional(location),
  excerpt: v.optional(shape<NonNullable<t.Finding["excerpt"]>>({ firstLine: count, lines: texts })),
  details: v.optional(texts),
  diff: maybeText,
  assumes: maybeText,
  prerequisite: v.optional(
    shape<NonNullable<t.Finding["prerequisite"]>>({ apis: texts, project: maybeText }),
  ),
  when: v.optional(texts),
  fixes: v.array(fix),
});

const chartUse = shape<ChartUse>({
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

const object = shape<t.ReportObject>({
  id: text,
  apiVersion: text,
  kind: text,
  name: text,
  namespace: maybeText,
  chart: text,
  role: oneOf<t.ReportObject["role"]>({ crd: 0, custom: 0, webhook: 0, "api-service": 0, other: 0 }),
  delivery,
  step: count,
  wave: count,
  effect: oneOf<t.ReportObject["effect"]>({
    create: 0,
    change: 0,
    unchanged: 0,
    delete: 0,
    keep: 0,
    skip: 0,
  }),
  status: oneOf<t.ReportObject["status"]>({ done: 0, refused: 0, unreached: 0 }),
  source: location,
  hook: v.optional(shape<NonNullable<t.ReportObject["hook"]>>({ events: texts, weight: v.number() })),
  operates: v.optional(texts),
  admits: v.optional(texts),
  backend: maybeText,
  leftBehind: flag,
  stuck: flag,
});

const need = shape<t.Need>({
  from: text,
  to: maybeText,
  api: text,
  state: oneOf<t.Need["state"]>({ met: 0, late: 0, cluster: 0, missing: 0 }),
});

const ledgerEntry = shape<t.LedgerEntry>({
  name: text,
  group: text,
  kind: text,
  scope: text,
  versions: v.array(
    shape<t.LedgerEntry["versions"][number]>({ name: text, served: v.boolean(), storage: v.boolean() }),
  ),
  suppliers: v.array(
    shape<t.LedgerEntry["suppliers"][number]>({ chart: text, delivery, source: location, object: text }),
  ),
  clusterOwner: maybeText,
  usedBy: texts,
  life: v.optional(shape<t.CrdLife>({ install: fate, upgrade: fate, skipCrds: fate, uninstall: fate })),
});

const crdChange = shape<t.CrdChange>({
  name: text,
  change,
  applied: v.boolean(),
  blocked: flag,
  versions: v.object({ added: texts, removed: texts }),
  fields: v.array(
    shape<t.CrdChange["fields"][number]>({ version: text, path: text, change, detail: maybeText }),
  ),
  moreFields: count,
});

const summaries = v.array(shape<t.FindingSummary>(findingSummary));

const objectChanges = shape<t.ObjectChanges>({ added: texts, changed: texts, deleted: texts });

const objectDiff = shape<t.ObjectDiff>({
  object: text,
  namespace: maybeText,
  change: oneOf<t.ObjectDiff["change"]>({ added: 0, changed: 0, deleted: 0 }),
  blocked: flag,
  hunks: text,
});

const comparison = shape<t.Comparison>({
  crds: v.array(crdChange),
  objects: objectChanges,
  blocked: v.optional(objectChanges),
  diffs: v.optional(v.array(objectDiff)),
  findings: v.object({ added: summaries, gone: summaries }),
});

const exploration = shape<t.Exploration>({
  tried: v.array(
    shape<t.Exploration["tried"][number]>({
      set: texts,
      testedAt: location,
      verdict,
      findingIds: texts,
      headline: maybeText,
    }),
  ),
  leftOut: v.optional(v.array(v.object({ path: text, reason: text }))),
  untried: texts,
  budget: count,
});

const withFixes = shape<t.WithFixes>({
  fixes: v.array(shape<t.WithFixes["fixes"][number]>({ rule: text, title: text, cost: text })),
  diff: text,
  commands: texts,
  outcome: shape<t.Outcome>(outcome),
  findings: v.array(shape<t.WithFixes["findings"][number]>({ ...findingSummary, when: v.optional(texts) })),
});

const partReport: Fields<t.PartReport> = {
  formatVersion: v.literal(1),
  chart: identity,
  previousChart: v.optional(identity),
  scenario,
  deployerName: v.optional(deployerWord),
  outcome: shape<t.Outcome>(outcome),
  helms: v.array(shape<t.HelmOutcome>({ helm, ...outcome })),
  deployers: v.optional(v.array(shape<t.DeployerOutcome>({ deployer, helm, ...outcome }))),
  assumptions: texts,
  unchecked: v.optional(v.array(shape<Unchecked>({ what: text, why: text, assumable: flag }))),
  steps: v.array(step),
  lost: texts,
  findings: v.array(finding),
  charts: v.array(chartUse),
  objects: v.array(object),
  needs: v.array(need),
  ledger: v.array(ledgerEntry),
  comparison: v.optional(comparison),
  exploration: v.optional(exploration),
  withFixes: v.optional(withFixes),
};

const oneReport = shape<t.PartReport>(partReport);

const remarks = v.array(shape<t.Remark>({ what: text, why: text, source: location }));

const part = shape<t.ReportPart>({
  name: text,
  kind: oneOf<t.ReportPart["kind"]>({
    helmfile: 0,
    application: 0,
    kustomization: 0,
    "helm-release": 0,
    manifests: 0,
  }),
  namespace: text,
  cluster: maybeText,
  source: location,
  parent: maybeText,
  after: texts,
  verdict: oneOf<t.ReportPart["verdict"]>({ ...VERDICTS, unchecked: 0, inactive: 0 }),
  partial: flag,
  unchecked: remarks,
  reports: v.array(oneReport),
});

const stack = shape<t.StackSummary>({
  tool: oneOf<t.StackSummary["tool"]>({ helmfile: 0, argocd: 0, flux: 0, manifests: 0, charts: 0 }),
  path: text,
  environment: maybeText,
  parts: v.array(part),
  needs: v.array(
    shape<t.ReportPartNeed>({
      from: text,
      to: text,
      kind: oneOf<t.ReportPartNeed["kind"]>({ kind: 0, capability: 0, webhook: 0, namespace: 0, object: 0 }),
      what: text,
      objects: texts,
      declared: v.boolean(),
      finding: maybeText,
    }),
  ),
  missingCharts: v.array(v.object({ repository: text, name: text, version: text })),
  standIns: remarks,
});

const report: Fields<t.Report> = {
  ...partReport,
  order: v.optional(v.array(texts)),
  stack: v.optional(stack),
};

export const REPORT = shape<t.Report>(report);

/** What `stowage check --format json` prints, with what sharing adds beside it. */
export type ReportDocument = t.Report & Partial<Omit<SharedReport, "report">>;

export const REPORT_DOCUMENT = shape<ReportDocument>({
  ...report,
  review: v.optional(
    v.record(
      text,
      shape<t.Review[string]>({
        decision: v.optional(v.picklist(["fix", "accept", "later"])),
        note: maybeText,
        finding: v.optional(
          shape<NonNullable<t.ReviewEntry["finding"]>>({ ...findingSummary, when: v.optional(texts) }),
        ),
        fate: v.optional(v.picklist(["fixed", "gone"])),
      }),
    ),
  ),
  view: maybeText,
  selection: v.optional(
    shape<SharedSelection>({
      kind: oneOf<SharedSelection["kind"]>({ finding: 0, object: 0, crd: 0 }),
      id: text,
    }),
  ),
  part: v.optional(v.object({ name: text, chart: count })),
  values: v.optional(v.object({ current: text, previous: text })),
  chartFiles: v.optional(
    v.object({
      form: v.picklist(["archive", "folder"]),
      files: v.array(shape<Omit<TextFile, "encoding">>({ name: text, text })),
    }),
  ),
  hidden: v.optional(count),
  omitted: v.optional(texts),
});

/** Parts that the published JSON Schema defines once. */
export const NAMED_PARTS = { location, finding, fix, object, chartUse, ledgerEntry, identity };
