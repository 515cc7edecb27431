// Who needs whom, object by object. The picture's edges, and what a selection lights up, are both read from these.
import { groupBy } from "../../collections/group-by.ts";
import type { Need, ReportObject } from "../../report/types.ts";
import type { Edge } from "../types.ts";
import { type Facts, apiGroupOf, isBroken, whyLate } from "./facts.ts";

/** `from` is the supply: a `ReportObject.id`, or an `outsideId`. */
export type Link = Pick<Edge, "from" | "to" | "label" | "broken">;

export const outsideId = ({ state, api }: Need): string => `outside ${state} ${api}`;

/** Between the same two cards, the label that comes first here is the one drawn. */
export const LABELS = ["defines", "serves", "admits", "manages", "supplies", "watched by", "needed by"];

function labelOf({ state, api }: Need, supply: ReportObject | undefined): string {
  if (state === "missing") return "missing";
  if (state === "late") return whyLate(supply);
  // A Job or a Certificate that makes the Secret which a pod needs.
  if (supply && /^v1\/\w+$/.test(api) && api !== `v1/${supply.kind}`) return "supplies";
  const labels = {
    crd: "defines",
    "api-service": "serves",
    webhook: "admits",
    custom: "needed by",
    other: "needed by",
  };
  return labels[supply?.role ?? "crd"];
}

const goesBefore = (a: ReportObject, b: ReportObject): boolean =>
  a.step < b.step || (a.step === b.step && a.wave < b.wave);

export function linksOf({ report, objects }: Facts): Link[] {
  const needs = report.needs.map((need): Link => ({
    from: need.to ?? outsideId(need),
    to: need.from,
    label: labelOf(need, objects.get(need.to ?? "")),
    broken: isBroken(need),
  }));
  const ofRole = (wanted: string): ReportObject[] => report.objects.filter(({ role }) => role === wanted);
  const [crds, resources] = [groupBy(ofRole("crd"), apiGroupOf), groupBy(ofRole("custom"), apiGroupOf)];
  const byApi = groupBy(ofRole("custom"), ({ apiVersion, kind }) => `${apiVersion}/${kind}`);
  const link = (from: ReportObject, label: string, to: ReportObject): Link => ({
    from: from.id,
    to: to.id,
    label,
    broken: false,
  });

  const duties = report.objects.flatMap((object) => [
    ...(object.operates ?? []).flatMap((group) => [
      ...(crds.get(group) ?? []).map((crd) => link(crd, "watched by", object)),
      ...(resources.get(group) ?? []).map((resource) => link(object, "manages", resource)),
    ]),
    ...(object.admits ?? [])
      .flatMap((api) => byApi.get(api) ?? [])
      .filter((resource) => object.effect !== "create" || goesBefore(object, resource))
      .map((resource) => link(object, "admits", resource)),
  ]);
  return [...needs, ...duties];
}
