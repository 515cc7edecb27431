// Which values one chart reads: in its templates and the helpers that they call, its schema and its dependencies.
import { getOrInsert } from "../../collections/get-or-insert.ts";
import { stringOf } from "../../gotemplate/bytes.ts";
import type { Statement } from "../../gotemplate/nodes.ts";
import type { ParsedText } from "../../gotemplate/parser.ts";
import { ByIdentity } from "../../collections/by-identity.ts";
import { field, isObject, type Json } from "../../json/value.ts";
import { readLeadingJson } from "../chart/leading-json.ts";
import type { Chart } from "../chart/types.ts";
import { parseText } from "../render/include.ts";
import { parseFile } from "../render/run-templates.ts";
import { importsOf } from "./import-values.ts";
import { readsOf, type Path, type Reads } from "./template-reads.ts";

type Body = readonly Statement[];

/** The paths that are read, as a tree of their keys. */
export class ReadTree {
  readonly below = new Map<string, ReadTree>();
  /** Whether everything below is read. */
  whole = false;

  add(path: Path, whole = false): void {
    const node = path.reduce<ReadTree>((parent, key) => {
      return getOrInsert(parent.below, key, () => new ReadTree());
    }, this);
    node.whole ||= whole;
  }
}

/** What all the charts of a release have in common. */
export interface Shared {
  /** Helpers are global. A name may be defined more than once. */
  helpers: Map<string, { body: Body }[]>;
  /** Every string among the values, since any may be given to `tpl`, or name a key. */
  texts: string[];
}

const readBodies = new ByIdentity<Body, Reads>();

function templatesAmong(texts: string[]): ParsedText[] {
  return texts.filter((text) => text.includes("{{")).map(parseText);
}

function reachable(starts: ParsedText[], { helpers }: Shared): Reads[] {
  const all = new Set<Reads>();
  const add = (body: Body, isHelper: boolean): unknown =>
    all.add(readBodies.get(body, () => readsOf(body, isHelper)));
  for (const { body } of starts) add(body, false);
  const called = new Set<string | undefined>();
  // The set grows as it is walked.
  for (const { calls, texts } of all) {
    for (const { body } of templatesAmong(texts)) add(body, true);
    for (const name of calls) {
      if (called.has(name)) continue;
      called.add(name);
      const bodies = name === undefined ? [...helpers.values()].flat() : (helpers.get(name) ?? []);
      for (const { body } of bodies) add(body, true);
    }
  }
  return [...all];
}

const OPEN_KEYWORDS = ["$ref", "patternProperties", "allOf", "anyOf", "oneOf", "if", "dependencies"];

function addSchema(tree: ReadTree, schema: Json | undefined, path: Path): void {
  const isOpen =
    OPEN_KEYWORDS.some((keyword) => field(schema, keyword) !== undefined) ||
    isObject(field(schema, "additionalProperties"));
  tree.add(path, isOpen);
  const properties = field(schema, "properties");
  if (isObject(properties))
    for (const [key, property] of Object.entries(properties)) addSchema(tree, property, [...path, key]);
}

/** `others` are the charts whose templates may be given this one's values, through `.Subcharts`. */
export function chartReads(chart: Chart, others: Chart[], shared: Shared): ReadTree {
  const files = chart.files.filter(({ name }) => !name.startsWith("crds/") && !name.endsWith(".md"));
  const all = reachable(
    [
      ...[chart, ...others].flatMap(({ templates }) => templates.map(({ bytes }) => parseFile(bytes))),
      ...templatesAmong([
        ...files.map(({ bytes }) => stringOf(bytes)).filter((text) => text.includes("Values")),
        ...shared.texts,
      ]),
    ],
    shared,
  );
  const tree = new ReadTree();
  for (const { named, whole } of all) {
    for (const path of named) tree.add(path);
    for (const path of whole) tree.add(path, true);
  }
  if (all.some(({ picksByName }) => picksByName)) {
    const names = [...all.flatMap(({ texts }) => texts), ...shared.texts].flatMap((text) => text.split("."));
    for (const key of [...chart.values.keys(), ...names]) tree.add([key], true);
  }
  if (chart.schema) addSchema(tree, readLeadingJson(stringOf(chart.schema.bytes).trim(), 0)?.value, []);
  for (const dependency of chart.metadata.dependencies ?? []) {
    const name = dependency.alias || dependency.name;
    for (const path of dependency.condition.split(",")) tree.add(path.trim().split("."));
    for (const { child } of importsOf(dependency)) tree.add([name, ...child.split(".")], true);
    if (!chart.subcharts.some(({ metadata }) => metadata.name === dependency.name)) tree.add([name], true);
  }
  return tree;
}
