import * as v from "valibot";
import { InputError } from "../errors/input.ts";
import { field, type Json } from "../json/value.ts";
import { findInconsistency } from "./consistency.ts";
import { REPORT_DOCUMENT } from "./schema.ts";
import type { SharedReport } from "./shared.ts";
import type { ReportDocument } from "./types.ts";

export function toDocument({ report, ...sharing }: SharedReport): ReportDocument {
  return { ...report, ...sharing };
}

export function toSavedReport(shared: SharedReport): string {
  return `${JSON.stringify(toDocument(shared), null, 2)}\n`;
}

/**
 * Reads the JSON export, what `stowage check --format json` prints, or a link's content. Every report from
 * outside comes in here; `subject` names it in an error.
 */
export function readSavedReport(text: string, subject = "This file"): SharedReport {
  const json = parseJson(text, subject);
  const version = field(json, "formatVersion");
  if (typeof version !== "number") throw new InputError(`${subject} is not a Stowage report.`);
  if (version > 1) throw newerFormat(subject, version);

  const parsed = v.safeParse(REPORT_DOCUMENT, json, { abortEarly: true });
  if (!parsed.success) {
    const place = (v.getDotPath(parsed.issues[0]) ?? "").replace(/[^\w.-]/g, "?").slice(0, 80);
    throw new InputError(`${subject} is damaged, or from a newer Stowage: ${place} is missing or not valid.`);
  }
  const {
    review = {},
    omitted = [],
    view,
    selection,
    part,
    values,
    chartFiles,
    hidden,
    ...report
  } = parsed.output;
  const inconsistency = findInconsistency(report);
  if (inconsistency) throw new InputError(`${subject} is damaged: ${inconsistency}.`);
  return { report, review, omitted, view, selection, part, values, chartFiles, hidden };
}

export function newerFormat(subject: string, version: number): InputError {
  return new InputError(
    `${subject} is from a newer Stowage (format ${version}; this one reads format 1). Reload the page, or update Stowage.`,
  );
}

function parseJson(text: string, subject: string): Json {
  try {
    return JSON.parse(text) as Json;
  } catch {
    throw new InputError(`${subject} is not a Stowage report: it is cut short, or is not JSON.`);
  }
}
