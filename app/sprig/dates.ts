import { unless } from "../errors/unless.ts";
import { fn, GoError, type Environment, type FunctionTable } from "../gotemplate/functions.ts";
import { quote } from "../gotemplate/strconv.ts";
import { integerOf, typeName, type GoStruct, type Value } from "../gotemplate/value.ts";
import { parseDecimalInt } from "./cast.ts";
import { floorDivide } from "./time/calendar.ts";
import { Duration, formatDuration, HOUR, MINUTE, parseDuration, SECOND } from "./time/duration.ts";
import { formatTime } from "./time/layout.ts";
import { parseTime } from "./time/parse.ts";
import { Time } from "./time/time.ts";
import { zoneNamed } from "./time/zone.ts";

const DAY = 24n * HOUR;
const ROUGH_UNITS = Object.entries({ y: 365n * DAY, mo: 30n * DAY, d: DAY, h: HOUR, m: MINUTE, s: SECOND });

const now = (env: Environment): Time => Time.fromMilliseconds(env.now());
const since = (time: Time, env: Environment): bigint =>
  new Duration(now(env).nanoseconds - time.nanoseconds).value;
const int64Of = (value: Value): bigint => (typeName(value) === "int64" && integerOf(value)) || 0n;

/** Anything but a time or an integer, so also a number from values.yaml, means now. */
function timeOf(date: Value, env: Environment): Time {
  if (date instanceof Time) return date;
  return /^int(?:32|64)?$/.test(typeName(date)) ? new Time((integerOf(date) ?? 0n) * SECOND) : now(env);
}

function dateInZone(layout: string, date: Value, zone: string, env: Environment): string {
  return formatTime({ nanoseconds: timeOf(date, env).nanoseconds, zone: zoneNamed(zone) }, layout);
}

function mustToDate(layout: string, text: string): Time {
  const { nanoseconds, zone } = parseTime(layout, text);
  return new Time(nanoseconds, zone);
}

function toDate(layout: string, text: string): Time {
  return unless(GoError, () => mustToDate(layout, text)) ?? new Time();
}

function ago(date: Value, env: Environment): string {
  const elapsed = since(timeOf(date, env), env);
  const rounded = ((elapsed + (elapsed < 0n ? -SECOND : SECOND) / 2n) / SECOND) * SECOND;
  return new Duration(rounded).text();
}

function duration(seconds: Value): string {
  return formatDuration(
    BigInt.asIntN(64, (typeof seconds === "string" ? parseDecimalInt(seconds) : int64Of(seconds)) * SECOND),
  );
}

/** A length must be more than a unit to be told in it: one hour is "60m". */
function durationRound(value: Value, env: Environment): string {
  const length =
    value instanceof Time
      ? since(value, env)
      : typeof value === "string"
        ? (parseDuration(value) ?? 0n)
        : int64Of(value);
  const size = length < 0n ? -length : length;
  const [name, unit] = ROUGH_UNITS.find(([, candidate]) => size > candidate) ?? [];
  return unit ? `${size / unit}${name}` : "0s";
}

const dateModify = fn(["string", "struct:time.Time"], (change, time) =>
  (time as Time).plus(parseDuration(change) ?? 0n),
);

const mustDateModify = fn(["string", "struct:time.Time"], (change, time) => {
  const length = parseDuration(change);
  if (length === undefined) throw new GoError(`time: invalid duration ${quote(change)}`);
  return (time as Time).plus(length);
});

const unixEpoch = (time: GoStruct): string => String(floorDivide((time as Time).nanoseconds, SECOND));

export const DATES: FunctionTable = {
  now: fn([], now),
  ago: fn(["any"], ago),
  date: fn(["string", "any"], (layout, date, env) => dateInZone(layout, date, "Local", env)),
  dateInZone: fn(["string", "any", "string"], dateInZone),
  date_in_zone: fn(["string", "any", "string"], dateInZone),
  htmlDate: fn(["any"], (date, env) => dateInZone("2006-01-02", date, "Local", env)),
  htmlDateInZone: fn(["any", "string"], (date, zone, env) => dateInZone("2006-01-02", date, zone, env)),
  unixEpoch: fn(["struct:time.Time"], unixEpoch),
  toDate: fn(["string", "string"], toDate),
  mustToDate: fn(["string", "string"], mustToDate),
  dateModify,
  date_modify: dateModify,
  mustDateModify,
  must_date_modify: mustDateModify,
  duration: fn(["any"], duration),
  durationRound: fn(["any"], durationRound),
};
