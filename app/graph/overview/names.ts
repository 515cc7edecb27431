import { groupBy } from "../../collections/group-by.ts";
import { counted } from "../../report/counted.ts";
import type { ReportObject } from "../../report/types.ts";

const SHORT_KINDS = new Map([
  ["CustomResourceDefinition", "CRD"],
  ["MutatingWebhookConfiguration", "Mutating webhook"],
  ["ValidatingWebhookConfiguration", "Validating webhook"],
]);

export const shortKind = (kind: string): string => SHORT_KINDS.get(kind) ?? kind;

/** "3,000 × ConfigMap". */
export const times = (count: number, kind: string): string => `${counted(count, "").split(" ")[0]} × ${kind}`;

export const distinct = <Item>(items: Item[]): Item[] => [...new Set(items)];

/** The last two labels of an API group, which the groups of one project share. */
export const domainOf = (group: string): string => group.split(".").slice(-2).join(".");

export const chartName = (chartId: string): string => chartId.slice(chartId.lastIndexOf("/") + 1);

/** Without the release's and the chart's name, which charts put in front of every name, often cut short. */
export function shortName({ name, chart }: ReportObject, release: string): string {
  const words = (name.startsWith(`${release}-`) ? name.slice(release.length + 1) : name).split("-");
  const chartWords = chartName(chart).toLowerCase().split("-");
  const own = words.findIndex((word, index) => !chartWords[index]?.startsWith(word));
  return (own < 0 ? words : words.slice(own)).join("-");
}

/** "35 PrometheusRule, 10 ServiceMonitor, Prometheus": the commonest first. */
export function kindCounts(objects: ReportObject[]): string {
  return [...groupBy(objects, ({ kind }) => shortKind(kind))]
    .sort(([, a], [, b]) => b.length - a.length)
    .map(([kind, { length }]) => (length > 1 ? `${length}\u00a0${kind}` : kind))
    .join(", ");
}

/** More than a card can show. */
const MOST_LISTED = 12;

export function someOf(names: string[]): string {
  const all = distinct(names);
  return (all.length > MOST_LISTED ? [...all.slice(0, MOST_LISTED), "…"] : all).join(", ");
}
