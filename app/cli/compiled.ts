// Compiling the bundle takes a large part of a short run, and Node 20 has no compile cache of its own. So the build
// stores V8's bytecode beside each file. Another version of Node rejects it, and compiles the source as usual.
import { existsSync, readFileSync, writeFileSync } from "node:fs";
import { createRequire, Module } from "node:module";
import path from "node:path";
import { setFlagsFromString } from "node:v8";
import { Script } from "node:vm";

/** Left alone, Node 20 spends half its processor time on a large chart optimising code that is about to end, and grows its heap slowly. */
const V8_FLAGS = {
  default: "--interrupt-budget=67584 --turbo-inlining --semi-space-growth-factor=2",
  shortRun: "--interrupt-budget=600000 --no-turbo-inlining --semi-space-growth-factor=16",
};

/** Bytecode, Node's own too, holds only under the default flags, so these are put back while a file loads. */
function setFlags(mode: keyof typeof V8_FLAGS): void {
  if (process.versions.v8.startsWith("11.3.")) setFlagsFromString(V8_FLAGS[mode]);
}

const bytecodeOf = (file: string): string => `${file}.bytecode`;

function compile(file: string, cachedData?: Buffer): Script {
  return new Script(Module.wrap(readFileSync(file, "utf8")), { filename: file, cachedData });
}

const modules = new Map<string, { exports: unknown; script: Script }>();
let filesLoading = 0;

/** `require` for the bundle's own files. */
export function loadCompiled(file: string): unknown {
  const known = modules.get(file);
  if (known) return known.exports;
  const folder = path.dirname(file);
  const requireBuiltIn = createRequire(file);
  const requireAny = (name: string): unknown =>
    name.startsWith(".") ? loadCompiled(path.join(folder, name)) : requireBuiltIn(name);
  const bytecode = existsSync(bytecodeOf(file)) ? readFileSync(bytecodeOf(file)) : undefined;
  if (filesLoading++ === 0) setFlags("default");
  const module = { exports: {}, script: compile(file, bytecode) };
  modules.set(file, module);
  module.script.runInThisContext()(module.exports, requireAny, module, file, folder);
  if (--filesLoading === 0) setFlags("shortRun");
  return module.exports;
}

/** Of a file that has been loaded, it holds the functions that have run, which loads quicker; of another, all. */
export function storeBytecode(file: string): void {
  setFlags("default");
  setFlagsFromString("--no-lazy");
  const script = modules.get(file)?.script ?? compile(file);
  setFlagsFromString("--lazy");
  writeFileSync(bytecodeOf(file), script.createCachedData());
}
