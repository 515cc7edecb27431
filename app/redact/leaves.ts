import { isObject, type Json } from "../json/value.ts";

export type Path = (string | number)[];

export interface Leaf {
  path: Path;
  text: string;
  isNumber: boolean;
}

/** Every string and number. True, false and null are left out: what they switch shows in any case. */
export function leavesOf(tree: Json | undefined): Leaf[] {
  const leaves: Leaf[] = [];
  const visit = (value: Json | undefined, path: Path): void => {
    if (Array.isArray(value)) value.forEach((item, index) => visit(item, [...path, index]));
    else if (isObject(value)) for (const key of Object.keys(value)) visit(value[key], [...path, key]);
    else if (typeof value === "number" || (typeof value === "string" && value))
      leaves.push({ path, text: String(value), isNumber: typeof value === "number" });
  };
  visit(tree, []);
  return leaves;
}

export function keysOf(value: Json | undefined): string[] {
  if (Array.isArray(value)) return value.flatMap(keysOf);
  return isObject(value) ? Object.entries(value).flatMap(([key, item]) => [key, ...keysOf(item)]) : [];
}

/** The nearest key above a leaf. */
export function keyOf({ path }: Leaf): string {
  return path.findLast((part) => typeof part === "string") ?? "";
}

/** As `--set` takes it. */
export function pathText(path: Path): string {
  return path
    .map((part, index) =>
      typeof part === "number" ? `[${part}]` : (index ? "." : "") + part.replace(/[.[\\]/g, "\\$&"),
    )
    .join("");
}
