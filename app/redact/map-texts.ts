import type * as v from "valibot";
import { isObject } from "../json/value.ts";
import { deployerWord, report as reportSchema } from "../report/schema.ts";
import type { Report } from "../report/types.ts";

interface Schema extends v.GenericSchema {
  entries?: Record<string, Schema>;
  item?: Schema;
  wrapped?: Schema;
}

/** Where a text stands: under which key, and in or below an object with which `source.file`. */
export interface Place {
  key: string;
  file: string;
}

/** Changes every free text. It follows the schema, so a new field is covered as soon as it can be shared. */
export function mapTexts(report: Report, change: (text: string, place: Place) => string): Report {
  /** For a record, a tuple or a union, whose schema does not say which texts are free. */
  const visitAny = (value: unknown, place: Place): unknown => {
    if (typeof value === "string") return change(value, place);
    if (Array.isArray(value)) return value.map((item) => visitAny(item, place));
    if (!isObject(value)) return value;
    return Object.fromEntries(
      Object.entries(value).map(([key, item]) => [change(key, place), visitAny(item, { ...place, key })]),
    );
  };
  const visit = (schema: Schema, value: unknown, place: Place): unknown => {
    const { type, entries, item, wrapped } = schema;
    if (value === undefined || schema === deployerWord) return value;
    if (wrapped) return visit(wrapped, value, place);
    if (item) return (value as unknown[]).map((each) => visit(item, each, place));
    if (type === "string") return change(value as string, place);
    if (!entries) return typeof value === "object" ? visitAny(value, place) : value;
    const fields = value as Record<string, unknown> & { source?: { file: string } };
    const file = fields.source?.file ?? place.file;
    const changed: Record<string, unknown> = {};
    for (const [key, entry] of Object.entries(entries))
      if (fields[key] !== undefined) changed[key] = visit(entry, fields[key], { key, file });
    return changed;
  };
  return visit(reportSchema, report, { key: "", file: "" }) as Report;
}

export function textsOf(report: Report): Set<string> {
  const texts = new Set<string>();
  mapTexts(report, (text) => (texts.add(text), text));
  return texts;
}
