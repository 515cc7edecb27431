import { GoError, method, type GoFunction } from "../../gotemplate/functions.ts";
import { GoStruct, int64, SizedInt, typeName, type Value } from "../../gotemplate/value.ts";
import {
  floorDivide,
  instantAt,
  MONTHS,
  readClock,
  WEEKDAYS,
  type Instant,
  type Reading,
} from "./calendar.ts";
import { Duration, MILLISECOND, SECOND } from "./duration.ts";
import { formatTime } from "./layout.ts";
import { LOCAL, UTC, type Zone } from "./zone.ts";

/** 1 January of the year 1. */
const ZERO = -62_135_596_800n * SECOND;

/** A `time.Month` or `time.Weekday`: a number that prints as its name. */
class NamedNumber extends SizedInt {
  override readonly methods = new Map([["String", method([], () => this.label)]]);

  constructor(
    value: number,
    private readonly type: string,
    private readonly label = "",
  ) {
    super(BigInt(value), "int");
  }

  override get typeName(): string {
    return this.type;
  }

  override text(): string {
    return this.label;
  }
}

class Location extends GoStruct {
  readonly typeName = "*time.Location";
  override readonly methods = new Map([["String", method([], () => this.text())]]);

  constructor(readonly zone: Zone) {
    super();
  }

  fields(): ReadonlyMap<string, Value> {
    return new Map([["name", this.zone.name]]);
  }

  override text(): string {
    return this.zone.name;
  }
}

export class Time extends GoStruct implements Instant {
  readonly typeName = "time.Time";
  override readonly methods = METHODS;

  /** With no arguments, Go's zero time. */
  constructor(
    readonly nanoseconds = ZERO,
    readonly zone = nanoseconds === ZERO ? UTC : LOCAL,
  ) {
    super();
  }

  static fromMilliseconds(milliseconds: number): Time {
    return new Time(BigInt(milliseconds) * MILLISECOND);
  }

  plus(nanoseconds: bigint): Time {
    return new Time(this.nanoseconds + nanoseconds, this.zone);
  }

  fields(): ReadonlyMap<string, Value> {
    const seconds = floorDivide(this.nanoseconds - ZERO, SECOND);
    const wall = new SizedInt(this.nanoseconds - ZERO - seconds * SECOND, "uint64");
    return new Map(
      Object.entries({ wall, ext: int64(seconds), loc: this.zone === UTC ? null : new Location(this.zone) }),
    );
  }

  override text(): string {
    return formatTime(this, "2006-01-02 15:04:05.999999999 -0700 MST");
  }

  override marshal(): Value {
    return formatTime(this, "2006-01-02T15:04:05.999999999Z07:00");
  }
}

/** A template can write a duration only as a constant, or get one from `Sub`. */
function durationOf(value: Value): bigint {
  if (value instanceof Duration) return value.value;
  if (typeof value === "bigint" || Number.isInteger(value)) return BigInt(value as bigint | number);
  throw new GoError(`wrong type for value; expected time.Duration; got ${typeName(value)}`);
}

const field = (get: (reading: Reading) => number): GoFunction =>
  method([], (time: Time) => BigInt(get(readClock(time))));
const unix = (unit: bigint): GoFunction =>
  method([], (time: Time) => int64(floorDivide(time.nanoseconds, unit)));

const comparison = (judge: (difference: bigint) => Value): GoFunction =>
  method(["struct:time.Time"], (time: Time, other) => judge(time.nanoseconds - (other as Time).nanoseconds));

const rounding = (bias: (step: bigint) => bigint): GoFunction =>
  method(["any"], (time: Time, duration) => {
    const step = durationOf(duration);
    if (step <= 0n) return time;
    return new Time(ZERO + floorDivide(time.nanoseconds - ZERO + bias(step), step) * step, time.zone);
  });

const METHODS: ReadonlyMap<string, GoFunction> = new Map(
  Object.entries({
    Year: field(({ year }) => year),
    YearDay: field(({ yearDay }) => yearDay),
    Day: field(({ day }) => day),
    Hour: field(({ hour }) => hour),
    Minute: field(({ minute }) => minute),
    Second: field(({ second }) => second),
    Nanosecond: field(({ nanosecond }) => nanosecond),
    Month: method([], (time: Time) => {
      const { month } = readClock(time);
      return new NamedNumber(month, "time.Month", MONTHS[month - 1]);
    }),
    Weekday: method([], (time: Time) => {
      const { weekday } = readClock(time);
      return new NamedNumber(weekday, "time.Weekday", WEEKDAYS[weekday]);
    }),
    Unix: unix(SECOND),
    UnixMilli: unix(MILLISECOND),
    UnixMicro: unix(1000n),
    UnixNano: unix(1n),
    IsZero: method([], (time: Time) => time.nanoseconds === ZERO),
    IsDST: method([], () => false),
    Format: method(["string"], (time: Time, layout) => formatTime(time, layout)),
    String: method([], (time: Time) => time.text()),

    UTC: method([], (time: Time) => new Time(time.nanoseconds, UTC)),
    Local: method([], (time: Time) => new Time(time.nanoseconds, LOCAL)),
    Location: method([], (time: Time) => new Location(time.zone)),
    In: method(
      ["struct:*time.Location"],
      (time: Time, place) => new Time(time.nanoseconds, (place as Location).zone),
    ),

    Add: method(["any"], (time: Time, duration) => time.plus(durationOf(duration))),
    AddDate: method(["int", "int", "int"], (time: Time, years, months, days) => {
      const clock = readClock(time);
      const moved = {
        ...clock,
        year: clock.year + years,
        month: clock.month + months,
        day: clock.day + days,
      };
      return new Time(instantAt(moved, time.zone).nanoseconds, time.zone);
    }),
    Truncate: rounding(() => 0n),
    Round: rounding((step) => step / 2n),
    Sub: comparison((difference) => new Duration(difference)),
    Before: comparison((difference) => difference < 0n),
    After: comparison((difference) => difference > 0n),
    Equal: comparison((difference) => difference === 0n),
    Compare: comparison((difference) => BigInt(Math.sign(Number(difference)))),
  }),
);
