import { getOrInsert } from "../../collections/get-or-insert.ts";
import { BUILTINS } from "../../gotemplate/builtins.ts";
import {
  type Environment,
  type FunctionTable,
  GoError,
  type GoFunction,
  fn,
} from "../../gotemplate/functions.ts";
import { type Value, int64 } from "../../gotemplate/value.ts";
import { InputError } from "../../errors/input.ts";
import { unless } from "../../errors/unless.ts";
import { type Json, sameJson } from "../../json/value.ts";
import { SPRIG } from "../../sprig/all.ts";
import type { HelmVersion } from "../types.ts";
import { HELM_TRAITS } from "../versions.ts";
import { FORMATS, formatsOf } from "./formats.ts";
import { helmRun, noteQuestion } from "./helm-run.ts";
import { include, tpl } from "./include.ts";
import { withObservation } from "./observers.ts";

/** The chart itself says no, by `fail` or `required`. */
export class ChartRefusal extends GoError {}

function refuse(message: string): never {
  throw new ChartRefusal(message);
}

/** Unlike values from a file, the cluster's objects hold whole numbers as int64. */
function fromCluster(json: Json | undefined): Value {
  if (typeof json === "number" && Number.isSafeInteger(json)) return int64(BigInt(json));
  if (typeof json !== "object" || json === null) return json ?? null;
  if (Array.isArray(json)) return json.map(fromCluster);
  return new Map(Object.entries(json).map(([key, item]) => [key, fromCluster(item)]));
}

function lookup(
  apiVersion: string,
  kind: string,
  namespace: string,
  name: string,
  environment: Environment,
): Value {
  const ask = (run: Environment): Json | undefined => {
    try {
      return helmRun(run).render.context.lookup?.(apiVersion, kind, namespace, name);
    } catch (error) {
      throw error instanceof Error && !(error instanceof InputError) ? new GoError(error.message) : error;
    }
  };
  let object: Json | undefined;
  try {
    object = ask(environment);
  } finally {
    noteQuestion(environment, {
      by: "lookup",
      api: `${apiVersion}/${kind}`,
      name,
      found: object !== undefined,
    });
  }
  helmRun(environment).recording?.noteCondition(
    (run) => unless(GoError, () => sameJson(ask(run), object)) === true,
  );
  return fromCluster(object ?? {});
}

const HELM_FUNCTIONS: FunctionTable = {
  include: fn(["string", "any"], include),
  tpl: fn(["string", "any"], tpl),
  required: fn(["string", "any"], (message, value) =>
    value === null || value === "" ? refuse(message) : value,
  ),
  fail: fn(["string"], refuse),
  lookup: fn(["string", "string", "string", "string"], lookup),
  // Helm looks up no names unless it is given --enable-dns.
  getHostByName: fn(["string"], () => ""),
};

/** One object for each, so that output can be reused between Helms that have the same function. */
const IN_EVERY_HELM = Object.entries({ ...BUILTINS, ...SPRIG, ...FORMATS, ...HELM_FUNCTIONS }).map(
  ([name, plain]) => [name, withObservation(name, plain)] as const,
);

const tables = new Map<HelmVersion, ReadonlyMap<string, GoFunction>>();

export function functionsOf(helm: HelmVersion): ReadonlyMap<string, GoFunction> {
  return getOrInsert(tables, helm, () => {
    const traits = HELM_TRAITS[helm].templates;
    const table = new Map([...IN_EVERY_HELM, ...Object.entries(formatsOf(traits))]);
    for (const name of traits.lacks) table.delete(name);
    return table;
  });
}
