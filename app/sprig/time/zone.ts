import { getOrInsert } from "../../collections/get-or-insert.ts";
import { unless } from "../../errors/unless.ts";

export interface Zone {
  name: string;
  /** Seconds east of UTC, and the abbreviation in use, at a Unix time. */
  at(seconds: number): { offset: number; abbreviation: string };
}

export function fixedZone(name: string, offset: number, abbreviation = name): Zone {
  return { name, at: () => ({ offset, abbreviation }) };
}

export const UTC = fixedZone("UTC", 0);
/** Taken to be UTC, so that a report is the same wherever it is made. */
export const LOCAL = fixedZone("Local", 0, "UTC");

/**
 * The platform knows offsets and long names, but not the abbreviations of the time zone database. These are its
 * standard and summer ones by the start of the long name; other zones have a number, such as `-03`.
 */
const ABBREVIATIONS = `Coordinated:UTC, Greenwich:GMT, British:BST BST, Irish:IST, Western European:WET WEST,
  Central European:CET CEST, Eastern European:EET EEST, Moscow:MSK MSD, Israel:IST IDT, Pakistan:PKT, India:IST,
  China:CST CDT, Taipei:CST, Taiwan:CST, Hong Kong:HKT, Japan:JST, Korean:KST, Philippine:PST, Western Indonesia:WIB,
  Central Indonesia:WITA, Eastern Indonesia:WIT, Australian Western:AWST AWDT, Australian Central:ACST ACDT,
  Australian Eastern:AEST AEDT, New Zealand:NZST NZDT, Chamorro:ChST, South Africa:SAST, West Africa:WAT,
  Central Africa:CAT, East Africa:EAT, Newfoundland:NST NDT, Atlantic:AST ADT, Eastern:EST EDT, Central:CST CDT,
  Mountain:MST MDT, Mexican Pacific:MST MDT, Yukon:MST, Pacific:PST PDT, Alaska:AKST AKDT, Hawaii:HST HDT, Cuba:CST CDT`;

function abbreviate(longName: string, offset: number): string {
  const rows = ABBREVIATIONS.split(/,\s+/).map((row) => row.split(":"));
  const [, known] = rows.find(([start = ""]) => longName.startsWith(start)) ?? [];
  const [standard, summer = standard] = known?.split(" ") ?? [];
  const numeric = formatOffset(offset, offset % 3600 === 0 ? "-07" : "-0700");
  return (/Summer|Daylight/.test(longName) ? summer : standard) ?? numeric;
}

/** `shape` is a layout such as `-07:00`, or `Z0700`, which writes UTC as "Z". */
export function formatOffset(offset: number, shape: string): string {
  if (offset === 0 && shape.startsWith("Z")) return "Z";
  const size = Math.abs(offset);
  const parts = [size / 3600, (size / 60) % 60, size % 60].map((part) =>
    String(Math.floor(part)).padStart(2, "0"),
  );
  return (offset < 0 ? "-" : "+") + shape.slice(1).replace(/\d\d/g, () => parts.shift() ?? "");
}

function platformZone(name: string): Zone {
  const [offsets, names] = (["longOffset", "long"] as const).map(
    (timeZoneName) => new Intl.DateTimeFormat("en-US", { timeZone: name, timeZoneName }),
  );
  return {
    name,
    at(seconds) {
      const date = Math.max(-8e15, Math.min(seconds * 1000, 8e15));
      const [shown = "", longName = ""] = [offsets, names].map(
        (format) => format?.formatToParts(date).at(-1)?.value,
      );
      const [hours = 0, minutes = 0, rest = 0] = shown.match(/\d+/g)?.map(Number) ?? [];
      const offset = (hours * 3600 + minutes * 60 + rest) * (/[-−]/.test(shown) ? -1 : 1);
      return { offset, abbreviation: abbreviate(longName, offset) };
    },
  };
}

const zones = new Map<string, Zone>([["Local", LOCAL]]);

/** A name that the database lacks gives UTC. */
export function zoneNamed(name: string): Zone {
  if (/^(?:Etc\/)?GMT$/.test(name)) return fixedZone("GMT", 0);
  if (name === "EST" || name === "MST") return fixedZone(name, name === "EST" ? -5 * 3600 : -7 * 3600);
  // The platform also takes lower case, offsets and short forms such as PST, which Go does not.
  if (!/^[A-Z]/.test(name) || /^(?![CEMW]ET|HST|PRC|RO[CK])[A-Z]{3}$/.test(name)) return UTC;
  return unless(RangeError, () => getOrInsert(zones, name, () => platformZone(name))) ?? UTC;
}
