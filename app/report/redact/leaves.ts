import { isObject, type Json } from "../../input/json.ts";

export type Path = (string | number)[];

export interface Leaf {
  path: Path;
  text: string;
}

/** Every string and number. True, false and null are left out: what they switch shows in any case. */
export function leavesOf(value: Json | undefined, path: Path = []): Leaf[] {
  if (Array.isArray(value)) return value.flatMap((item, index) => leavesOf(item, [...path, index]));
  if (isObject(value)) return Object.entries(value).flatMap(([key, item]) => leavesOf(item, [...path, key]));
  return typeof value === "string" || typeof value === "number" ? [{ path, text: String(value) }] : [];
}

export function keysOf(value: Json | undefined): string[] {
  if (Array.isArray(value)) return value.flatMap(keysOf);
  return isObject(value) ? Object.entries(value).flatMap(([key, item]) => [key, ...keysOf(item)]) : [];
}

/** As `--set` takes it. */
export function pathText(path: Path): string {
  return path
    .map((part, index) => (typeof part === "number" ? `[${part}]` : index ? `.${part}` : part))
    .join("");
}
