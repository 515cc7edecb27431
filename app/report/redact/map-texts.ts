import type * as v from "valibot";
import { REPORT } from "../schema.ts";
import type { Report } from "../types.ts";

interface Schema extends v.GenericSchema {
  entries?: Record<string, Schema>;
  item?: Schema;
  wrapped?: Schema;
}

/** Fields that never hold anything of the user's but what the dialog names. */
const KEPT = new Set(["scenario", "sha256", "rule"]);

/** Changes every free text. It follows the schema, so a new field is covered as soon as it can be shared. */
export function mapTexts(report: Report, change: (text: string) => string): Report {
  const visit = ({ type, entries, item, wrapped }: Schema, value: unknown): unknown => {
    if (value === undefined) return value;
    if (wrapped) return visit(wrapped, value);
    if (item) return (value as unknown[]).map((each) => visit(item, each));
    if (!entries) return type === "string" ? change(value as string) : value;
    const fields = value as Record<string, unknown>;
    return Object.fromEntries(
      Object.entries(entries).map(([key, schema]) => [
        key,
        KEPT.has(key) ? fields[key] : visit(schema, fields[key]),
      ]),
    );
  };
  return visit(REPORT, report) as Report;
}

export function textsOf(report: Report): string[] {
  const texts = new Set<string>();
  mapTexts(report, (text) => (texts.add(text), text));
  return [...texts];
}
