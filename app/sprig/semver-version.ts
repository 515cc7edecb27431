import { GoError } from "../gotemplate/functions.ts";

export interface Version {
  major: bigint;
  minor: bigint;
  patch: bigint;
  prerelease: string;
  metadata: string;
}

export const IDENTIFIERS = String.raw`[\dA-Za-z-]+(?:\.[\dA-Za-z-]+)*`;
const VERSION = new RegExp(
  String.raw`^v?(\d+)(?:\.(\d+))?(?:\.(\d+))?(?:-(${IDENTIFIERS}))?(?:\+(${IDENTIFIERS}))?$`,
);

function segment(digits: string): bigint {
  if (BigInt(digits) < 2n ** 64n) return BigInt(digits);
  throw new GoError(
    `error parsing version segment: strconv.ParseUint: parsing "${digits}": value out of range`,
  );
}

/** As lenient as Masterminds' library: `v1.2` and `2024.01.02` pass. Throws GoError. */
export function parseVersion(text: string): Version {
  const [, major, minor = "0", patch = "0", prerelease = "", metadata = ""] = VERSION.exec(text) ?? [];
  if (major === undefined) throw new GoError("invalid semantic version");
  if (/(?:^|\.)0\d+(?:\.|$)/.test(prerelease)) throw new GoError("version segment starts with 0");
  return { major: segment(major), minor: segment(minor), patch: segment(patch), prerelease, metadata };
}

function order<Item extends bigint | string>(a: Item, b: Item): number {
  return a === b ? 0 : a < b ? -1 : 1;
}

/** Numbers come before words. */
function compareIdentifiers(a: string, b: string): number {
  const [aIsNumber, bIsNumber] = [a, b].map((identifier) => /^\d+$/.test(identifier));
  if (aIsNumber && bIsNumber) return order(BigInt(a), BigInt(b));
  return aIsNumber === bIsNumber ? order(a, b) : aIsNumber ? -1 : 1;
}

function comparePrereleases(a: string, b: string): number {
  if (a === "" || b === "") return order(b, a);
  const [ours, theirs] = [a.split("."), b.split(".")];
  for (const [index, identifier] of ours.entries()) {
    const other = theirs[index];
    const result = other === undefined ? 1 : compareIdentifiers(identifier, other);
    if (result !== 0) return result;
  }
  return Math.sign(ours.length - theirs.length);
}

/** -1, 0 or 1. */
export function compareVersions(a: Version, b: Version): number {
  return (
    order(a.major, b.major) ||
    order(a.minor, b.minor) ||
    order(a.patch, b.patch) ||
    comparePrereleases(a.prerelease, b.prerelease)
  );
}
