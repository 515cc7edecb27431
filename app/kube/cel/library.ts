import type { Environment, Optional } from "@marcbachmann/cel-js";
import { compilePattern, matchesPattern } from "../resources/patterns.ts";

// What Kubernetes adds to CEL for strings, lists and sets.

/** For a function that has no result: its rule then counts as unchecked. */
export function sure<Value>(value: Value | undefined): Value {
  if (value === undefined) throw new Error("no result");
  return value;
}

function findAll(text: string, pattern: string, limit = -1n): string[] {
  const matcher = sure(compilePattern(pattern)).matcher(text);
  const found: string[] = [];
  while (BigInt(found.length) !== limit && matcher.find()) found.push(matcher.group() ?? "");
  return found;
}

function replace(text: string, from: string, to: string, limit = -1n): string {
  let done = 0n;
  return text.replaceAll(from, () => (limit < 0n || done++ < limit ? to : from));
}

export function addStrings(environment: Environment): void {
  const matches = (text: string, pattern: string): boolean => sure(matchesPattern(pattern, text));
  environment
    .registerFunction("string.matchesRe2(string): bool", matches)
    .registerFunction("matchesRe2(string, string): bool", matches)
    .registerFunction("string.find(string): string", (text, pattern) => findAll(text, pattern, 1n)[0] ?? "")
    .registerFunction("string.findAll(string): list<string>", findAll)
    .registerFunction("string.findAll(string, int): list<string>", findAll)
    .registerFunction("string.replace(string, string): string", replace)
    .registerFunction("string.replace(string, string, int): string", replace)
    .registerFunction(
      "string.charAt(int): string",
      (text: string, index) => Array.from(text)[Number(index)] ?? "",
    )
    .registerFunction("string.format(list): string", format);
}

function format(template: string, values: unknown[]): string {
  let next = 0;
  return template.replace(/%./g, (verb) => {
    if (verb === "%%") return "%";
    const value = values[next++];
    if (!/%[sd]/.test(verb) || typeof value === "object") throw new Error(`cannot format with ${verb}`);
    return String(value);
  });
}

type Scalar = string | number | bigint | boolean;

/** JavaScript's equality and order are CEL's only for these. */
function scalars(list: unknown[]): Scalar[] {
  if (list.some((item) => typeof item === "object")) throw new Error("cannot compare such items");
  return list as Scalar[];
}

function sorted(list: unknown[]): Scalar[] {
  return scalars(list).toSorted((a, b) => Number(a > b) - Number(a < b));
}

function containsAll(list: unknown[], wanted: unknown[]): boolean {
  const have = new Set(scalars(list));
  return scalars(wanted).every((item) => have.has(item));
}

function sum(list: unknown[]): number | bigint {
  if (list.every((item) => typeof item === "bigint")) return list.reduce((a, b) => a + b, 0n);
  if (list.every((item) => typeof item === "number")) return list.reduce((a, b) => a + b, 0);
  throw new Error("cannot add such items");
}

/** CEL writes `sets.contains(a, b)`, so `sets` has to be a value with methods. */
class Sets {}

export function addCollections(environment: Environment): void {
  environment
    .registerFunction("list.isSorted(): bool", (list) =>
      sorted(list).every((item, index) => item === list[index]),
    )
    .registerFunction("list.sum(): dyn", sum)
    .registerFunction("list.min(): dyn", (list) => sure(sorted(list).at(0)))
    .registerFunction("list.max(): dyn", (list) => sure(sorted(list).at(-1)))
    .registerFunction("list.indexOf(dyn): int", (list, item) => BigInt(scalars(list).indexOf(item)))
    .registerFunction("list.lastIndexOf(dyn): int", (list, item) => BigInt(scalars(list).lastIndexOf(item)))
    .registerFunction("list.sort(): list", sorted)
    .registerFunction("list.distinct(): list", (list) => [...new Set(scalars(list))])
    .registerFunction("list.reverse(): list", (list: unknown[]) => list.toReversed())
    .registerFunction("list.flatten(): list", (list: unknown[]) => list.flat())
    .registerType("Sets", Sets)
    .registerConstant("sets", "Sets", new Sets())
    .registerFunction("Sets.contains(list, list): bool", (_, a, b) => containsAll(a, b))
    .registerFunction(
      "Sets.equivalent(list, list): bool",
      (_, a, b) => containsAll(a, b) && containsAll(b, a),
    )
    .registerFunction("Sets.intersects(list, list): bool", (_, a, b: unknown[]) =>
      b.some((item) => containsAll(a, [item])),
    );
}

export function addOptionals(environment: Environment): void {
  environment.registerOperator("optional<dyn> == optional<dyn>", (a: Optional, b: Optional) =>
    a.hasValue() && b.hasValue() ? containsAll([a.value()], [b.value()]) : a.hasValue() === b.hasValue(),
  );
}
