import type { SharedReport } from "./shared.ts";
import type { Finding, ObjectDiff, Report, ReportObject, ReportPart, WithFixes } from "./types.ts";
import { shortList } from "./wording.ts";

interface Omission {
  /** Completes "The link leaves out …". */
  what: string;
  leaveOut(shared: SharedReport): SharedReport;
}

const LONG_DIFF_LINES = 40;
const FIRST_FEW = 10;
const MOST_FINDINGS = 25;

/** Least useful first. The verdicts, the titles of applied fixes and the review are never left out. */
const OMISSIONS: Omission[] = [
  {
    what: "the switches that changed nothing",
    leaveOut: inReport(({ exploration }) => ({
      exploration: exploration && {
        ...exploration,
        tried: exploration.tried.filter(({ findingIds, headline }) => findingIds.length > 0 || headline),
        leftOut: undefined,
        untried: [],
      },
    })),
  },
  {
    what: "the ends of the objects' diffs",
    leaveOut: inObjectDiffs((diffs) => diffs.map((diff) => ({ ...diff, hunks: shortenDiff(diff.hunks) }))),
  },
  { what: "the objects' diffs", leaveOut: inObjectDiffs(() => undefined) },
  { what: "the ends of long diffs", leaveOut: inDiffs(shortenDiff) },
  {
    what: "most changed schema fields",
    leaveOut: inReport(({ comparison }) => ({
      comparison: comparison && {
        ...comparison,
        crds: comparison.crds.map((crd) => ({
          ...crd,
          fields: crd.fields.slice(0, FIRST_FEW),
          moreFields: crd.moreFields + crd.fields.slice(FIRST_FEW).length,
        })),
      },
    })),
  },
  { what: "the chart's files", leaveOut: (shared) => ({ ...shared, chartFiles: undefined }) },
  { what: "the values", leaveOut: (shared) => ({ ...shared, values: undefined }) },
  {
    what: "all but the best fix of each finding",
    leaveOut: inFindings(({ fixes }) => ({ fixes: fixes.slice(0, 1) })),
  },
  { what: "ordinary objects with no finding", leaveOut: inReport(withoutOrdinaryObjects) },
  {
    what: "the ordinary objects of each part",
    leaveOut: inParts(({ reports }) => reports.map((each) => ({ ...each, ...withoutOrdinaryObjects(each) }))),
  },
  {
    what: "the pictures of parts with no finding",
    leaveOut: inParts(({ reports }) =>
      reports.filter(({ findings }) => findings.some(({ severity }) => severity !== "note")),
    ),
  },
  { what: "the picture of each part", leaveOut: inParts(() => []) },
  { what: "diffs", leaveOut: inDiffs(() => "") },
  { what: "the ends of long lists and messages", leaveOut: inReport(withShortLists) },
  { what: "source excerpts", leaveOut: inFindings(() => ({ excerpt: undefined })) },
  { what: "fixes", leaveOut: inFindings(() => ({ fixes: [] })) },
  { what: "the commands of the applied fixes", leaveOut: inAppliedFixes(() => ({ commands: [] })) },
  { what: "objects with no finding", leaveOut: inReport((report) => keepObjects(report, () => false)) },
  {
    what: "the comparison and the switches",
    leaveOut: inReport(() => ({ comparison: undefined, exploration: undefined })),
  },
  { what: "the CRD ledger", leaveOut: inReport(() => ({ ledger: [] })) },
  { what: `all findings but the first ${MOST_FINDINGS}`, leaveOut: withFirstFindings },
  { what: "subcharts with no finding", leaveOut: inReport(withoutEmptyCharts) },
];

/** The report itself, then copies that each leave out one more part and say so. */
export function* smallerAndSmaller(whole: SharedReport): Generator<SharedReport> {
  let shared = whole;
  yield shared;
  for (const { what, leaveOut } of OMISSIONS) {
    const smaller = leaveOut(shared);
    if (JSON.stringify(smaller) === JSON.stringify(shared)) continue;
    shared = { ...smaller, omitted: [...new Set([...shared.omitted, what])] };
    yield shared;
  }
}

function inReport(change: (report: Report) => Partial<Report>): Omission["leaveOut"] {
  return (shared) => ({ ...shared, report: { ...shared.report, ...change(shared.report) } });
}

