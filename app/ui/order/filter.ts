import type { Report, ReportObject } from "../../report/types.ts";

export const SORTS = {
  problems: "Problems",
  left: "Left behind",
  crds: "CRDs",
  custom: "Custom",
  webhooks: "Webhooks",
  hooks: "Hooks",
} as const;
export type Sort = keyof typeof SORTS;

export interface Filter {
  query: string;
  /** An object of any of these shows; none means all. */
  sorts: Sort[];
}

export const NO_FILTER: Filter = { query: "", sorts: [] };

export function sortTests(report: Report): Record<Sort, (object: ReportObject) => boolean> {
  const troubled = new Set([
    ...report.findings.flatMap(({ severity, when, objectIds }) =>
      severity === "note" || when ? [] : objectIds,
    ),
    ...report.needs.flatMap(({ state, to }) => (state === "late" && to ? to : [])),
  ]);
  return {
    problems: ({ id, status }) => status === "refused" || troubled.has(id),
    left: ({ leftBehind = false }) => leftBehind,
    crds: ({ role }) => role === "crd",
    custom: ({ role }) => role === "custom",
    webhooks: ({ role }) => role === "webhook" || role === "api-service",
    hooks: ({ delivery }) => delivery === "hook" || delivery === "crd-install",
  };
}

/** Undefined while the filter lets everything through. */
export function filterTest(
  report: Report,
  { query, sorts }: Filter,
): ((object: ReportObject) => boolean) | undefined {
  const words = query.toLowerCase().split(/\s+/).filter(Boolean);
  if (words.length === 0 && sorts.length === 0) return undefined;
  const tests = sortTests(report);
  const definedKinds = new Map(report.ledger.map(({ name, kind }) => [name, kind]));
  const matches = ({
    kind,
    name,
    namespace = "",
    apiVersion,
    chart,
    role,
    source,
  }: ReportObject): boolean => {
    const defines = role === "crd" ? `${definedKinds.get(name) ?? ""} crd` : "";
    // Without the root's name, which every chart's id starts with.
    const subchart = chart.split("/").slice(1).join("/");
    const text =
      `${kind}/${name} ${namespace} ${apiVersion} ${subchart} ${source.file} ${defines}`.toLowerCase();
    return words.every((word) => text.includes(word));
  };
  return (object) => matches(object) && (sorts.length === 0 || sorts.some((sort) => tests[sort](object)));
}
