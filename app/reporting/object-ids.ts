import type { ChartObject } from "../deployment/objects.ts";
import { touchesOf } from "../rules/evidence/failures.ts";
import type { Trace } from "../trace/trace.ts";

export type ObjectIds = ReadonlyMap<ChartObject, string>;

/** Each object that a step touches, with its `ReportObject.id`. */
export function objectIds(trace: Trace): ObjectIds {
  const ids = new Map<ChartObject, string>();
  const counts = new Map<string, number>();
  for (const { subject } of touchesOf(trace)) {
    if (ids.has(subject)) continue;
    const count = (counts.get(subject.label) ?? 0) + 1;
    counts.set(subject.label, count);
    ids.set(subject, count === 1 ? subject.label : `${subject.label}#${count}`);
  }
  return ids;
}
