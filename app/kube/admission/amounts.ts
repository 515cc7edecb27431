// Amounts of resources, as limit ranges and quotas add them up.
import { at, type Json } from "../../json/value.ts";
import { objectAt } from "../edit.ts";
import { formatQuantity, parseQuantity } from "../quantity.ts";
import type { KubeObject } from "../types.ts";
import { containersOf } from "./pods.ts";

/** In billionths, by the resource's name. */
export type Amounts = ReadonlyMap<string, bigint>;

export function amountsAt(value: Json | undefined, ...path: string[]): Amounts {
  return new Map(
    Object.entries(objectAt(value, ...path)).map(([name, each]) => [name, parseQuantity(each) ?? 0n]),
  );
}

function combined(all: readonly Amounts[], join: (a: bigint, b: bigint) => bigint): Amounts {
  const result = new Map<string, bigint>();
  for (const [name, amount] of all.flatMap((amounts) => [...amounts]))
    result.set(name, join(result.get(name) ?? 0n, amount));
  return result;
}

export const sum = (all: readonly Amounts[]): Amounts => combined(all, (a, b) => a + b);
export const greatest = (all: readonly Amounts[]): Amounts => combined(all, (a, b) => (a > b ? a : b));

export function times(amounts: Amounts, factor: number): Amounts {
  return new Map([...amounts].map(([name, amount]) => [name, amount * BigInt(factor)]));
}

/** Bytes are written with binary suffixes wherever one fits and is shorter. */
export function shown(name: string, amount: bigint): string {
  const [decimal, binary] = [formatQuantity(amount, false), formatQuantity(amount, true)];
  return /memory|storage$|hugepages/.test(name) && binary.length <= decimal.length + 1 ? binary : decimal;
}

/** What a pod needs at its peak: init containers run one at a time, beside the sidecars that have started. */
export function podTotal(pod: KubeObject, key: "requests" | "limits"): Amounts {
  const running: Amounts[] = [];
  const peaks: Amounts[] = [];
  for (const { value, isInit } of containersOf(pod)) {
    const amounts = amountsAt(value, "resources", key);
    if (isInit && at(value, "restartPolicy") !== "Always") peaks.push(sum([...running, amounts]));
    else running.push(amounts);
  }
  return new Map([...greatest([sum(running), ...peaks]), ...amountsAt(pod, "spec", "resources", key)]);
}
