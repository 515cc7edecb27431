import { toText } from "../../text/encoding.ts";
import { ChartError } from "./chart-error.ts";

interface Rule {
  matches(path: string): boolean;
  negated: boolean;
  foldersOnly: boolean;
}

const GLOB_TOKEN = /\[(\^?)((?:(?:\\.|[^\\\]-])(?:-(?:\\.|[^\\\]-]))?)+)\]|\\.|[^\\[]/gsuy;
const CLASS_RANGE = /(\\.|.)(?:-(\\.|.))?/gsu;

const codeOf = (character: string): number => character.replace(/^\\/, "").codePointAt(0) ?? 0;
const literal = (character: string): string => `\\u{${codeOf(character).toString(16)}}`;

function translate([token, negation, ranges]: RegExpExecArray): string {
  if (ranges === undefined) return token === "*" ? token : token === "?" ? "[^/]" : literal(token);
  const members = ranges.replace(CLASS_RANGE, (_, low: string, high: string = low) =>
    codeOf(low) <= codeOf(high) ? `${literal(low)}-${literal(high)}` : "",
  );
  return `[${negation}${members}]`;
}

/** Go's `filepath.Match`. Each star but the last takes the least that it can, for good, so none backtracks. */
function compileGlob(glob: string): RegExp {
  const tokens = [...glob.matchAll(GLOB_TOKEN)];
  if (tokens.map(([token]) => token).join("") !== glob)
    throw new ChartError(".helmignore", "syntax error in pattern");
  const [head, ...chunks] = tokens.map(translate).join("").split("*");
  const tail = chunks.map((chunk, index) =>
    index === chunks.length - 1 ? `[^/]*${chunk}` : `(?=([^/]*?${chunk}))\\${index + 1}`,
  );
  return new RegExp(`^${head}${tail.join("")}$`, "u");
}

function parseRule(line: string): Rule {
  if (line.includes("**")) throw new ChartError(".helmignore", "double-star (**) syntax is not supported");
  const glob = line.replace(/^!|\/$/g, "");
  const pattern = compileGlob(glob.replace(/^\//, ""));
  return {
    matches: (path) => pattern.test(glob.includes("/") ? path : path.slice(path.lastIndexOf("/") + 1)),
    negated: line.startsWith("!"),
    foldersOnly: line.endsWith("/"),
  };
}

/** Unlike Git's, a `!` rule brings nothing back: it hides all that it does not match. */
function hides(rule: Rule, path: string, isFolder: boolean): boolean {
  return ((isFolder || !rule.foldersOnly) && rule.matches(path)) !== rule.negated;
}

/** Tells whether Helm passes over a key of `ChartSource.files` when it reads the chart's folder. A folder ends in "/". */
export function parseHelmignore(text: string): (file: string) => boolean {
  const lines = text.split("\n").map((line) => line.trim());
  const rules = [...lines.filter((line) => line && !line.startsWith("#")), "templates/.?*"].map(parseRule);
  const folders = new Map<string, boolean>();

  function isHidden(path: string, isFolder: boolean): boolean {
    const parent = path.slice(0, Math.max(path.lastIndexOf("/"), 0));
    if (parent && !folders.has(parent)) folders.set(parent, isHidden(parent, true));
    return folders.get(parent) || rules.some((rule) => hides(rule, path, isFolder));
  }

  return (file) =>
    file.endsWith("/") ? isHidden(file.slice(0, -1), true) : isHidden(pathOnDisk(file), false);
}

/** Helm knows no UTF-16 here, as it does in YAML: the rules of such a file match nothing. */
export function readHelmignore(bytes: Uint8Array = new Uint8Array()): (file: string) => boolean {
  return parseHelmignore(toText(bytes));
}

/** A packed subchart is one file on disk. */
function pathOnDisk(file: string): string {
  return /^(?:charts\/[^/]+\/)*?charts\/[^/]+\.tgz(?=\/)/.exec(file)?.[0] ?? file;
}
