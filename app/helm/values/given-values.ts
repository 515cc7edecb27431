import { fromJson, isMap, type GoMap } from "../../gotemplate/value.ts";
import { InputError } from "../../errors/input.ts";
import { readLeadingJson } from "../chart/leading-json.ts";
import type { HelmVersion, ValueSource } from "../types.ts";
import { HELM_TRAITS } from "../versions.ts";
import { copyMap } from "./coalesce.ts";
import { applySetFlag } from "./set-flag.ts";
import { overlay, readValuesFile } from "./values-file.ts";

/** Later ones win, wherever they stand on the command line. */
export const PRECEDENCE: ValueSource["kind"][] = [
  "file",
  "set-json",
  "set",
  "set-string",
  "set-file",
  "set-literal",
];

function readJsonObject(text: string): GoMap {
  const json = readLeadingJson(text, 0);
  const values = json?.end === text.length ? fromJson(json.value) : undefined;
  if (isMap(values)) return values;
  throw new InputError("failed parsing --set-json data: the object is not JSON");
}

/** What `-f` and the `--set` flags add up to. Throws InputError for one that cannot be read. */
export function readGivenValues(sources: readonly ValueSource[], helm: HelmVersion): GoMap {
  const traits = HELM_TRAITS[helm];
  let values: GoMap = new Map();
  for (const source of sources.toSorted((a, b) => PRECEDENCE.indexOf(a.kind) - PRECEDENCE.indexOf(b.kind))) {
    if (source.kind === "file") values = overlay(values, copyMap(readValuesFile(source, traits)));
    else if (source.kind === "set-json" && traits.setJsonObjects && source.text.trimStart().startsWith("{"))
      values = overlay(values, readJsonObject(source.text.trim()));
    else applySetFlag(values, source);
  }
  return values;
}
