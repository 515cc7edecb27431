import { unless } from "../../errors/unless.ts";
import { type GoMap, isMap, type Value } from "../../gotemplate/value.ts";
import { writeYaml } from "../../goyaml/write.ts";
import type { HelmVersion } from "../../helm/types.ts";
import { PRECEDENCE, readGivenValues } from "../../helm/values/given-values.ts";
import { readValuesFile } from "../../helm/values/values-file.ts";
import { HELM_TRAITS } from "../../helm/versions.ts";
import { InputError } from "../../errors/input.ts";
import type { ValueEntry } from "../store/value-sources.ts";

export interface Layer extends ValueEntry {
  /** The later sources that give other values for some of its paths. */
  overriddenBy: { entry: ValueEntry; paths: string[] }[];
}

/** The entries in the order in which Helm applies them. */
export function layersOf(entries: ValueEntry[], helm: HelmVersion): Layer[] {
  const rank = ({ source }: ValueEntry): number => PRECEDENCE.indexOf(source.kind);
  const read = entries
    .toSorted((a, b) => rank(a) - rank(b))
    .map((entry) => ({ entry, values: valuesOf(entry, helm) }));
  return read.map(({ entry, values }, index) => ({
    ...entry,
    overriddenBy: read
      .slice(index + 1)
      .map((later) => ({ entry: later.entry, paths: clashes(values, later.values, "") }))
      .filter(({ paths }) => paths.length),
  }));
}

/** None of a source that cannot be read: the analysis turns that down, and says why. */
function valuesOf({ source, file }: ValueEntry, helm: HelmVersion): GoMap {
  // A dropped file stays one object, and so is parsed once.
  const read = (): GoMap =>
    file ? readValuesFile(file, HELM_TRAITS[helm]) : readGivenValues([source], helm);
  return unless(InputError, read) ?? new Map();
}

function clashes(earlier: GoMap, later: GoMap, prefix: string): string[] {
  return [...(earlier.size < later.size ? earlier : later).keys()].flatMap((key) => {
    const [a, b] = [earlier.get(key), later.get(key)];
    if (a === undefined || b === undefined) return [];
    if (isMap(a) && isMap(b)) return clashes(a, b, `${prefix}${key}.`);
    return isSame(a, b) ? [] : [prefix + key];
  });
}

/** A file's `2` is a float and a flag's an integer, which is no difference to the user. */
function isSame(a: Value, b: Value): boolean {
  return a === b || writeYaml(a) === writeYaml(b);
}
