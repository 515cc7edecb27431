// The scalars that Go reads with an unmarshaller of their own, and what each says of a value that it cannot take.
import type { Json } from "../../json/value.ts";
import { isInt32, type Shape } from "./shape.ts";

/** Base64 in JSON. */
export const BYTES: Shape = { type: "string", goName: "[]uint8", complaint: base64Complaint };
export const QUANTITY: Shape = { type: "scalar", goName: "resource.Quantity", complaint: quantityComplaint };
export const TIME: Shape = {
  type: "scalar",
  goName: "string",
  takes: (value) => typeof value === "string",
  complaint: timeComplaint,
};
export const INT_OR_STRING: Shape = { type: "scalar", goName: "int32", takes: isIntOrString };

function base64Complaint(value: Json): string | undefined {
  if (typeof value !== "string") return undefined;
  const stray = value.search(/[^A-Za-z\d+/=\r\n]/);
  const { length } = value.replace(/[\r\n]/g, "");
  if (stray < 0 && length % 4 === 0) return undefined;
  return `illegal base64 data at input byte ${stray < 0 ? length - (length % 4) : stray}`;
}

function quantityComplaint(value: Json): string | undefined {
  if (typeof value === "number") return undefined;
  const text = typeof value === "string" ? value.replace(/^ +| +$/g, "") : "";
  const [, suffix] = /^[+-]?\d*(?:\.\d*)?((?:[eEinumkKMGTP]+[+-]?\d*)?)$/.exec(text) ?? [];
  if (!text || suffix === undefined)
    return "quantities must match the regular expression '^([+-]?[0-9.]+)([eEinumkKMGTP]*[-+]?[0-9]*)$'";
  return /^([numkMGTPE]?|[KMGTPE]i|[eE][+-]?\d+)$/.test(suffix)
    ? undefined
    : "unable to parse quantity's suffix";
}

function timeComplaint(value: Json): string | undefined {
  if (typeof value !== "string" || /^\d{4}-\d\d-\d\dT/.test(value)) return undefined;
  const quoted = JSON.stringify(value);
  const detail = /^\d{4}/.test(value) ? "" : `: cannot parse ${quoted} as "2006"`;
  return `parsing time ${quoted} as "2006-01-02T15:04:05Z07:00"${detail}`;
}

function isIntOrString(value: Json): boolean {
  return typeof value === "string" || isInt32(value);
}
