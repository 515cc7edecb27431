// The CEL library loops with one variable. Kubernetes also has `all(key, value, …)` and its like.
import type { Environment } from "@marcbachmann/cel-js";
import { tokenize } from "./tokens.ts";

const ONE_VARIABLE = new Map([
  ["all", "all"],
  ["exists", "exists"],
  ["existsOne", "exists_one"],
  ["exists_one", "exists_one"],
]);

export function addPairs(environment: Environment): void {
  environment
    .registerFunction("list.pairs(): list", (list: unknown[]) =>
      list.map((item, index) => [BigInt(index), item]),
    )
    .registerFunction("map.pairs(): list", (map: Map<unknown, unknown> | object) =>
      map instanceof Map ? [...map] : Object.entries(map),
    );
}

/** Turns each such loop into one over pairs, which binds the two variables. */
export function withOneVariableLoops(expression: string): string {
  const words = tokenize(expression).map(({ text }) => text);
  const closers: string[] = [];
  const result: string[] = [];
  for (let index = 0; index < words.length; index++) {
    const [word = "", opener, key = "", , value = "", comma] = words.slice(index, index + 6);
    const loop =
      words[index - 1] === "." &&
      opener === "(" &&
      comma === "," &&
      /^\w+$/.test(value) &&
      ONE_VARIABLE.get(word);
    if (loop) {
      result.push(`pairs().${loop}(pair_, cel.bind(${key}, pair_[0], cel.bind(${value}, pair_[1],`);
      closers.push(")))");
      index += 5;
      continue;
    }
    if (word === "(") closers.push(")");
    result.push(word === ")" ? (closers.pop() ?? word) : word);
  }
  return result.join(" ");
}
