// Compiling the bundle takes a large part of a short run, and Node 20 has no compile cache of its own. So the build
// stores V8's bytecode beside each file. Another version of Node rejects it, and compiles the source as usual.
import { existsSync, readFileSync, writeFileSync } from "node:fs";
import { createRequire, Module } from "node:module";
import path from "node:path";
import { setFlagsFromString } from "node:v8";
import { Script } from "node:vm";

const bytecodeOf = (file: string): string => `${file}.bytecode`;

function compile(file: string, cachedData?: Buffer): Script {
  return new Script(Module.wrap(readFileSync(file, "utf8")), { filename: file, cachedData });
}

/** Compiles every function now, rather than on its first call, so that the bytecode has them all. */
export function storeBytecode(file: string): void {
  setFlagsFromString("--no-lazy");
  const script = compile(file);
  // The bytecode records the flags, and holds only under the same ones.
  setFlagsFromString("--lazy");
  writeFileSync(bytecodeOf(file), script.createCachedData());
}

/** Left alone, Node 20 spends half its processor time on a large chart optimising code that is about to end. */
const V8_FLAGS = {
  default: "--interrupt-budget=67584 --turbo-inlining",
  shortRun: "--interrupt-budget=300000 --no-turbo-inlining",
};

/** Bytecode, Node's own too, holds only under the default flags, so these are put back while a file loads. */
function setFlags(mode: keyof typeof V8_FLAGS): void {
  if (!process.versions.v8.startsWith("11.3.")) return;
  setFlagsFromString(V8_FLAGS[mode]);
}

const modules = new Map<string, { exports: unknown }>();
let filesLoading = 0;

/** `require` for the bundle's own files. */
export function loadCompiled(file: string): unknown {
  const known = modules.get(file);
  if (known) return known.exports;
  const module = { exports: {} };
  modules.set(file, module);
  const folder = path.dirname(file);
  const requireBuiltIn = createRequire(file);
  const requireAny = (name: string): unknown =>
    name.startsWith(".") ? loadCompiled(path.join(folder, name)) : requireBuiltIn(name);
  const bytecode = existsSync(bytecodeOf(file)) ? readFileSync(bytecodeOf(file)) : undefined;
  if (filesLoading++ === 0) setFlags("default");
  compile(file, bytecode).runInThisContext()(module.exports, requireAny, module, file, folder);
  if (--filesLoading === 0) setFlags("shortRun");
  return module.exports;
}
