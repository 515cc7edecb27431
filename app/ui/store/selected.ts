import type { Report } from "../../report/types.ts";
import type { Selection } from "./focus-slice.ts";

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
