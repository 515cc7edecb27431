import { unless } from "../errors/unless.ts";
import { GoError } from "../gotemplate/functions.ts";
import { TextCache } from "../collections/text-cache.ts";
import { compareVersions, IDENTIFIERS, parseVersion, type Version } from "./semver-version.ts";

interface Term {
  operator: string;
  /** With zeros for what is left open. */
  bound: Version;
  /** How many of major, minor and patch are given: 1 for `2.x`. */
  given: number;
}

const NUMBER = String.raw`[\dxX*|]+`;
const BOUND = String.raw`v?${NUMBER}(?:\.${NUMBER}){0,2}(?:-${IDENTIFIERS})?(?:\+${IDENTIFIERS})?`;
const RANGE = new RegExp(String.raw`(${BOUND})\s+-\s+(${BOUND})\s*`, "g");
const TERM = new RegExp(String.raw`(^\s*|\s*,\s*|\s+)(!=|>=|=>|<=|=<|~>|[=<>~^]|)\s*(${BOUND})`, "gy");
/** Helm 4's limit, which also bounds the work of these expressions. */
const MAX_LENGTH = 512;

function parseTerm(operator: string, text: string): Term {
  const [, numbers = "", prerelease = ""] = /^v?([^-+]*)([^+]*)/.exec(text) ?? [];
  const parts = numbers.split(".");
  const open = parts.findIndex((part) => /^[xX*]$/.test(part));
  const given = open < 0 ? parts.length : open;
  try {
    return { operator, given, bound: parseVersion((parts.slice(0, given).join(".") || "0") + prerelease) };
  } catch {
    throw new GoError("constraint parser error");
  }
}

function parseTerms(text: string): Term[] {
  const terms = [...text.matchAll(TERM)];
  const length = terms.reduce((sum, [term]) => sum + term.length, 0);
  if (terms.length === 0 || length !== text.trimEnd().length || terms[0]?.[1]?.includes(","))
    throw new GoError(`improper constraint: ${text}`);
  return terms.map(([, , operator = "", bound = ""]) => parseTerm(operator, bound));
}

const constraints = new TextCache(100_000, (text) =>
  text.replace(RANGE, ">= $1, <= $2 ").split("||").map(parseTerms),
);

/** Compares only the first `count` of major, minor and patch. */
function comparePrefix(version: Version, bound: Version, count: number): number {
  const part = (["major", "minor", "patch"] as const)
    .slice(0, count)
    .find((name) => version[name] !== bound[name]);
  return part === undefined ? 0 : version[part] < bound[part] ? -1 : 1;
}

/** How many leading numbers `~` holds fixed. `~0.0.0` holds none. */
function fixedByTilde({ bound, given }: Term): number {
  if (given === 3 && bound.major + bound.minor + bound.patch === 0n) return 0;
  return Math.min(given, 2);
}

function fixedByCaret({ bound, given }: Term): number {
  if (bound.major > 0n || given === 1) return 1;
  return bound.minor > 0n || given === 2 ? 2 : 3;
}

function meets(version: Version, term: Term): boolean {
  const { bound, given } = term;
  const order = compareVersions(version, bound);
  const isWithin = (fixed: number): boolean => order >= 0 && comparePrefix(version, bound, fixed) === 0;
  switch (term.operator) {
    case "<":
      return order < 0;
    case ">=":
    case "=>":
      return order >= 0;
    case ">":
      return (given === 1 || given === 2 ? comparePrefix(version, bound, given) : order) > 0;
    case "<=":
    case "=<":
      return (given === 3 ? order : comparePrefix(version, bound, given || 2)) <= 0;
    case "!=":
      if (given === 0 || given === 3) return order !== 0;
      return (
        comparePrefix(version, bound, given) !== 0 || (given === 2 && version.prerelease !== bound.prerelease)
      );
    case "~":
    case "~>":
      return isWithin(fixedByTilde(term));
    case "^":
      return isWithin(fixedByCaret(term));
    default:
      return given === 3 ? order === 0 : isWithin(given);
  }
}

/** Throws GoError where either cannot be read. A prerelease meets only terms of which one names a prerelease. */
export function meetsConstraint(constraint: string, versionText: string): boolean {
  if (constraint.length > MAX_LENGTH)
    throw new GoError(`constraint string is too long (max ${MAX_LENGTH} bytes)`);
  const alternatives = constraints.get(constraint);
  const version = parseVersion(versionText);
  return alternatives.some(
    (terms) =>
      (version.prerelease === "" || terms.some(({ bound }) => bound.prerelease !== "")) &&
      terms.every((term) => meets(version, term)),
  );
}

/** As Helm checks `kubeVersion` and a dependency's version: what cannot be read does not match. */
export function satisfies(constraint: string, version: string): boolean {
  return unless(GoError, () => meetsConstraint(constraint, version)) ?? false;
}
