// One state file: its documents, each rendered with what those above it gave, over their bases.
import type { GoMap } from "../../gotemplate/value.ts";
import { including } from "../../repository/files.ts";
import { type Place, RepositoryError, topOf } from "../../repository/place.ts";
import { parentOf } from "../../repository/repository.ts";
import { type Entry, fieldsOf, itemsAt, layered, textOf } from "./entries.ts";
import {
  type Environment,
  NO_ENVIRONMENT,
  loadEnvironment,
  mergeLayers,
  templateData,
} from "./environment.ts";
import { environmentsBesideReleases, isOldTemplate } from "./old-layout.ts";
import { isRemote, pathOf, textOfFile } from "./paths.ts";
import type { Reading } from "./reading.ts";
import { render } from "./render.ts";
import { type Passage, passageOf, readEntries } from "./yaml.ts";

export const DEFAULT_ENVIRONMENT = "default";

export interface State {
  reading: Reading;
  path: string;
  /** What its paths are relative to. Those of a base are relative to the file that it serves. */
  folder: string;
  content: Entry;
  environment: Environment;
}

export interface Inclusion {
  at: Place;
  /** The files that lead here. */
  chain: readonly string[];
  /** The `values` that a nested helmfile is given. */
  given?: GoMap;
  /** What it takes from its parent by `inherits`. */
  inherited?: { content: Entry; environment?: Environment };
}

/** Undefined where helmfile passes over the file, as it does not define the environment. */
export function loadState(
  reading: Reading,
  path: string,
  inclusion: Inclusion,
  environments: Set<string>,
): State | undefined {
  const name = reading.environment;
  const { given, inherited } = inclusion;
  let defined: Map<string, Entry> = new Map();
  let state: State | undefined;
  for (state of layers(reading, path, parentOf(path), inclusion, inherited?.environment ?? NO_ENVIRONMENT)) {
    defined = fieldsOf(fieldsOf(state.content).get("environments"));
    for (const known of defined.keys()) environments.add(known);
    if (name !== DEFAULT_ENVIRONMENT && defined.size > 0 && !defined.has(name)) return undefined;
  }
  const mayDefine =
    given || inherited?.environment || reading.unread.some(({ maySupply }) => maySupply === "objects");
  if (!state || !(name === DEFAULT_ENVIRONMENT || defined.has(name) || mayDefine)) return undefined;
  return { ...state, content: layered(inherited?.content, state.content, "append") };
}

/** The state after each document. */
function* layers(
  reading: Reading,
  path: string,
  folder: string,
  { at, chain: outer, given }: Inclusion,
  environment: Environment,
): Generator<State> {
  const chain = including(outer, path, at);
  let content: Entry = { content: new Map(), text: "", at: topOf(path) };
  const parts = partsOf(path, textOfFile(reading.repository, path, at));
  const isTemplate = path.endsWith(".gotmpl") || isOldTemplate(reading, parts);
  for (const part of parts) {
    const above = given ? { ...environment, values: mergeLayers(environment.values, given) } : environment;
    const documentsOf = (passage: Passage, seen: Environment): Entry[] =>
      readEntries(isTemplate ? render(reading, passage, folder, templateData(reading, seen)) : passage);
    const early = environmentsBesideReleases(reading, part);
    const [firstPass] = early ? documentsOf(early, above) : [];
    const documents = documentsOf(
      part,
      firstPass ? loadEnvironment(reading, folder, firstPass, above) : above,
    );
    const bases = documents
      .flatMap((document) => itemsAt(document, "bases"))
      .flatMap((base) => loadBase(reading, base, folder, chain, above));
    const [first, ...rest] = [...bases, ...documents];
    if (!first) continue;
    const own = rest.reduce((base, over) => layered(base, over, "append"), first);
    environment = loadEnvironment(reading, folder, own, above);
    content = layered(content, own, "replace");
    yield { reading, path, folder, content, environment };
  }
}

function loadBase(
  reading: Reading,
  base: Entry,
  folder: string,
  chain: string[],
  above: Environment,
): Entry[] {
  const { at } = base;
  const written = textOf(base);
  if (isRemote(written)) return reading.leaveOutRemote("base", written, at);
  const states = [...layers(reading, pathOf(folder, written, at), folder, { at, chain }, above)];
  const [nested] = itemsAt(states.at(-1)?.content, "bases");
  if (nested) throw new RepositoryError(nested.at, "helmfile refuses a base that has bases of its own");
  return states.slice(-1).map((state) => state.content);
}

/** helmfile cuts at each line that is exactly `---`, before it renders anything. */
function partsOf(path: string, text: string): Passage[] {
  let above = 0;
  let document = 0;
  return text.split("\n---\n").map((part, index) => {
    const passage = passageOf(path, part, above, document);
    above += part.split("\n").length + 1;
    // Comments above the first `---` are no document of their own.
    if (index > 0 || /^[ \t]*[^#\s]/m.test(part)) document++;
    return passage;
  });
}
