import { targetOf } from "../retype.ts";
import {
  type GoList,
  type GoMap,
  GoStruct,
  SizedInt,
  type Value,
  isList,
  isMap,
  typeName,
} from "../value.ts";

/** Stands for a value, and stays as it is when that changes. A scalar stands for itself. */
export type Fingerprint = null | boolean | number | bigint | string | { contents: string };

type Holders = Map<object, object[]>;

/** Items, or stretches of 64 characters, for one render. A method such as `.Files.Lines` makes new ones at each call. */
const BUDGET = 300_000;

export function alike(a: Fingerprint, b: Fingerprint | undefined): boolean {
  return typeof a === "object" && typeof b === "object" ? a?.contents === b?.contents : Object.is(a, b);
}

export function rootNameOf(value: unknown): string | undefined {
  return value instanceof Map ? (value as GoMap).rootName : undefined;
}

/**
 * All that the templates of one render are given. A root is a map, such as the dot, that is handed from call to call
 * and holds too much to depend on as a whole. Its name finds its counterpart in another render.
 */
export class Inputs {
  private readonly roots = new Map<string, GoMap>();
  private readonly contents = new Map<object, string | undefined>();
  private budget = BUDGET;
  /** Every map and list with those that hold it, gathered only once a template changes one of anything. */
  private holders: Holders | undefined;
  /** The parts that a template has changed, and all that lead to one. */
  private readonly changed = new Set<object>();

  /** `varyingKey` is that of the one entry that differs from template to template. */
  constructor(private readonly varyingKey: string) {}

  addRoot(name: string, map: GoMap): void {
    map.rootName = this.roots.has(name) ? `${name} ${this.roots.size}` : name;
    this.roots.set(map.rootName, map);
  }

  root(name: string): GoMap | undefined {
    return this.roots.get(name);
  }

  /** Sets the varying entry of a root, between two templates. */
  put(root: GoMap, value: Value): void {
    root.set(this.varyingKey, value);
    if (this.holders) gather(value, targetOf(root), this.holders);
  }

  /** Whether the path may lead elsewhere for the next template. */
  varies(path: readonly string[]): boolean {
    return path.includes(this.varyingKey);
  }

  /** A template is about to change a collection. False if that is its own. */
  noteChange(collection: GoMap | GoList): boolean {
    if (!this.holders) {
      this.holders = new Map();
      for (const root of this.roots.values()) gather(root, undefined, this.holders);
    }
    const part = isMap(collection) ? targetOf(collection) : collection;
    if (!this.holders.has(part)) return false;
    const reached = [part as object];
    for (const each of reached) {
      if (this.changed.has(each)) continue;
      this.changed.add(each);
      for (const holder of this.holders.get(each) ?? []) reached.push(holder);
    }
    return true;
  }

  /** Whether all that the root leads to is as it was given. A call sees no more than its dot leads to. */
  isIntact(root: GoMap): boolean {
    return !this.changed.has(targetOf(root));
  }

  /** Of a root, no more than `if` sees. Undefined for what holds a root or a file's bytes, and past the budget. */
  fingerprint(value: Value): Fingerprint | undefined {
    if (typeof value === "string" && !this.affords(value.length >> 6)) return undefined;
    if (typeof value !== "object" || value === null) return value;
    const contents =
      isMap(value) && value.rootName ? `${value.rootName} ${value.size > 0}` : this.spell(value);
    return contents === undefined ? undefined : { contents };
  }

  /** Undefined if the keys lead through anything but maps. */
  underKeys(root: GoMap, keys: readonly string[]): Fingerprint | undefined {
    let value: Value | undefined = root;
    for (const [depth, key] of keys.entries()) {
      if (!isMap(value) || value.type?.zero !== undefined) return undefined;
      value = value.get(key);
      if (value === undefined) return { contents: `no key ${depth}` };
    }
    return this.fingerprint(value);
  }

  private affords(cost: number): boolean {
    return (this.budget -= cost) > 0;
  }

  /** Different values never read alike. */
  private spell(value: Value): string | undefined {
    if (!this.affords(typeof value === "string" ? 1 + (value.length >> 6) : 1)) return undefined;
    if (typeof value === "string") return `${value.length}"${value}`;
    if (typeof value === "bigint") return `${value}n`;
    if (typeof value !== "object" || value === null) return Object.is(value, -0) ? "-0" : String(value);
    if (value instanceof SizedInt) return `${value.typeName}(${value.value})`;
    if (value instanceof Uint8Array || rootNameOf(value)) return undefined;
    if (!this.contents.has(value)) this.contents.set(value, this.spellEntries(value));
    return this.contents.get(value);
  }

  private spellEntries(holder: GoMap | GoList | GoStruct): string | undefined {
    const isStruct = holder instanceof GoStruct;
    let text: string | undefined = `${typeName(holder)}${!isStruct && holder.type?.nil ? " nil" : ""}{`;
    (isStruct ? holder.fields() : holder).forEach((item: Value, key: string | number) => {
      const name = text && this.spell(key);
      const spelled = name && this.spell(item);
      text = spelled && `${text}${name}:${spelled},`;
    });
    return text && `${text}}`;
  }
}

function gather(value: Value, holder: object | undefined, holders: Holders): void {
  if (value instanceof GoStruct) return value.fields().forEach((field) => gather(field, holder, holders));
  const part = isMap(value) ? targetOf(value) : value;
  if (!isMap(part) && !isList(part)) return;
  const known = holders.get(part);
  if (known) return void (holder && known.push(holder));
  holders.set(part, holder ? [holder] : []);
  part.forEach((item: Value) => gather(item, part, holders));
}
