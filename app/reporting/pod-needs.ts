import { apiOf, type ChartObject } from "../deployment/objects.ts";
import { requirementsOf } from "../kube/pods/requirements.ts";
import { suppliersAmong } from "../kube/pods/supplies.ts";
import type { Need } from "../report/types.ts";
import type { Problem } from "../rules/rule.ts";
import type { Trace } from "../trace/trace.ts";
import type { ObjectIds } from "./object-ids.ts";

/** Templates of one chart go in an order that cannot fail them, so their needs of each other are left out. */
function orderMatters(workload: ChartObject, supplier: ChartObject, kind: string): boolean {
  return (
    !!workload.hook ||
    !!supplier.hook ||
    supplier.ref.kind !== kind ||
    supplier.document.chart !== workload.document.chart
  );
}

/** What pods need of the chart's other objects. */
export function writePodNeeds(trace: Trace, problems: Problem[], ids: ObjectIds): Need[] {
  const suppliersOf = suppliersAmong(trace.planned);
  const late = new Map(
    problems
      .filter(({ rule, severity }) => /^(hook-order|never-ready)$/.test(rule) && severity !== "note")
      .flatMap(({ subjects, providers = [] }) => subjects.map((subject) => [subject, providers] as const)),
  );
  return [...ids].flatMap(([workload, from]) => {
    const needs = requirementsOf(workload).flatMap((requirement): Need[] => {
      const suppliers = suppliersOf({ ...requirement, key: undefined });
      const tooLate = suppliers.find((each) => late.get(workload)?.includes(each));
      const supplier = tooLate ?? suppliers[0];
      const to = supplier && ids.get(supplier);
      if (!to || !(tooLate || orderMatters(workload, supplier, requirement.ref.kind))) return [];
      return [{ from, to, api: apiOf(requirement.ref), state: tooLate ? "late" : "met" }];
    });
    return [...new Map(needs.map((need) => [need.to, need])).values()];
  });
}
