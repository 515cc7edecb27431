import { ByIdentity } from "../../collections/by-identity.ts";
import type { OpenPart } from "../../report/shared.ts";
import type { Finding, Report, ReportPart } from "../../report/types.ts";
import type { Selection } from "./focus-slice.ts";
import type { State } from "./state.ts";

/** `ReportObject.id` of the objects that a selection stands for, so that every view marks the same ones. */
export function selectedObjectIds(report: Report, selection: Selection | undefined): string[] {
  switch (selection?.kind) {
    case "finding":
      return report.findings.find(({ id }) => id === selection.id)?.objectIds ?? [];
    case "crd":
      return (
        report.ledger.find(({ name }) => name === selection.id)?.suppliers.map(({ object }) => object) ?? []
      );
    case "object":
      return [selection.id];
    default:
      return [];
  }
}

/** The selected finding, whether it is in the report or came from the sweep. */
export function selectedFinding({ report, sweep, selection, part }: State): Finding | undefined {
  if (selection?.kind !== "finding") return undefined;
  const isSelected = ({ id }: Finding): boolean => id === selection.id;
  const lists = report ? [report.findings, shownReport(report, part).findings] : [];
  return [...lists, sweep.findings].flat().find(isSelected);
}

export function partIn({ stack }: Report, part: OpenPart | undefined): ReportPart | undefined {
  return stack?.parts.find(({ name }) => name === part?.name);
}

/** A part's own report, whose findings go by the ids that they have in the stack's. Its notes are only here. */
export function ownReport({ name, reports }: ReportPart, chart: number): Report | undefined {
  const own = reports[chart];
  if (!own) return undefined;
  return ownReports.get(own, () => ({
    ...own,
    findings: own.findings.map((finding) => ({ ...finding, id: `${name} ${finding.id}` })),
  }));
}

const ownReports = new ByIdentity<Report, Report>();

/** The report that the selected object is in. */
export function shownReport(report: Report, part: OpenPart | undefined): Report {
  const open = partIn(report, part);
  return (open && ownReport(open, part?.chart ?? 0)) ?? report;
}

/** The verdict on screen is out of date. */
export function isWorking({ busy, reading }: State): boolean {
  return busy || reading > 0;
}
