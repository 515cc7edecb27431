import { groupBy } from "../../input/group-by.ts";
import type { Finding, Report } from "../../report/types.ts";

export interface ChartFacts {
  objects: number;
  crds: number;
  findings: Set<Finding>;
  /** `ChartUse.id` of the other charts whose kinds it needs. */
  suppliers: Set<string>;
}

/** By `ChartUse.id`, for each chart that has objects. */
export function chartFacts(report: Report): Map<string, ChartFacts> {
  const facts = new Map<string, ChartFacts>();
  for (const [chart, objects] of groupBy(report.objects, (object) => object.chart)) {
    const crds = objects.filter(({ role }) => role === "crd").length;
    facts.set(chart, { objects: objects.length, crds, findings: new Set(), suppliers: new Set() });
  }
  const chartOf = new Map(report.objects.map(({ id, chart }) => [id, chart]));
  const factsOf = (objectId: string): ChartFacts | undefined => facts.get(chartOf.get(objectId) ?? "");
  for (const finding of report.findings) {
    if (!finding.when) for (const id of finding.objectIds) factsOf(id)?.findings.add(finding);
  }
  const webhooks = new Set(report.objects.filter(({ role }) => role === "webhook").map(({ id }) => id));
  for (const { from, to } of report.needs) {
    const supplier = to && !webhooks.has(to) && chartOf.get(to);
    if (supplier && supplier !== chartOf.get(from)) factsOf(from)?.suppliers.add(supplier);
  }
  return facts;
}
