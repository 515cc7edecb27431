// The generators of an ApplicationSet that need nothing but the repository.
import {
  at,
  canonicalJson,
  isObject,
  type Json,
  type JsonObject,
  listAt,
  textAt,
  textsAt,
} from "../../json/value.ts";
import { selects } from "../../kube/admission/selectors.ts";
import { objectAt } from "../../kube/edit.ts";
import { readInline } from "../../kustomize/patch.ts";
import { strategicMerge } from "../../kustomize/strategic-merge.ts";
import { itemsOf, partOf, type YamlDocument } from "../../repository/documents.ts";
import { glob, pathMatcher } from "../../repository/glob.ts";
import { documentsIn } from "../../repository/manifest.ts";
import { type Place, RepositoryError, type Unread } from "../../repository/place.ts";
import { baseName, parentOf, type Repository, walk } from "../../repository/repository.ts";
import type { Context } from "../context.ts";
import { elsewhere } from "../folders.ts";
import { flattened, normalized, type Templates } from "./templates.ts";

const MAX_APPLICATIONS = 10_000;

export interface Generating {
  name: string;
  context: Context;
  templates: Templates;
  unread: Unread[];
  /** Inside a matrix, the parameters from its first generator. */
  outer?: JsonObject;
}

/** The key that says what kind of generator this is. */
export function kindOf(generator: Json): string {
  return Object.keys(objectAt(generator)).find((key) => key !== "selector") ?? "";
}

/** The parameters of each Application. */
export function generate(run: Generating, generator: YamlDocument): JsonObject[] {
  const kind = kindOf(generator.content);
  const read = GENERATORS.get(kind);
  if (!read) {
    const what = `the Applications of ${run.name} from its ${kind} generator`;
    run.unread.push({
      what,
      why: "It asks the cluster or a service, and Stowage does neither.",
      at: generator.placeOf(),
      maySupply: "objects",
    });
    return [];
  }
  return read(run, partOf(generator, kind)).filter((each) =>
    selects(at(generator.content, "selector"), flattened(each)),
  );
}

const GENERATORS = new Map(Object.entries({ list, git, matrix, merge }));

function list({ templates }: Generating, { content, placeOf }: YamlDocument): JsonObject[] {
  const written = readInline(textAt(content, "elementsYaml"), placeOf("elementsYaml")).flat();
  return [...listAt(content, "elements"), ...written]
    .filter(isObject)
    .map((each) => (templates.areGo ? each : flattened(each)));
}

function matrix(run: Generating, generator: YamlDocument): JsonObject[] {
  const [first, second, third] = itemsOf(generator, "generators");
  if (!first || !second || third)
    throw new RepositoryError(generator.placeOf(), "a matrix takes exactly two generators");
  let count = 0;
  return generate(run, first).flatMap((outer) => {
    // The second may use the parameters of the first. Its `values` wait for its own.
    const kind = kindOf(second.content);
    const { values, ...rest } = objectAt(second.content, kind);
    const filled = objectAt(
      run.templates.fill({ ...objectAt(second.content), [kind]: rest }, outer, second.placeOf),
    );
    const inner = generate(
      { ...run, outer },
      { ...second, content: { ...filled, [kind]: { ...objectAt(filled, kind), values } } },
    );
    if ((count += inner.length) > MAX_APPLICATIONS)
      throw new RepositoryError(
        generator.placeOf(),
        `this matrix is past the limit of ${MAX_APPLICATIONS} Applications`,
      );
    return inner.map((each) => overlaid(each, outer));
  });
}

function merge(run: Generating, generator: YamlDocument): JsonObject[] {
  const keyOf = (each: JsonObject): string =>
    canonicalJson(textsAt(generator.content, "mergeKeys").map((key) => flattened(each)[key] ?? null));
  const [base = [], ...others] = itemsOf(generator, "generators").map((each) => generate(run, each));
  const merged = new Map(base.map((each) => [keyOf(each), each]));
  for (const each of others.flat()) {
    const held = merged.get(keyOf(each));
    if (held) merged.set(keyOf(each), overlaid(held, each));
  }
  return [...merged.values()];
}

/** Maps merge, and all else is replaced. */
export function overlaid(base: JsonObject, over: JsonObject): JsonObject {
  return strategicMerge(base, over) ?? base;
}

function git(run: Generating, generator: YamlDocument): JsonObject[] {
  const { context, templates } = run;
  const { content, placeOf } = generator;
  const address = textAt(content, "repoURL");
  const wantsFolders = listAt(content, "directories").length > 0;
  const items = listAt(content, wantsFolders ? "directories" : "files");
  const matching = (excludes: boolean): string[] =>
    items
      .filter((item) => (at(item, "exclude") === true) === excludes)
      .flatMap((item) => pathsOf(context.repository, textAt(item, "path"), wantsFolders));
  const excluded = new Set(matching(true));
  const paths = [...new Set(matching(false))].filter((path) => !excluded.has(path)).sort();
  context.origin.learn(paths.map((path) => ({ address, path })));
  if (!context.origin.is(address)) {
    run.unread.push(elsewhere(textAt(items[0], "path"), address, placeOf(), "objects"));
    return [];
  }
  return paths.flatMap((path) => {
    const own = pathParameters(
      wantsFolders ? path : parentOf(path),
      wantsFolders ? undefined : baseName(path),
      textAt(content, "pathParamPrefix"),
      templates.areGo,
    );
    return (wantsFolders ? [{}] : settingsIn(context.repository, path, placeOf())).map((settings) => {
      const parameters = { ...(templates.areGo ? settings : flattened(settings)), ...own };
      if (!at(content, "values")) return parameters;
      const values = templates.fill(objectAt(content, "values"), { ...run.outer, ...parameters }, (...rest) =>
        placeOf("values", ...rest),
      );
      return { ...parameters, ...(templates.areGo ? { values } : flattened(values, "values")) };
    });
  });
}

/** Files are matched as by `git ls-files`, where `*` also matches "/". */
function pathsOf(repository: Repository, pattern: string, wantsFolders: boolean): string[] {
  if (wantsFolders)
    return glob(repository, pattern.replace(/\*+/g, "*")).flatMap(({ path, isFolder }) =>
      isFolder && !/(?:^|\/)\./.test(path) ? [path] : [],
    );
  const plain = pattern.replace(/^\.?\//, "");
  const matches = pathMatcher(plain);
  return [...walk(repository, parentOf(plain.replace(/[*?[].*/s, "")))].flatMap(({ path, isFolder }) =>
    !isFolder && matches(path) ? [path] : [],
  );
}

function settingsIn(repository: Repository, file: string, place: Place): JsonObject[] {
  const [document] = documentsIn(repository, file, place, "kubectl");
  return [document?.content ?? {}].flat().filter(isObject);
}

function pathParameters(
  folder: string,
  filename: string | undefined,
  prefix: string,
  areGo: boolean,
): JsonObject {
  const path = folder || ".";
  const [basename, segments] = [baseName(path), path.split("/")];
  const names = {
    basename,
    basenameNormalized: normalized(basename),
    ...(filename && { filename, filenameNormalized: normalized(filename) }),
  };
  if (areGo)
    return prefix
      ? { [prefix]: { path: { path, segments, ...names } } }
      : { path: { path, segments, ...names } };
  const key = prefix ? `${prefix}.path` : "path";
  return {
    [key]: path,
    ...flattened(names, key),
    ...Object.fromEntries(segments.map((segment, index) => [`${key}[${index}]`, segment])),
  };
}