function inParts(reportsOf: (part: ReportPart) => ReportPart["reports"]): Omission["leaveOut"] {
  return inReport(({ stack }) =>
    stack
      ? { stack: { ...stack, parts: stack.parts.map((part) => ({ ...part, reports: reportsOf(part) })) } }
      : {},
  );
}

function inFindings(change: (finding: Finding) => Partial<Finding>): Omission["leaveOut"] {
  return inReport(({ findings }) => ({ findings: findings.map((each) => ({ ...each, ...change(each) })) }));
}

function inAppliedFixes(change: (withFixes: WithFixes) => Partial<WithFixes>): Omission["leaveOut"] {
  return inReport(({ withFixes }) =>
    withFixes ? { withFixes: { ...withFixes, ...change(withFixes) } } : {},
  );
}

function inObjectDiffs(change: (diffs: ObjectDiff[]) => ObjectDiff[] | undefined): Omission["leaveOut"] {
  return inReport(({ comparison }) =>
    comparison?.diffs?.length ? { comparison: { ...comparison, diffs: change(comparison.diffs) } } : {},
  );
}

function inDiffs(change: (diff: string) => string): Omission["leaveOut"] {
  const ofFindings = inFindings(({ diff, fixes }) => ({
    diff: diff && change(diff),
    fixes: fixes.map((fix) => ({ ...fix, diff: change(fix.diff) })),
  }));
  const ofApplied = inAppliedFixes(({ diff }) => ({ diff: change(diff) }));
  return (shared) => ofApplied(ofFindings(shared));
}

function shortenDiff(diff: string): string {
  return shortList(diff.split("\n"), LONG_DIFF_LINES).join("\n");
}

function shortenMessage(message: string): string {
  return message.length > 1000 ? `${message.slice(0, 999)}…` : message;
}

function withShortLists({ outcome, helms, deployers, findings, lost }: Report): Partial<Report> {
  return {
    outcome: { ...outcome, message: shortenMessage(outcome.message) },
    helms: helms.map((helm) => ({ ...helm, message: shortenMessage(helm.message) })),
    deployers: deployers?.map((each) => ({ ...each, message: shortenMessage(each.message) })),
    lost: shortList(lost, 100),
    findings: findings.map((finding) => ({
      ...finding,
      helmSays: finding.helmSays && shortenMessage(finding.helmSays),
      objects: shortList(finding.objects, FIRST_FEW),
      objectIds: finding.objectIds.slice(0, FIRST_FEW),
      details: finding.details && shortList(finding.details, FIRST_FEW),
    })),
  };
}

function withoutOrdinaryObjects(report: Report): Partial<Report> {
  return keepObjects(report, ({ role, hook, operates }) => role !== "other" || Boolean(hook ?? operates));
}

/** Keeps the objects of findings and the wanted ones, and drops every reference to the rest. */
function keepObjects(report: Report, wanted: (object: ReportObject) => boolean): Partial<Report> {
  const inFinding = new Set(report.findings.flatMap(({ objectIds }) => objectIds));
  const objects = report.objects.filter((object) => inFinding.has(object.id) || wanted(object));
  const ids = new Set(objects.map(({ id }) => id));
  const labels = new Set(objects.map(({ kind, name }) => `${kind}/${name}`));
  return {
    objects,
    steps: report.steps.map((step) => ({
      ...step,
      objects: step.objects.filter((label) => labels.has(label)),
    })),
    needs: report.needs.filter(({ from, to }) => ids.has(from) && (to === undefined || ids.has(to))),
    ledger: report.ledger.map((crd) => ({ ...crd, usedBy: crd.usedBy.filter((id) => ids.has(id)) })),
  };
}

/** The finding under discussion stays, and so do those with a decision or a note. */
function withFirstFindings(shared: SharedReport): SharedReport {
  const findings = shared.report.findings.filter(
    ({ id }, index) =>
      index < MOST_FINDINGS || id === shared.selection?.id || Object.hasOwn(shared.review, id),
  );
  const report = { ...shared.report, findings };
  return { ...shared, report: { ...report, ...keepObjects(report, () => false) } };
}

function withoutEmptyCharts({ charts, objects }: Report): Partial<Report> {
  const used = new Set<string | undefined>(objects.map(({ chart }) => chart));
  for (const { id, parent } of charts.toReversed()) if (used.has(id)) used.add(parent);
  return { charts: charts.filter(({ id, parent }) => used.has(id) || parent === undefined) };
}
