// The values that a state file's templates see.
import { type GoMap, type Value, isList, isMap } from "../../gotemplate/value.ts";
import { Struct } from "../../helm/render/struct.ts";
import { copyMap } from "../../helm/values/coalesce.ts";
import { overlay } from "../../helm/values/values-file.ts";
import { type Entry, entryAt, itemsAt, textOf } from "./entries.ts";
import type { Reading } from "./reading.ts";
import { type ValuesScope, allowsMissingFiles, readMaps, readSecrets } from "./values-files.ts";

export interface Environment {
  kubeContext: string;
  /** From the top-level `values`. */
  defaults: GoMap;
  values: GoMap;
}

export const NO_ENVIRONMENT: Environment = { kubeContext: "", defaults: new Map(), values: new Map() };

/** Between layers, a null overrides nothing, and a list with gaps fills in the one below. */
function merge(base: Value | undefined, over: Value): Value {
  if (isMap(base) && isMap(over)) return mergeLayers(base, over);
  if (!isList(base) || !isList(over) || !over.includes(null)) return over ?? base ?? null;
  const length = Math.max(base.length, over.length);
  return Array.from({ length }, (_, index) => merge(base[index], over[index] ?? null));
}

export function mergeLayers(base: GoMap, over: GoMap): GoMap {
  return new Map([...base, ...[...over].map(([key, value]) => [key, merge(base.get(key), value)] as const)]);
}

export function stateValues({ defaults, values }: Environment): GoMap {
  return mergeLayers(defaults, values);
}

export function templateData(
  reading: Reading,
  environment: Environment,
  more: Record<string, Value> = {},
): Value {
  const values = copyMap(stateValues(environment));
  const fields = {
    Name: reading.environment,
    KubeContext: environment.kubeContext,
    Values: copyMap(environment.values),
    Defaults: copyMap(environment.defaults),
  };
  return new Struct(
    { name: "state.TemplateData" },
    {
      Environment: new Struct({ name: "environment.Environment" }, fields),
      Namespace: "",
      Values: values,
      StateValues: values,
      ...more,
    },
  );
}

/** A list of state values, of which the last wins. */
export function readStateValues(
  reading: Reading,
  folder: string,
  entries: Entry[],
  seen: Environment,
): GoMap {
  const scope = { reading, folder, data: () => templateData(reading, seen), optional: false };
  return entries.flatMap((entry) => readMaps(scope, entry)).reduce(overlay, new Map());
}

/** What one document of a state file adds to the environment of those above it. */
export function loadEnvironment(
  reading: Reading,
  folder: string,
  state: Entry,
  above: Environment,
): Environment {
  const spec = entryAt(state, "environments", reading.environment);
  const firstWins = textOf(spec, "mergeStrategy") === "fallback";
  let own: GoMap = new Map();
  const scope: ValuesScope = {
    reading,
    folder,
    data: () => templateData(reading, firstWins ? { ...above, values: overlay(own, above.values) } : above),
    optional: allowsMissingFiles(spec, state),
  };
  const secrets = itemsAt(spec, "secrets").flatMap((entry) => readSecrets(scope, entry));
  for (const entry of itemsAt(spec, "values"))
    for (const map of readMaps(scope, entry)) own = firstWins ? mergeLayers(map, own) : overlay(own, map);
  return {
    kubeContext: above.kubeContext || textOf(spec, "kubeContext"),
    defaults: overlay(above.defaults, readStateValues(reading, folder, itemsAt(state, "values"), above)),
    values: mergeLayers(above.values, secrets.reduce(overlay, own)),
  };
}
