import type { ChartObject } from "../../deployment/objects.ts";
import type { FieldProblem, Refusal } from "../../kube/types.ts";
import { someOf } from "./phrases.ts";

/** The server's first complaint. */
export function firstField({ fields, message }: Refusal): string {
  return fields[0]?.message ?? message;
}

/** A line for each field at fault, with its object's name where there are several. */
export function fieldDetails(faults: [ChartObject, readonly FieldProblem[]][]): string[] {
  return someOf(
    faults.flatMap(([{ ref }, fields]) =>
      fields.map(({ message }) => (faults.length > 1 ? `${ref.name}: ${message}` : message)),
    ),
  );
}

export function dotted(path: FieldProblem["path"]): string {
  return path
    .map((step) => (typeof step === "number" ? `[${step}]` : `.${step}`))
    .join("")
    .replace(/^\./, "");
}
