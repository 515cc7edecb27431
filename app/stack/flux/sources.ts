// Where the files of a Flux source are: in this checkout, or elsewhere.
import { getOrInsert } from "../../collections/get-or-insert.ts";
import { globMatcher } from "../../helm/render/glob.ts";
import { type Json, listAt, textAt } from "../../json/value.ts";
import { resolvePath, textIfThere } from "../../repository/files.ts";
import type { Place } from "../../repository/place.ts";
import { exists, inFolder, isWithin, parentOf, type Repository } from "../../repository/repository.ts";
import type { Context } from "../context.ts";

/** What `flux bootstrap` and the Flux Operator call the source that a cluster starts from. */
export const BOOTSTRAP = "flux-system";

export interface Located {
  /** From the checkout's root; absent if it is not here. */
  path?: string;
  /** The source's address, or its name if the stack does not define it. */
  address: string;
  source?: Json;
}

/** The key under which an ArtifactGenerator is found for each of its artifacts. */
export const ARTIFACT = "ExternalArtifact";

export function findSource(
  context: Context,
  reference: Json | undefined,
  namespace: string,
): Json | undefined {
  const home = textAt(reference, "namespace") || namespace;
  return context.find(textAt(reference, "kind"), home, textAt(reference, "name"))?.object;
}

/** `written` is a path in the source that `reference` names. */
export function locate(
  context: Context,
  reference: Json | undefined,
  namespace: string,
  written: string,
  at: Place,
): Located {
  const { repository, origin } = context;
  const [kind, name] = [textAt(reference, "kind"), textAt(reference, "name")];
  const source = findSource(context, reference, namespace);
  const address = textAt(source, "spec", "url") || `${kind}/${name}`;
  const path = resolvePath("", written, at);
  if (kind === ARTIFACT) return { address, path: copiedFrom(context, source, name, path, at) };
  const bootstrap = textAt(context.find("GitRepository", BOOTSTRAP, BOOTSTRAP)?.object, "spec", "url");
  if (bootstrap) origin.add(bootstrap);
  // A path that is here speaks for an unknown source, unless it is the root, which every repository has.
  const isOurs =
    name === BOOTSTRAP ||
    (source && origin.is(address)) ||
    (path !== "" && (!source || origin.mayBe(address)));
  return { address, source, path: isOurs && exists(repository, path) ? path : undefined };
}

/** The one folder that an ArtifactGenerator copies to a path of an artifact. */
function copiedFrom(
  context: Context,
  generator: Json | undefined,
  name: string,
  path: string,
  at: Place,
): string | undefined {
  const artifact = listAt(generator, "spec", "artifacts").find((each) => textAt(each, "name") === name);
  const found = listAt(artifact, "copy").flatMap((copy) => {
    const [, alias, from = "", contents] = /^@([^/]+)\/(.*?)(\/?\*\*|\/)?$/.exec(textAt(copy, "from")) ?? [];
    const target = textAt(copy, "to").replace(/^@artifact/, "");
    // As with cp: `dir/**` is the folder's contents, and `dir/` the folder itself.
    const keepsName = !contents?.endsWith("**") && target.endsWith("/");
    const to = resolvePath(target, keepsName ? from.replace(/.*\//, "") : "", at);
    if (!isWithin(path, to)) return isWithin(to, path) ? [undefined] : [];
    const source = listAt(generator, "spec", "sources").find((each) => textAt(each, "alias") === alias);
    if (textAt(source, "kind") === ARTIFACT) return [undefined];
    const namespace = textAt(generator, "metadata", "namespace");
    return locate(context, source, namespace, `${from}/${path.slice(to.length)}`, at).path ?? [];
  });
  return found.length === 1 ? found[0] : undefined;
}

/** By the `.sourceignore` files above a file, and then the source's own `ignore`, read as Git reads its own. */
export function ignoredBy(
  repository: Repository,
  source: Json | undefined,
  at: Place,
): (file: string) => boolean {
  const known = new Map<string, Rule[]>();
  const rulesOf = (folder: string): Rule[] => {
    return getOrInsert(known, folder, () => [
      ...(folder ? rulesOf(parentOf(folder)) : []),
      ...parseRules(textIfThere(repository, inFolder(folder, ".sourceignore"), at)?.text ?? "", folder),
    ]);
  };
  const own = parseRules(textAt(source, "spec", "ignore"), "");
  return (file) =>
    [...rulesOf(parentOf(file)), ...own].findLast(({ matches }) => matches(`/${file}/`))?.ignores ?? false;
}

interface Rule {
  ignores: boolean;
  matches(path: string): boolean;
}

function parseRules(text: string, folder: string): Rule[] {
  return Array.from(text.matchAll(/^[ \t]*(!?)([^#\s].*?)\/?[ \t]*$/gm), ([, not, pattern = ""]) => {
    const anchored = pattern.includes("/") ? pattern.replace(/^\//, "") : `**/${pattern}`;
    return {
      ignores: !not,
      matches: globMatcher(`/${inFolder(folder, anchored.replaceAll("**/", "{,**/}"))}/**`),
    };
  });
}
