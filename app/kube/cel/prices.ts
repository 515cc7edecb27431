// What the server charges for each operation of CEL, both in its estimate and as a rule runs.

/** The length of a string, list or map, and 1 for anything else. */
export interface Operand {
  size: number;
  /** As a schema names it. */
  type?: string;
}

export const LIST_COST = 10;
export const MAP_COST = 30;

/** For each item, a loop tests whether to go on, and updates its result. */
export const LOOP_COSTS: ReadonlyMap<string, number> = new Map([
  ["all", 3],
  ["exists", 4],
  ["exists_one", 2],
  ["existsOne", 2],
  ["map", 2 + LIST_COST],
  ["transformList", 2 + LIST_COST],
  ["filter", 3 + LIST_COST],
  ["transformMap", 2],
  ["transformMapEntry", 2],
  ["sortBy", 2 + LIST_COST],
]);

export const scan = (size: number): number => Math.ceil(size * 0.1);

const SCANS_FIRST =
  /^(lowerAscii|upperAscii|substring|trim|format|bytes|url|ip|cidr|isIP|isCIDR|quantity|isQuantity|semver|isSemver|strings\.quote)$/;

/** Without the cost of the operands. A method's receiver is the first. */
export function priceOf(name: string, [first = { size: 1 }, second = { size: 1 }]: Operand[]): number {
  const isText = first.type === "string";
  if (SCANS_FIRST.test(name)) return scan(first.size);
  switch (name) {
    case "==":
    case "!=":
      return scan(Math.min(first.size, second.size));
    case "<":
    case "<=":
    case ">":
    case ">=":
      return isText ? scan(Math.min(first.size, second.size)) : 1;
    case "+":
      return isText ? scan(first.size + second.size) : 1;
    case "in":
      return second.type === "array" ? second.size : 1;
    case "startsWith":
    case "endsWith":
      return scan(second.size);
    case "contains":
      return scan(first.size) * scan(second.size);
    case "matches":
    case "find":
    case "findAll":
      return scan(first.size + 1) * Math.ceil(second.size / 4);
    case "validate":
      // As if against a pattern of 128 characters.
      return scan(second.size) * 32;
    case "split":
    case "replace":
    case "ip.isCanonical":
      return scan(2 * first.size);
    case "isSorted":
    case "sum":
    case "min":
    case "max":
    case "indexOf":
    case "lastIndexOf":
      return isText ? scan(first.size) : first.size;
    case "sets.contains":
    case "sets.intersects":
      return 1 + first.size * second.size;
    case "sets.equivalent":
      return 1 + 2 * first.size * second.size;
    default:
      return 1;
  }
}
