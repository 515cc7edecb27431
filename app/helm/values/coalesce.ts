// Helm fills in defaults by changing maps in place, and templates can tell: a map two levels down in `global` is
// one map in every chart, so a subchart's defaults for it reach its parent and siblings. This does the same.
import { sprintf } from "../../gotemplate/fmt.ts";
import { isList, isMap, type GoMap, type Value } from "../../gotemplate/value.ts";

/** A chart under the name that its parent's values know it by. */
export interface ValuesTree {
  name: string;
  /** Never changed here. */
  defaults: GoMap;
  subcharts: readonly ValuesTree[];
}

/** What a `null` does. */
export type NullRule =
  /** It stays, for a later pass. */
  | "keep"
  /** A given one deletes a default; one among the defaults stays (Helm 3). */
  | "delete"
  /** A given one deletes a default; one among the defaults is as if it had not been written (Helm 4). */
  | "drop";

/** A subchart whose values are not a map, with Helm's error. */
export type OnMismatch = (subchart: ValuesTree, message: string) => void;

/** With `dropsNulls`, maps lose their nulls, except within a list. */
export function copyValue(value: Value, dropsNulls = false): Value {
  if (isList(value)) return value.map((item) => copyValue(item));
  return isMap(value) ? copyMap(value, dropsNulls) : value;
}

export function copyMap(map: GoMap, dropsNulls = false): GoMap {
  const copy: GoMap = new Map();
  map.forEach((value, key) => {
    if (typeof value !== "object") copy.set(key, value);
    else if (value !== null || !dropsNulls) copy.set(key, copyValue(value, dropsNulls));
  });
  return copy;
}

/** Fills the gaps in `target` from `defaults`, whose maps it takes over uncopied. */
export function fillGaps(target: GoMap, defaults: GoMap, nulls: NullRule): GoMap {
  for (const [key, value] of defaults) {
    const held = target.get(key);
    if (held === undefined) target.set(key, value);
    else if (held === null && nulls !== "keep") target.delete(key);
    else if (isMap(held) && isMap(value)) fillGaps(held, value, nulls);
  }
  return target;
}

function applyDefaults(tree: ValuesTree, values: GoMap, nulls: NullRule): void {
  const subchartNames = new Set(tree.subcharts.map(({ name }) => name));
  const prepare = (value: Value): Value => copyValue(value, nulls === "drop");
  for (const [key, value] of tree.defaults) {
    const held = values.get(key);
    if (held === undefined && (value !== null || nulls !== "drop")) values.set(key, prepare(value));
    else if (held === null && nulls !== "keep") values.delete(key);
    else if (!isMap(held) || !isMap(value)) continue;
    // A subchart's nulls are kept until they meet its own defaults.
    else if (subchartNames.has(key)) fillGaps(held, copyMap(value), "keep");
    else fillGaps(held, prepare(value) as GoMap, nulls);
  }
}

/** The parent's globals win. Where one side has a map and the other has not, the subchart's stays. */
function handDownGlobals(parent: GoMap, child: GoMap): void {
  const [from, to] = [parent, child].map((values) =>
    values.has("global") ? values.get("global") : new Map(),
  );
  if (!isMap(from) || !isMap(to)) return;
  for (const [key, value] of from) {
    const held = to.get(key);
    if (held !== undefined && isMap(held) !== isMap(value)) continue;
    to.set(key, isMap(value) ? fillGaps(new Map(value), isMap(held) ? held : new Map(), "keep") : value);
  }
  child.set("global", to);
}

/** Fills in `values` with the defaults of a chart and all its subcharts. */
export function coalesce(tree: ValuesTree, values: GoMap, nulls: NullRule, onMismatch: OnMismatch): GoMap {
  applyDefaults(tree, values, nulls);
  for (const subchart of tree.subcharts) {
    const held = values.get(subchart.name);
    if (held !== undefined && !isMap(held))
      onMismatch(subchart, `type mismatch on ${subchart.name}: ${sprintf("%t", [held])}`);
    const own: GoMap = isMap(held) ? held : new Map();
    values.set(subchart.name, own);
    handDownGlobals(values, own);
    coalesce(subchart, own, nulls, onMismatch);
  }
  return values;
}
