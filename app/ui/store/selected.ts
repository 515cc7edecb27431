import type { Finding, Report, ReportPart } from "../../report/types.ts";
import type { OpenPart } from "../../worker/job.ts";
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
export function selectedFinding({ report, sweep, selection }: State): Finding | undefined {
  if (selection?.kind !== "finding") return undefined;
  const isSelected = ({ id }: Finding): boolean => id === selection.id;
  return report?.findings.find(isSelected) ?? sweep.findings.find(isSelected);
}

export function partIn({ stack }: Report, part: OpenPart | undefined): ReportPart | undefined {
  return stack?.parts.find(({ name }) => name === part?.name);
}

/** The verdict on screen is out of date. */
export function isWorking({ busy, reading }: State): boolean {
  return busy || reading > 0;
}
