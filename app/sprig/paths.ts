import { fn, type FunctionTable } from "../gotemplate/functions.ts";

/** Go's `path.Clean`. */
function cleanPath(path: string): string {
  const isRooted = path.startsWith("/");
  const names: string[] = [];
  for (const name of path.split("/")) {
    if (name === "" || name === ".") continue;
    if (name === ".." && names.length > 0 && names.at(-1) !== "..") names.pop();
    else if (name !== ".." || !isRooted) names.push(name);
  }
  return (isRooted ? "/" : "") + names.join("/") || ".";
}

function extension(path: string): string {
  const dot = path.lastIndexOf(".");
  return dot > path.lastIndexOf("/") ? path.slice(dot) : "";
}

const base = fn(["string"], (path) => path.split("/").findLast(Boolean) ?? (path === "" ? "." : "/"));
const dir = fn(["string"], (path) => cleanPath(path.slice(0, path.lastIndexOf("/") + 1)));
const clean = fn(["string"], cleanPath);
const ext = fn(["string"], extension);
const isAbs = fn(["string"], (path) => path.startsWith("/"));

// The `os` forms answer as on Linux and macOS.
export const PATHS: FunctionTable = {
  base,
  dir,
  clean,
  ext,
  isAbs,
  osBase: base,
  osDir: dir,
  osClean: clean,
  osExt: ext,
  osIsAbs: isAbs,
};
