import { groupBy } from "../collections/group-by.ts";
import { labelOf } from "../deployment/objects.ts";
import { counted } from "../report/counted.ts";
import { bySeverity } from "../report/severity.ts";
import { TOOL_NAMES } from "../report/stack-wording.ts";
import type { PartReport, Report, ReportPart, StackSummary, Verdict } from "../report/types.ts";
import { placeOf } from "../report/wording.ts";
import { shownAddress } from "../repository/address.ts";
import type { Unread } from "../repository/place.ts";
import type { Member, Rollout, StackScenario } from "../rollout/types.ts";
import { problemId } from "../rules/all.ts";
import { listed } from "../rules/evidence/phrases.ts";
import { needed } from "../rules/stack/phrases.ts";
import type { StackProblem } from "../rules/stack/problem.ts";
import { weigh } from "../rules/stack/standing.ts";
import type { Unchecked } from "../trace/trace.ts";
import { type PartExamination, stackOutcome } from "./stack-outcome.ts";
import { writeReport } from "./report.ts";
import { liftFinding, locationOf, writeStackFinding } from "./stack-findings.ts";

const MOST_NAMED = 12;

export function writeStackReport(
  scenario: StackScenario,
  rollout: Rollout,
  examined: PartExamination[],
  problems: StackProblem[],
): Report {
  const { stack, stages, members, removed } = rollout;
  const own = examined.map((each) => ({ ...each, report: writeReport(each.trace, each.problems) }));
  const within = own.flatMap(({ member, trace, report }) => {
    const release = member.deployments.find(({ deployment }) => deployment.source === trace.source)?.chart;
    return report.findings
      .filter(({ severity }) => severity !== "note")
      .map((finding) => liftFinding(finding, member, release));
  });
  const findings = [...problems.map(writeStackFinding), ...within].sort(bySeverity);
  const unchecked = uncheckedIn(rollout, examined);
  const outcome = stackOutcome(rollout, { examined, problems, findings, isUpgrade: !!scenario.earlier });
  const reports = groupBy(own, ({ member }) => member);
  const { kubeVersion, apiVersions, files } = scenario.cluster;
  const operation = scenario.earlier ? "upgrade" : "install";
  return {
    formatVersion: 1,
    chart: { name: stack.path || ".", version: stack.environment ?? "", sha256: "" },
    scenario: {
      helm: scenario.helm,
      kubeVersion,
      operation,
      release: "",
      namespace: "",
      flags: {},
      apiVersions,
      valueSources: 0,
      clusterFiles: files.length,
    },
    deployerName: TOOL_NAMES[stack.tool],
    outcome,
    helms: [{ helm: scenario.helm, ...outcome }],
    assumptions: assumptionsOf(scenario, rollout),
    ...(unchecked.length > 0 && { unchecked }),
    steps: [],
    lost: [...new Set(examined.flatMap(({ trace }) => trace.lost.map(({ ref }) => labelOf(ref))))].sort(),
    findings: [...new Map(findings.map((finding) => [finding.id, finding])).values()],
    charts: [],
    objects: [],
    needs: [],
    ledger: [],
    order: stages.map((stage) => stage.map(({ name }) => name)),
    stack: {
      tool: stack.tool,
      path: stack.path,
      environment: stack.environment,
      parts: writeParts(rollout, problems, (member) =>
        (reports.get(member) ?? []).map(({ report }) => report),
      ),
      needs: writeNeeds(rollout, problems),
      missingCharts: distinct(members.flatMap(({ missingCharts }) => missingCharts)).map((chart) => ({
        ...chart,
        repository: shownAddress(chart.repository),
      })),
      standIns: distinct(
        [...stack.standIns, ...[...removed, ...members].flatMap(({ part }) => part.standIns)],
        ({ what }) => what,
      ).map(({ what, why, at }) => ({ what, why, source: locationOf(at) })),
    },
  };
}

function distinct<Item>(items: Item[], keyOf: (item: Item) => string = JSON.stringify): Item[] {
  return [...groupBy(items, keyOf).values()].flatMap((alike) => alike.slice(0, 1));
}

