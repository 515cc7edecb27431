// An Application's sources that are no charts: a kustomization, or a plain folder.
import { at, type Json, textAt, textsAt } from "../../json/value.ts";
import { objectAt } from "../../kube/edit.ts";
import { partOf, type YamlDocument } from "../../repository/documents.ts";
import { readText, resolvePath } from "../../repository/files.ts";
import { pathMatcher } from "../../repository/glob.ts";
import { type Repository, walk } from "../../repository/repository.ts";
import { addBuild, holdsManifests, manifestsIn } from "../folders.ts";
import type { Part } from "../types.ts";

const SKIP_MARK = "+argocd:skip-file-rendering";

export function addKustomize(part: Part, repository: Repository, folder: string, source: YamlDocument): void {
  const { content: written, placeOf } = partOf(source, "kustomize");
  const {
    namespace,
    namePrefix,
    nameSuffix,
    commonLabels,
    commonAnnotations,
    replicas,
    patches,
    ...options
  } = objectAt(written);
  const components = textsAt(written, "components").filter(
    (component) =>
      !options.ignoreMissingComponents ||
      repository.list(resolvePath(folder, component, placeOf("components"))),
  );
  const labels = commonLabels && [
    {
      pairs: commonLabels,
      includeSelectors: !options.labelWithoutSelector,
      includeTemplates: options.labelIncludeTemplates,
    },
  ];
  const images = textsAt(written, "images").map(imageOf);
  const content = {
    namespace,
    namePrefix,
    nameSuffix,
    commonAnnotations,
    replicas,
    patches,
    components,
    labels,
    images,
  };
  addBuild(part, repository, folder, source.placeOf("path"), { additions: { content, placeOf } });
}

/** From `[old=]name[:tag][@digest]`. */
function imageOf(text: string): Json {
  const [, old, newName = "", newTag, digest] = /^(?:(.*)=)?(.*?)(?::([^:/@]*))?(?:@(.*))?$/.exec(text) ?? [];
  return { name: old ?? newName, newName, newTag, digest };
}

export function addDirectory(part: Part, repository: Repository, folder: string, source: YamlDocument): void {
  const [options, place] = [at(source.content, "directory"), source.placeOf("path")];
  const [isIncluded, isExcluded] = [
    pathMatcher(textAt(options, "include") || "*"),
    pathMatcher(textAt(options, "exclude")),
  ];
  for (const { path, isFolder } of walk(repository, folder, () => at(options, "recurse") === true)) {
    const relative = folder ? path.slice(folder.length + 1) : path;
    if (isFolder || !/\.(?:ya?ml|json|jsonnet)$/.test(path) || !isIncluded(relative) || isExcluded(relative))
      continue;
    if (path.endsWith(".jsonnet"))
      part.unread.push({
        what: path,
        why: "Stowage does not evaluate Jsonnet.",
        at: place,
        maySupply: "objects",
      });
    else if (
      holdsManifests(repository, path, place) &&
      !readText(repository, path, place).text.includes(SKIP_MARK)
    )
      for (const manifest of manifestsIn(repository, path, place, "kubectl")) part.manifests.push(manifest);
  }
}
