import type { Part } from "../part.ts";

export function validateNoBacksteps(path: Part | undefined): void {
  if (path?.text.split("/").includes("..")) path.invalid("must not contain '..'");
}

export function validateDescendingPath(path: Part | undefined): void {
  if (path?.text.startsWith("/")) path.invalid("must be a relative path");
  validateNoBacksteps(path);
}

/** Of a file that the kubelet writes into a volume, beside its own `..data`. */
export function validateFilePath(path: Part | undefined): void {
  validateDescendingPath(path);
  if (path?.text.startsWith("..") && !path.text.startsWith("../")) path.invalid("must not start with '..'");
}