/** What has one reason is one entry. Each part lists its own, with their lines. */
function uncheckedIn({ stack, members }: Rollout, examined: PartExamination[]): Unchecked[] {
  const unread = distinct(
    [...stack.unread, ...members.flatMap((member) => member.unread)],
    ({ what }) => what,
  );
  const within = examined.flatMap(({ member, trace }) =>
    trace.unchecked.map(({ what, why }) => ({ what: `${what} (${member.name})`, why })),
  );
  return [...groupBy<Unread | Unchecked, string>([...unread, ...within], ({ why }) => why)].map(
    ([why, [first, ...others]]) => ({
      what: listed([first?.what ?? "", ...others.map(({ what }) => what)], MOST_NAMED),
      why:
        others.length > 0
          ? `For each: ${why}`
          : first && "at" in first
            ? `${why} See ${placeOf(first.at)}.`
            : why,
    }),
  );
}

function assumptionsOf(
  { cluster, earlier }: StackScenario,
  { stack, presumedKinds, needs }: Rollout,
): string[] {
  const holdings = [
    ...(stack.tool === "argocd" || stack.tool === "flux" ? [TOOL_NAMES[stack.tool]] : []),
    ...(earlier ? ["the stack before the change"] : []),
    ...(cluster.files.length > 0 ? ["what the cluster files show"] : []),
    ...(cluster.apiVersions.length > 0 ? [counted(cluster.apiVersions.length, "assumed API")] : []),
  ];
  const kinds = presumedKinds.map((api) => api.replace(/.*\//, ""));
  const bootstraps = [...groupBy(needs, ({ bootstrappedBy }) => bootstrappedBy)].flatMap(([file, all]) =>
    file
      ? `that ${file} has installed the CRDs of ${listed(
          all.map(({ providers }) => providers[0].name),
          5,
        )}`
      : [],
  );
  return [
    holdings.length > 0 ? `a cluster with only ${listed(holdings, 4)}` : "an empty cluster",
    "that a release's own namespace is there if nothing creates it",
    ...bootstraps,
    ...(kinds.length > 0 ? [`that what was not read supplies ${listed(kinds, 5)}`] : []),
  ];
}

const WORST_FIRST: Verdict[] = ["fails", "loses-data", "needs"];

function writeParts(
  { members, removed }: Rollout,
  problems: StackProblem[],
  reportsOf: (member: Member) => PartReport[],
): ReportPart[] {
  const gone = new Set(removed.map(({ part }) => part.id));
  const all = [...removed, ...members.filter(({ part }) => !gone.has(part.id))];
  const names = new Map(all.map(({ part, name }) => [part.id, name]));
  const failing = new Set(problems.filter(({ effect }) => effect === "fails").map(({ member }) => member));
  return all.map((member) => {
    const { part, name, unread } = member;
    const reports = reportsOf(member);
    const verdicts = [
      ...(failing.has(member) ? (["fails"] as const) : []),
      ...reports.map(({ outcome }) => outcome.verdict),
    ];
    const idle = unread.length > 0 && !part.inactive ? "unchecked" : "inactive";
    return {
      name,
      kind: part.options.kind,
      namespace: part.namespace,
      cluster: part.cluster && shownAddress(part.cluster),
      source: locationOf(part.at),
      parent: names.get(part.parent ?? ""),
      after: part.after.flatMap(({ id }) => names.get(id) ?? []),
      verdict: WORST_FIRST.find((verdict) => verdicts.includes(verdict)) ?? verdicts[0] ?? idle,
      ...(reports.length > 0 &&
        (unread.length > 0 || reports.some(({ outcome }) => outcome.partial)) && { partial: true }),
      unchecked: unread.map(({ what, why, at }) => ({ what, why, source: locationOf(at) })),
      reports,
    };
  });
}

function writeNeeds(rollout: Rollout, problems: StackProblem[]): StackSummary["needs"] {
  const findings = new Map(
    problems.flatMap((problem) => problem.needs.map((need) => [need, problemId(problem)])),
  );
  return weigh(rollout).map(({ need, provider, standing }) => ({
    from: need.consumer.name,
    to: provider.name,
    kind: need.kind,
    what: needed(need),
    objects: [...new Set(need.subjects.map(({ label }) => label))],
    declared: standing === "declared",
    finding: findings.get(need),
  }));
}
