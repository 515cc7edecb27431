import type { ChartObject } from "../../deployment/objects.ts";
import type { FieldProblem, Refusal } from "../../kube/types.ts";
import { byCause } from "./failures.ts";
import { listed, someOf } from "./phrases.ts";

const WRONG_TYPE =
  /^(\S+): Invalid value: "(null|string|integer|number|boolean|array|object)": \S+ in body must be of type (\S+): "\2"$/;
const LONG_VALUE = /Invalid value: (?:[{[].{60,}?[}\]]|"(?:[^"\\]|\\.){120,}"): /;

/** The server's words, less its repetitions and any value that is too long to read. */
function plain(complaint: string): string {
  const [, field, found, wanted] = WRONG_TYPE.exec(complaint) ?? [];
  return field
    ? `${field} must be of type ${wanted}, not ${found}`
    : complaint.replace(LONG_VALUE, "Invalid value: ");
}

/** The server's first complaint. */
export function firstField({ fields, message }: Refusal): string {
  return plain(fields[0]?.message ?? message);
}

/** A line for each complaint, with the objects' names unless it is about them all. */
export function fieldDetails(faults: [ChartObject, readonly FieldProblem[]][]): string[] {
  const complaints = faults.flatMap(([{ ref }, fields]) => fields.map(({ message }) => ({ ref, message })));
  return someOf(
    byCause(complaints, ({ message }) => plain(message)).map(({ key, all }) =>
      all.length >= faults.length ? key : `${listed(all.map(({ ref }) => ref.name))}: ${key}`,
    ),
  );
}

export function dotted(path: FieldProblem["path"]): string {
  return path
    .map((step) => (typeof step === "number" ? `[${step}]` : `.${step}`))
    .join("")
    .replace(/^\./, "");
}
