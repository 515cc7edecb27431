import { SECOND } from "./duration.ts";
import type { Zone } from "./zone.ts";

export interface Instant {
  /** Since 1970. */
  nanoseconds: bigint;
  zone: Zone;
}

/** Months and days count from 1. */
export interface WallClock {
  year: number;
  month: number;
  day: number;
  hour: number;
  minute: number;
  second: number;
  nanosecond: number;
}

export interface Reading extends WallClock {
  /** From 0, for Sunday. */
  weekday: number;
  yearDay: number;
  offset: number;
  abbreviation: string;
}

export const MONTHS =
  "January February March April May June July August September October November December".split(" ");
export const WEEKDAYS = "Sunday Monday Tuesday Wednesday Thursday Friday Saturday".split(" ");

/** The calendar repeats after 400 years, which keeps any year within the range of `Date`. */
const CYCLE_SECONDS = 146_097n * 86_400n;

export function floorDivide(a: bigint, b: bigint): bigint {
  return a / b - (a % b < 0n ? 1n : 0n);
}

export function readClock({ nanoseconds, zone }: Instant): Reading {
  const seconds = floorDivide(nanoseconds, SECOND);
  const { offset, abbreviation } = zone.at(Number(seconds));
  const local = seconds + BigInt(offset);
  const date = new Date(Number(local % CYCLE_SECONDS) * 1000);
  return {
    year: date.getUTCFullYear() + 400 * Number(local / CYCLE_SECONDS),
    month: date.getUTCMonth() + 1,
    day: date.getUTCDate(),
    hour: date.getUTCHours(),
    minute: date.getUTCMinutes(),
    second: date.getUTCSeconds(),
    nanosecond: Number(nanoseconds - seconds * SECOND),
    weekday: date.getUTCDay(),
    yearDay: Math.floor((date.getTime() - Date.UTC(date.getUTCFullYear(), 0)) / 86_400_000) + 1,
    offset,
    abbreviation,
  };
}

/** For a zone whose offset is fixed. A field out of range carries over: 31 April is 1 May. */
export function instantAt(clock: WallClock, zone: Zone): Instant {
  const year = clock.year + Math.floor((clock.month - 1) / 12);
  const monthStart = Date.UTC(2000 + (year % 400), (((clock.month - 1) % 12) + 12) % 12) / 1000;
  const withinMonth = (((clock.day - 1) * 24 + clock.hour) * 60 + clock.minute) * 60 + clock.second;
  const seconds =
    BigInt(monthStart + withinMonth - zone.at(0).offset) + BigInt(Math.trunc(year / 400) - 5) * CYCLE_SECONDS;
  return { nanoseconds: seconds * SECOND + BigInt(clock.nanosecond), zone };
}
