import { fileText } from "../archive/source.ts";
import type { SourceLocation, Switch } from "../helm/types.ts";
import { objectIds } from "../reporting/object-ids.ts";
import { sourceHolding } from "../reporting/objects.ts";
import type { Diagnosis } from "./diagnose.ts";

/** What a report leaves out about an object, since it is large and may be secret. */
export interface ObjectDetail {
  rendered: string;
  template: { file: string; text: string };
  /** For each line of `rendered`. */
  lineSources: SourceLocation[];
  /** The conditions of the charts above it, then those around it in its template. */
  switches: Switch[];
}

export function describeObject(
  { trace }: Pick<Diagnosis, "trace">,
  objectId: string,
): ObjectDetail | undefined {
  const [subject] = [...objectIds(trace)].find(([, id]) => id === objectId) ?? [];
  if (!subject) return undefined;
  const { document } = subject;
  const { file, text, chart } = document;
  const above = trace.charts
    .filter(({ id }) => `${chart}/`.startsWith(`${id}/`))
    .flatMap(({ enabledBy }) => enabledBy ?? []);
  return {
    rendered: text,
    template: { file, text: fileText(sourceHolding(trace, subject), file) },
    lineSources: text.split("\n").map((_, index) => document.sourceOf(index + 1)),
    switches: [...above, ...document.switches],
  };
}
