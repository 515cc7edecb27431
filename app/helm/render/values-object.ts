import { GoError, method } from "../../gotemplate/functions.ts";
import { retyped } from "../../gotemplate/retype.ts";
import { quote } from "../../gotemplate/strconv.ts";
import {
  type CollectionType,
  type GoMap,
  type Origin,
  type Value,
  isList,
  isMap,
  valueAt,
} from "../../gotemplate/value.ts";
import { writeYaml } from "../../goyaml/write.ts";
import type { EnabledChart } from "../chart/types.ts";

/** The type of `.Values`, and of the dot at the top of a template. */
export function valuesTypeOf(goPackage: string): CollectionType {
  const type: CollectionType = {
    name: `${goPackage}.Values`,
    methods: new Map([
      ["AsMap", method([], (values: GoMap) => retyped(values))],
      ["YAML", method([], (values: GoMap) => writeYaml(values))],
      [
        "Table",
        method(["string"], (values: GoMap, path) => retyped(path.split(".").reduce(tableIn, values), type)),
      ],
      ["PathValue", method(["string"], pathValue)],
    ]),
  };
  return type;
}

function tableIn(values: GoMap, key: string): GoMap {
  const table = values.get(key);
  if (!isMap(table)) throw new GoError(`${quote(key)} is not a table`);
  return table;
}

function pathValue(values: GoMap, path: string): Value {
  if (path === "") throw new GoError("YAML path cannot be empty");
  const keys = path.split(".");
  const value = valueAt(values, keys);
  if (value === undefined || isMap(value)) throw new GoError(`${quote(keys.at(-1) ?? "")} is not a value`);
  return value;
}

/** Tells each map where it is in the root's values. A subchart's `global` counts as the root's, where it is set. */
export function markOrigins(values: GoMap, root: EnabledChart): void {
  const top: Origin = { parent: undefined, key: "" };
  const global: Origin = { parent: top, key: "global" };
  const markGlobals = (chart: EnabledChart, own: GoMap): void => {
    for (const subchart of chart.subcharts) {
      const inner = own.get(subchart.metadata.name);
      if (!isMap(inner)) continue;
      mark(inner.get("global"), global);
      markGlobals(subchart, inner);
    }
  };
  markGlobals(root, values);
  mark(values, top);
}

function mark(value: Value | undefined, origin: Origin): void {
  if (!isList(value) && (!isMap(value) || value.origin)) return;
  if (isMap(value)) value.origin = origin;
  value.forEach((item: Value, key: string | number) => {
    if (typeof item === "object") mark(item, { parent: origin, key });
  });
}
