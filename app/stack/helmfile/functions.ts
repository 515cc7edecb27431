// Sprig with helmfile's own functions. What would reach outside the repository gives a stand-in.
import { unless } from "../../errors/unless.ts";
import { BUILTINS } from "../../gotemplate/builtins.ts";
import {
  type Environment,
  type FunctionTable,
  GoError,
  type GoFunction,
  fn,
} from "../../gotemplate/functions.ts";
import {
  type GoMap,
  GoStruct,
  STRING_SLICE,
  type Value,
  isMap,
  typed,
  valueAt,
} from "../../gotemplate/value.ts";
import { writePrettyYaml } from "../../goyaml/write.ts";
import { FORMATS } from "../../helm/render/formats.ts";
import { Struct } from "../../helm/render/struct.ts";
import { type FolderEntry, entriesOf, inFolder } from "../../repository/repository.ts";
import { SPRIG } from "../../sprig/all.ts";
import { decodeJson } from "../../sprig/json-decode.ts";
import { STAND_IN } from "../../repository/stand-ins.ts";
import { valueOf } from "./entries.ts";
import { isFile, isFolder, pathOf, textOfFile } from "./paths.ts";
import type { HelmfileRun } from "./run.ts";
import { withoutReferences } from "./secrets.ts";
import { readEntries } from "./yaml.ts";

/** These functions are only ever called in helmfile's runs. */
const runOf = (environment: Environment): HelmfileRun => environment as HelmfileRun;

function refuse(message: string): never {
  throw new GoError(message);
}

function standIn(environment: Environment, what: string, why: string, value: string): string {
  const { reading, place } = runOf(environment);
  reading.standIn(what, why, place);
  return value;
}

function unset(name: string, environment: Environment): string {
  return standIn(
    environment,
    `the variable ${name}`,
    "Stowage reads no variables, and takes it as unset.",
    "",
  );
}

function output(command: string, environment: Environment): string {
  return standIn(environment, `the output of ${command}`, "Stowage never runs commands.", STAND_IN);
}

function located(written: string, environment: Environment): string {
  const { folder, place } = runOf(environment);
  return pathOf(folder, written, place);
}

function readFile(written: string, environment: Environment): string {
  const { reading, place } = runOf(environment);
  const path = located(written, environment);
  if (isFile(reading.repository, path)) return textOfFile(reading.repository, path, place);
  return standIn(environment, `the file ${path}`, "It is not in the repository, and is taken as empty.", "");
}

function readDir(written: string, environment: Environment): FolderEntry[] {
  const { repository } = runOf(environment).reading;
  const path = located(written, environment);
  return isFolder(repository, path) ? entriesOf(repository, path) : refuse(`there is no folder ${path}`);
}

function dirEntry({ name, isFolder: isDir }: FolderEntry): Value {
  return new Struct(
    { name: "*os.unixDirent", methods: { Name: fn([], () => name), IsDir: fn([], () => isDir) } },
    {},
  );
}

function lookUp(path: string, from: Value | undefined): Value | undefined {
  return (path ? path.split(".") : []).reduce(
    (value, key) => (value instanceof GoStruct ? value.field(key) : valueAt(value, [key])),
    from,
  );
}

function get(path: string, rest: Value[]): Value {
  if (rest.length < 1 || rest.length > 2)
    refuse(`expected 1 or 2 arguments after the path, got ${rest.length}`);
  const found = lookUp(path, rest.at(-1));
  if (found !== undefined) return found;
  return rest.length === 2 ? (rest[0] ?? null) : refuse(`no value exist for key "${path}"`);
}

function setValueAtPath(path: string, value: Value, values: GoMap): Value {
  const keys = path.split(".");
  const parent = valueAt(values, keys.slice(0, -1));
  if (!isMap(parent)) refuse(`failed to set value at path "${path}": its parent is not a map`);
  parent.set(keys.at(-1) ?? "", value);
  return values;
}

function fromYaml(text: string, environment: Environment): Value {
  const { place } = runOf(environment);
  const [first] = readEntries({ text, placeOf: () => place });
  return first ? valueOf(first) : null;
}

function fromJson(text: string): Value {
  return unless(GoError, () => decodeJson(text)) ?? null;
}

function fetched(value: Value, environment: Environment): Value {
  const { reading, place } = runOf(environment);
  return withoutReferences(reading, value, place);
}

const HELMFILE: FunctionTable = {
  env: fn(["string"], unset),
  expandenv: fn(["string"], (text, env) =>
    text.replace(/\$\{?(\w+)\}?/g, (_, name: string) => unset(name, env)),
  ),
  requiredEnv: fn(["string"], (name, env) =>
    standIn(env, `the variable ${name}`, "Stowage reads no variables.", STAND_IN),
  ),
  exec: fn(["string", "list", "...string"], (command, _arguments, _input, env) => output(command, env)),
  envExec: fn(["map", "string", "list", "...string"], (_variables, command, _arguments, _input, env) =>
    output(command, env),
  ),
  getHostByName: fn(["string"], (host, env) =>
    standIn(env, `the address of ${host}`, "Stowage looks up no names.", "192.0.2.1"),
  ),
  fetchSecretValue: fn(["string"], fetched),
  expandSecretRefs: fn(["map"], fetched),

  readFile: fn(["string"], readFile),
  readDir: fn(["string"], (path, env) => {
    const files = readDir(path, env).filter((entry) => !entry.isFolder);
    const folder = path.replace(/^(\.(\/|$))+|\/+$/g, "");
    return typed(
      STRING_SLICE,
      files.map(({ name }) => inFolder(folder, name)),
    );
  }),
  readDirEntries: fn(["string"], (path, env) => readDir(path, env).map(dirEntry)),
  isFile: fn(["string"], (path, env) => isFile(runOf(env).reading.repository, located(path, env))),
  isDir: fn(["string"], (path, env) => isFolder(runOf(env).reading.repository, located(path, env))),

  toYaml: fn(["any"], writePrettyYaml),
  fromYaml: fn(["string"], fromYaml),
  fromJson: fn(["string"], fromJson),
  get: fn(["string", "...any"], get),
  getOrNil: fn(["string", "any"], (path, from) => lookUp(path, from) ?? null),
  setValueAtPath: fn(["string", "any", "map"], setValueAtPath),
  required: fn(["string", "any"], (message, value) =>
    value === null || value === "" ? refuse(message) : value,
  ),
  fail: fn(["string"], refuse),
  tpl: fn(["string", "any"], (text, data, env) => runOf(env).tpl(text, data)),
  include: fn(["string", "any"], (name, data, env) => runOf(env).include(name, data)),
};

export const FUNCTIONS: ReadonlyMap<string, GoFunction> = new Map([
  ...Object.entries({ ...BUILTINS, ...SPRIG }),
  ...Object.entries(FORMATS).filter(([name]) => name.endsWith("Json")),
  ...Object.entries(HELMFILE),
  ["sprigGet", SPRIG.get as GoFunction],
]);
