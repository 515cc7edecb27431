import { MONTHS, readClock, WEEKDAYS, type Instant, type Reading } from "./calendar.ts";
import { formatOffset } from "./zone.ts";

/** The parts of Go's reference time, Mon Jan 2 15:04:05 MST 2006, as a layout may write them. */
export const LAYOUT_PART =
  /(January|Jan(?![a-z])|Monday|Mon(?![a-z])|MST|0[1-6]|002|15|2006|_2(?!006)|__2|[1-5]|PM|pm|[-Z]07(?:0000|:00:00|00|:00)?|[.,](?:0+|9+)(?!\d))/g;

function padded(value: number, width: number, filler = "0"): string {
  return (value < 0 ? "-" : "") + String(Math.abs(value)).padStart(width, filler);
}

const NUMBERS: Record<string, (time: Reading) => number> = {
  "1": (time) => time.month,
  "2": (time) => time.day,
  "3": (time) => time.hour % 12 || 12,
  "4": (time) => time.minute,
  "5": (time) => time.second,
  "6": (time) => Math.abs(time.year) % 100,
};

/** `.000` keeps its zeros; `.999` drops those at the end, and the point too if nothing is left. */
function formatFraction(part: string, nanosecond: number): string {
  const fraction = part.charAt(0) + padded(nanosecond, 9).slice(0, part.length - 1);
  return part.endsWith("9") ? fraction.replace(/[.,]?0*$/, "") : fraction;
}

function formatPart(part: string, time: Reading): string {
  if (/^[.,]/.test(part)) return formatFraction(part, time.nanosecond);
  if (/^[-Z]/.test(part)) return formatOffset(time.offset, part);
  if (part.startsWith("Jan")) return MONTHS[time.month - 1]?.slice(0, part === "Jan" ? 3 : undefined) ?? "";
  if (part.startsWith("Mon")) return WEEKDAYS[time.weekday]?.slice(0, part === "Mon" ? 3 : undefined) ?? "";
  if (part === "MST") return time.abbreviation || formatOffset(time.offset, "-0700");
  if (part === "PM") return time.hour < 12 ? "AM" : "PM";
  if (part === "pm") return time.hour < 12 ? "am" : "pm";
  if (part === "2006") return padded(time.year, 4);
  if (part === "15") return padded(time.hour, 2);
  const value = part.length === 3 ? time.yearDay : (NUMBERS[part.slice(-1)]?.(time) ?? 0);
  return padded(value, part.length, part.startsWith("_") ? " " : "0");
}

export function formatTime(instant: Instant, layout: string): string {
  const time = readClock(instant);
  return layout.replace(LAYOUT_PART, (part) => formatPart(part, time));
}
