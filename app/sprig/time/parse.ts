import { GoError } from "../../gotemplate/functions.ts";
import { quote } from "../../gotemplate/strconv.ts";
import { instantAt, MONTHS, readClock, WEEKDAYS, type Instant, type WallClock } from "./calendar.ts";
import { LAYOUT_PART } from "./layout.ts";
import { fixedZone, LOCAL, UTC, type Zone } from "./zone.ts";

interface Found extends Partial<WallClock> {
  yearDay?: number;
  isAfternoon?: boolean;
  offset?: number;
  zoneName?: string;
}

type Numeric = [field: keyof WallClock | "yearDay", digits: RegExp, min: number, max: number];

const SHORT = /^\d\d?/;
const FULL = /^\d\d/;
const NUMBERS: Record<string, Numeric> = {
  "2006": ["year", /^\d{4}/, 0, 9999],
  "06": ["year", FULL, 0, 99],
  "1": ["month", SHORT, 1, 12],
  "01": ["month", FULL, 1, 12],
  "2": ["day", SHORT, 0, 99],
  _2: ["day", /^ ?\d\d?/, 0, 99],
  "02": ["day", FULL, 0, 99],
  __2: ["yearDay", /^ {0,2}\d{1,3}/, 1, 366],
  "002": ["yearDay", /^\d{3}/, 1, 366],
  "15": ["hour", SHORT, 0, 23],
  "3": ["hour", SHORT, 0, 12],
  "03": ["hour", FULL, 0, 12],
  "4": ["minute", SHORT, 0, 59],
  "04": ["minute", FULL, 0, 59],
  "5": ["second", SHORT, 0, 59],
  "05": ["second", FULL, 0, 59],
};

const FRACTION = /^(?:[.,]\d+)?/;
const ZONE_NAME =
  /^(?:UTC|ChST|MeST|GMT(?:[+-]\d+)?|[+-](?:[01]?\d|2[0-3])(?!\d)|(?:WITA|[A-Z]{3,4}T|[A-Z]{3})(?![A-Z]))/;

class TimeReader {
  private rest: string;
  private readonly found: Found = {};

  constructor(
    private readonly layout: string,
    private readonly text: string,
  ) {
    this.rest = text;
  }

  read(): Instant {
    const pieces = this.layout.split(LAYOUT_PART);
    for (const [index, piece] of pieces.entries()) {
      if (index % 2 === 0) this.literal(piece);
      else this.part(piece);
      // Seconds may have a fraction although the layout shows none.
      if (index % 2 === 1 && /^0?5$/.test(piece) && !/^[.,]/.test(pieces[index + 2] ?? ""))
        this.fraction(FRACTION, piece);
    }
    if (this.rest !== "") throw this.fault(`extra text: ${quote(this.rest)}`);
    return this.instant();
  }

  private fault(reason: string): GoError {
    return new GoError(`parsing time ${quote(this.text)}: ${reason}`);
  }

  private take(token: RegExp, part: string): string {
    const [taken] = token.exec(this.rest) ?? [];
    if (taken === undefined) {
      const [text, layout, rest] = [this.text, this.layout, this.rest].map((shown) => quote(shown));
      throw new GoError(`parsing time ${text} as ${layout}: cannot parse ${rest} as ${quote(part)}`);
    }
    this.rest = this.rest.slice(taken.length);
    return taken;
  }

  private literal(piece: string): void {
    const pattern = piece.replace(/[^\w ]/g, "\\$&").replace(/ +/g, "(?: +|$)");
    this.take(new RegExp(`^${pattern}`), piece);
  }

  private part(part: string): void {
    const numeric = NUMBERS[part];
    if (numeric) this.number(part, numeric);
    else if (part.startsWith("Jan")) this.found.month = this.name(MONTHS, part) + 1;
    else if (part.startsWith("Mon")) this.name(WEEKDAYS, part);
    else if (part === "MST") this.found.zoneName = this.take(ZONE_NAME, part);
    else if (/^pm$/i.test(part))
      this.found.isAfternoon = /p/i.test(this.take(part === "PM" ? /^[AP]M/ : /^[ap]m/, part));
    else if (/^[-Z]/.test(part)) this.offset(part);
    else this.fraction(part.endsWith("9") ? FRACTION : new RegExp(`^[.,]\\d{${part.length - 1}}`), part);
  }

  private number(part: string, [field, digits, min, max]: Numeric): void {
    const value = Number(this.take(digits, part));
    if (value < min || value > max)
      throw this.fault(`${field.replace("yearDay", "day-of-year")} out of range`);
    this.found[field] = part === "06" ? value + (value >= 69 ? 1900 : 2000) : value;
  }

  private name(names: string[], part: string): number {
    const forms = names.map((name) => name.slice(0, part.length === 3 ? 3 : undefined).toLowerCase());
    return forms.indexOf(this.take(new RegExp(`^(?:${forms.join("|")})`, "i"), part).toLowerCase());
  }

  private fraction(token: RegExp, part: string): void {
    this.found.nanosecond = Number(this.take(token, part).slice(1, 10).padEnd(9, "0"));
  }

  private offset(part: string): void {
    const digits = part.slice(1).replace(/\d/g, "\\d");
    const text = this.take(new RegExp(`^[+-]${digits}${part.startsWith("Z") ? "|^Z" : ""}`), part);
    const [hours = 0, minutes = 0, seconds = 0] = text.match(/\d\d/g)?.map(Number) ?? [];
    if (hours > 24 || minutes > 60 || seconds > 60) throw this.fault("time zone offset out of range");
    if (text === "Z") this.found.zoneName = "UTC";
    else this.found.offset = (hours * 3600 + minutes * 60 + seconds) * (text.startsWith("-") ? -1 : 1);
  }

  private zone(): Zone {
    const { offset, zoneName = "" } = this.found;
    if (zoneName === "UTC") return UTC;
    if (!offset && zoneName === "") return LOCAL;
    return fixedZone(zoneName, offset ?? (zoneName.startsWith("GMT") ? Number(zoneName.slice(3)) * 3600 : 0));
  }

  private instant(): Instant {
    const {
      year = 0,
      month = 1,
      day = 1,
      minute = 0,
      second = 0,
      nanosecond = 0,
      yearDay,
      isAfternoon,
    } = this.found;
    let { hour = 0 } = this.found;
    if (isAfternoon !== undefined && hour <= 12) hour = (hour % 12) + (isAfternoon ? 12 : 0);
    const date = yearDay ? { month: 1, day: yearDay } : { month, day };
    const zone = this.zone();
    // A zone that is known only by its name does not move the time.
    const writtenIn = this.found.offset === undefined ? UTC : zone;
    const instant = instantAt({ year, ...date, hour, minute, second, nanosecond }, writtenIn);
    const read = readClock(instant);
    if (
      read.year !== year ||
      read.day !== (this.found.day ?? read.day) ||
      read.month !== (this.found.month ?? read.month)
    )
      throw this.fault("day out of range");
    return { ...instant, zone };
  }
}

/** Go's `time.ParseInLocation`, in the local zone. Throws GoError. */
export function parseTime(layout: string, text: string): Instant {
  return new TimeReader(layout, text).read();
}
