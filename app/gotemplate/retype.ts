import type { TracedMap } from "./trace.ts";
import type { CollectionType, GoMap, Value } from "./value.ts";

/** Go's conversion between map types: the result shares its entries with `map`. No type means a plain map. */
export function retyped(map: GoMap, type?: CollectionType): GoMap {
  const target = targetOf(map);
  if (target.type === type) return target;
  return new MapView(target, type);
}

/** The map that holds the entries. */
export function targetOf(map: GoMap): GoMap {
  return map instanceof MapView ? map.target : map;
}

class MapView extends Map<string, Value> {
  readonly origin: GoMap["origin"];
  readonly spans: TracedMap["spans"];
  rootName: string | undefined = undefined;

  constructor(
    readonly target: TracedMap,
    readonly type: CollectionType | undefined,
  ) {
    super();
    this.origin = target.origin;
    this.spans = target.spans;
  }

  override get size(): number {
    return this.target.size;
  }

  override get(key: string): Value | undefined {
    return this.target.get(key);
  }

  override has(key: string): boolean {
    return this.target.has(key);
  }

  override set(key: string, value: Value): this {
    this.target.set(key, value);
    return this;
  }

  override delete(key: string): boolean {
    return this.target.delete(key);
  }

  override clear(): void {
    this.target.clear();
  }

  override forEach(visit: (value: Value, key: string, map: Map<string, Value>) => void): void {
    this.target.forEach(visit);
  }

  override keys(): MapIterator<string> {
    return this.target.keys();
  }

  override values(): MapIterator<Value> {
    return this.target.values();
  }

  override entries(): MapIterator<[string, Value]> {
    return this.target.entries();
  }

  override [Symbol.iterator](): MapIterator<[string, Value]> {
    return this.target.entries();
  }
}
