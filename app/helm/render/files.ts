import { getOrInsert } from "../../collections/get-or-insert.ts";
import { stringOf, toBinary } from "../../gotemplate/bytes.ts";
import { type Environment, GoError, method } from "../../gotemplate/functions.ts";
import { type CollectionType, type GoMap, STRING_SLICE, typed } from "../../gotemplate/value.ts";
import type { ChartFile } from "../chart/types.ts";
import { toYaml } from "./formats.ts";
import { globMatcher } from "./glob.ts";
import { helmRun } from "./helm-run.ts";

const NO_BYTES = new Uint8Array();
const texts = new WeakMap<Uint8Array, string>();
const sourceKeys = new WeakMap<GoMap, ReadonlyMap<string, string> | undefined>();

/** `.Files` */
export function filesObject(files: readonly ChartFile[]): GoMap {
  const object: GoMap = typed(FILES, new Map(files.map(({ name, bytes }) => [name, bytes])));
  sourceKeys.set(object, new Map(files.map(({ name, file }) => [name, file])));
  return object;
}

function bytesAt(files: GoMap, name: string): Uint8Array {
  return (files.get(name) as Uint8Array | undefined) ?? NO_BYTES;
}

/** The trace gets the text as if a template had written it, so that its lines lead back to the file. */
function get(files: GoMap, name: string, environment: Environment): string {
  const bytes = bytesAt(files, name);
  const text = getOrInsert(texts, bytes, () => stringOf(bytes));
  const source = { name, text, file: sourceKeys.get(files)?.get(name) };
  const pieces = [{ start: 0, at: 0, span: undefined, guard: undefined }];
  const { trace } = helmRun(environment);
  trace.note({ kind: "call", output: { source, text, pieces, log: [] }, guard: trace.guard });
  return text;
}

function glob(files: GoMap, pattern: string, { limiter }: Environment): GoMap {
  limiter.step(files.size * pattern.length);
  const matches = globMatcher(pattern);
  const matching: GoMap = typed(FILES, new Map([...files].filter(([name]) => matches(name))));
  sourceKeys.set(matching, sourceKeys.get(files));
  return matching;
}

function lines(files: GoMap, name: string): string[] {
  if (!files.has(name)) return [];
  const text = stringOf(bytesAt(files, name));
  if (text === "") throw new GoError("runtime error: index out of range [-1]");
  return text.replace(/\n$/, "").split("\n");
}

function byBaseName(files: GoMap, encode: (bytes: Uint8Array) => string): string {
  const names = [...files.keys()];
  return toYaml(
    new Map(names.map((name) => [name.slice(name.lastIndexOf("/") + 1), encode(bytesAt(files, name))])),
  );
}

const FILES: CollectionType = {
  name: "engine.files",
  zero: NO_BYTES,
  methods: new Map([
    ["Get", method(["string"], get)],
    ["GetBytes", method(["string"], bytesAt)],
    ["Glob", method(["string"], glob)],
    ["Lines", method(["string"], (files: GoMap, name) => typed(STRING_SLICE, lines(files, name)))],
    ["AsConfig", method([], (files: GoMap) => byBaseName(files, stringOf))],
    ["AsSecrets", method([], (files: GoMap) => byBaseName(files, (bytes) => btoa(toBinary(bytes))))],
  ]),
};
