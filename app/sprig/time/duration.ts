import { method, type GoFunction } from "../../gotemplate/functions.ts";
import { int64, SizedInt } from "../../gotemplate/value.ts";
import { fitsInt64 } from "../cast.ts";

export const MILLISECOND = 1_000_000n;
export const SECOND = 1000n * MILLISECOND;
export const MINUTE = 60n * SECOND;
export const HOUR = 60n * MINUTE;

const UNITS = new Map(
  Object.entries({ ns: 1n, us: 1000n, µs: 1000n, μs: 1000n, ms: MILLISECOND, s: SECOND, m: MINUTE, h: HOUR }),
);

/** Go's `time.ParseDuration`, in nanoseconds: `1h30m`, `-1.5s`. It knows no days. */
export function parseDuration(text: string): bigint | undefined {
  const body = text.replace(/^[+-]/, "");
  if (body === "0") return 0n;
  let total = 0n;
  let length = 0;
  for (const [term, whole = "", fraction = "", name = ""] of body.matchAll(
    /(?=\.?\d)(\d*)(?:\.(\d*))?([^\d.]+)/gy,
  )) {
    const unit = UNITS.get(name);
    if (unit === undefined) return undefined;
    total += (BigInt(whole + fraction) * unit) / 10n ** BigInt(fraction.length);
    length += term.length;
  }
  const signed = text.startsWith("-") ? -total : total;
  return length > 0 && length === body.length && fitsInt64(signed) ? signed : undefined;
}

function inUnits(size: bigint, unit: bigint): string {
  const fraction = String(unit + (size % unit))
    .slice(1)
    .replace(/0+$/, "");
  return `${size / unit}${fraction && `.${fraction}`}`;
}

export function formatDuration(nanoseconds: bigint): string {
  if (nanoseconds < 0n) return `-${formatDuration(-nanoseconds)}`;
  if (nanoseconds === 0n) return "0s";
  if (nanoseconds < 1000n) return `${nanoseconds}ns`;
  if (nanoseconds < MILLISECOND) return `${inUnits(nanoseconds, 1000n)}µs`;
  if (nanoseconds < SECOND) return `${inUnits(nanoseconds, MILLISECOND)}ms`;
  const hours = nanoseconds >= HOUR ? `${nanoseconds / HOUR}h` : "";
  const minutes = nanoseconds >= MINUTE ? `${(nanoseconds % HOUR) / MINUTE}m` : "";
  return `${hours}${minutes}${inUnits(nanoseconds % MINUTE, SECOND)}s`;
}

export class Duration extends SizedInt {
  override readonly methods = METHODS;

  /** One past 292 years is held at that. */
  constructor(nanoseconds: bigint) {
    const limit = nanoseconds < 0n ? -(2n ** 63n) : 2n ** 63n - 1n;
    super(fitsInt64(nanoseconds) ? nanoseconds : limit, "int64");
  }

  override get typeName(): string {
    return "time.Duration";
  }

  override text(): string {
    return formatDuration(this.value);
  }
}

const whole = (unit: bigint): GoFunction => method([], ({ value }: Duration) => int64(value / unit));
const fractional = (unit: bigint): GoFunction =>
  method([], ({ value }: Duration) => Number(value / unit) + Number(value % unit) / Number(unit));

const METHODS: ReadonlyMap<string, GoFunction> = new Map(
  Object.entries({
    Hours: fractional(HOUR),
    Minutes: fractional(MINUTE),
    Seconds: fractional(SECOND),
    Milliseconds: whole(MILLISECOND),
    Microseconds: whole(1000n),
    Nanoseconds: whole(1n),
    Abs: method([], ({ value }: Duration) => new Duration(value < 0n ? -value : value)),
    String: method([], (duration: Duration) => duration.text()),
  }),
);
