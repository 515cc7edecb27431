// A stack's top level: a card for each part, and a column for each stage.
import { groupBy } from "../../collections/group-by.ts";
import { counted } from "../../report/counted.ts";
import type { Finding, Report, ReportPart, StackSummary } from "../../report/types.ts";
import { chartTitle } from "../../report/wording.ts";
import type { Column, Graph, GroupCard, Mark } from "../types.ts";
import { stackEdges } from "./stack-edges.ts";

/** A larger stack gets cards of one line, and words only on its broken edges. */
const MOST_ROOMY = 16;

const KINDS: Record<ReportPart["kind"], string> = {
  helmfile: "release",
  application: "Application",
  kustomization: "Kustomization",
  "helm-release": "HelmRelease",
  manifests: "manifests",
};

const NOUNS: Record<StackSummary["tool"], string> = {
  helmfile: "release",
  charts: "chart",
  argocd: "Application",
  flux: "part",
  manifests: "part",
};

export function stackGraph({ order = [], findings, scenario }: Report, stack: StackSummary): Graph {
  const parts = new Map(stack.parts.map((part) => [part.name, part]));
  const staged = new Set(order.flat());
  const others = stack.parts.filter(({ name }) => !staged.has(name));
  const groups: [label: string, role: Column["role"], members: ReportPart[]][] = [
    [
      "Removed",
      "delete",
      others.filter(({ reports, verdict }) => reports.length || verdict === "uninstalls"),
    ],
    ...order.map((names, index): [string, "write", ReportPart[]] => [
      `Stage ${index + 1}`,
      "write",
      names.flatMap((name) => parts.get(name) ?? []),
    ]),
    [
      "Left alone",
      "given",
      others.filter(({ reports, verdict }) => !reports.length && verdict !== "uninstalls"),
    ],
  ];
  const used = groups.filter(([, , members]) => members.length > 0);
  const findingsOf = groupBy(findings, (finding) => finding.parts?.[0]);
  const isRoomy = stack.parts.length <= MOST_ROOMY;
  const noun = NOUNS[stack.tool];
  const cards = used.flatMap(([column, , members]) =>
    members.map((part) => {
      const card = cardOf(part, column, findingsOf.get(part.name) ?? []);
      const change = scenario.operation === "upgrade" && staged.has(part.name) ? changeOf(part) : [];
      return { ...card, lines: card.lines.slice(0, isRoomy ? 2 : 1), marks: [...card.marks, ...change] };
    }),
  );
  return {
    columns: used.map(([label, role, { length }]) => ({
      id: label,
      label,
      note: counted(length, noun),
      role,
      status: "done",
    })),
    lanes: [],
    cards,
    edges: stackEdges(stack, isRoomy),
  };
}

/** Its charts, or else what its tool calls it. */
function contentsOf({ kind, reports }: ReportPart): string {
  const charts = reports.filter(({ chart }) => chart.version).map(({ chart }) => chartTitle(chart));
  return charts.join(", ") || KINDS[kind];
}

function cardOf(part: ReportPart, column: string, findings: Finding[]): GroupCard {
  const { name, kind, namespace, cluster, verdict, partial, reports } = part;
  const objects = reports.flatMap((report) => report.objects);
  const crds = objects.filter(({ role }) => role === "crd").length;
  const trouble = (["error", "warning"] as const).find((each) =>
    findings.some(({ severity }) => severity === each),
  );
  const isUnchecked = verdict === "unchecked";
  const place = [cluster, namespace].filter(Boolean).join(" · ");
  const size = [objects.length > 0 && counted(objects.length, "object"), crds > 0 && counted(crds, "CRD")];
  const first = isUnchecked ? "not checked" : contentsOf(part);
  const lines = [first, size.filter(Boolean).join(", ") || place].filter(Boolean);
  const hasChart = kind === "helmfile" || kind === "helm-release" || first !== KINDS[kind];
  return {
    id: name,
    sort: crds > 0 ? "crd" : hasChart && !(isUnchecked && kind === "kustomization") ? "chart" : "other",
    // The line below says the kind, which only tells namesakes apart.
    title: isUnchecked ? name : name.replace(`${KINDS[kind]}/`, ""),
    lines,
    name: [name, ...lines].join(", "),
    status: isUnchecked ? "unchecked" : "done",
    trouble,
    marks: [
      ...(trouble ? [{ text: trouble, tone: trouble }] : []),
      ...(partial ? [{ text: "partly checked", tone: "neutral" as const }] : []),
    ],
    items: [name],
    findings: findings.map(({ id, severity, rule }) => ({ id, severity, rule })),
    column,
    lane: "",
    tier: 0,
  };
}

/** Hooks run on every upgrade, changed or not. */
function changeOf({ reports }: ReportPart): Mark[] {
  if (reports.length > 0 && reports.every(({ scenario }) => scenario.operation === "install"))
    return [{ text: "added", tone: "ok" }];
  const isChanged = reports.some(({ objects }) =>
    objects.some(({ effect, hook }) => !hook && ["create", "change", "delete"].includes(effect)),
  );
  return isChanged ? [{ text: "changed", tone: "accent" }] : [];
}
