import path from "node:path";
import { isDeepStrictEqual } from "node:util";
import { type AcceptedEntry, matches, nameInConfig, unmatchedRemark } from "../../config/accepted.ts";
import { isWithin } from "../checkout.ts";
import { chartsBelow } from "./charts-below.ts";
import { absolute } from "./paths.ts";
import type { Performed } from "./perform.ts";
import type { Plan } from "./plan.ts";

function areAllChecked(folder: string, whole: string[]): boolean {
  const isChecked = (chart: string): boolean =>
    whole.some((each) => isWithin(absolute(each), absolute(chart)));
  return whole.length > 0 && chartsBelow(folder).every(isChecked);
}

/** The accepted findings that this run would have found, and did not. */
export function unmatchedEntries({ checks, whole }: Plan, performed: Performed[]): string[] {
  const files = new Map(checks.flatMap(({ config }) => (config ? [[config.file, config.accepted]] : [])));
  return [...files].flatMap(([file, entries]) => {
    const own = performed.filter((_, index) => checks[index]?.config?.file === file);
    const unread = new Set(own.flatMap(({ result }) => ("report" in result ? [] : result.check.path)));
    const names = own.flatMap(({ result }) =>
      "report" in result && !unread.has(result.check.path) ? [nameInConfig(result.report)] : [],
    );
    const isWhole = (): boolean => unread.size === 0 && areAllChecked(path.dirname(file), whole);
    const isIn = (list: "used" | "unused", entry: AcceptedEntry): boolean =>
      own.some(({ accepting }) => accepting?.[list].some((each) => isDeepStrictEqual(each, entry)));
    const isStale = (entry: AcceptedEntry): boolean => {
      if (isIn("used", entry)) return false;
      // Only a run of all charts can tell of a pattern, or of a chart that is gone.
      if (!names.some((name) => matches(entry.chart, name))) return isWhole();
      return isIn("unused", entry) && (!entry.chart.includes("*") || isWhole());
    };
    return entries.filter(isStale).map((entry) => unmatchedRemark(file, entry));
  });
}
