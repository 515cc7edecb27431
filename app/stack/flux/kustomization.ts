import { at, listAt, textAt, textsAt } from "../../json/value.ts";
import { objectAt } from "../../kube/edit.ts";
import { postRender } from "../../kustomize/post-render.ts";
import { partOf, type YamlDocument } from "../../repository/documents.ts";
import { resolvePath } from "../../repository/files.ts";
import { asDocument, documentsIn, type Manifest } from "../../repository/manifest.ts";
import { topOf } from "../../repository/place.ts";
import type { Repository } from "../../repository/repository.ts";
import type { Context } from "../context.ts";
import { addBuild, elsewhere, scan, unlessMissing } from "../folders.ts";
import type { Part } from "../types.ts";
import { commonMetadata, fluxPart, homeOf, isOn } from "./common.ts";
import { decrypted } from "./data.ts";
import { substituted } from "./post-build.ts";
import { ignoredBy, locate } from "./sources.ts";

/** A Flux Kustomization, with the objects that it applies. */
export function readKustomization(manifest: Manifest, context: Context): Part {
  const { repository } = context;
  const spec = partOf(asDocument(repository, manifest), "spec");
  const { content } = spec;
  const part = fluxPart(manifest, spec, textAt(content, "targetNamespace"), {
    kind: "kustomization",
    wait: isOn(content, "wait"),
    healthChecks: listAt(content, "healthChecks").map((check) => ({
      apiVersion: textAt(check, "apiVersion"),
      kind: textAt(check, "kind"),
      namespace: textAt(check, "namespace"),
      name: textAt(check, "name"),
    })),
    prune: isOn(content, "prune"),
    force: isOn(content, "force"),
  });
  const [written, place] = [textAt(content, "path"), spec.placeOf("path")];
  const { path, address, source } = locate(
    context,
    at(content, "sourceRef"),
    homeOf(manifest),
    written,
    place,
  );
  if (path === undefined || !repository.list(path))
    return { ...part, unread: [elsewhere(written, address, place, "objects")] };

  const noteOther = (file: string): void => {
    if (!documentsIn(repository, file, place, "kustomize").some((each) => each.content !== null)) return;
    part.unread.push({
      what: file,
      why: "It holds no Kubernetes object, and Flux refuses a folder with such a file. Move it, list it in .sourceignore, or add a kustomization.yaml.",
      at: topOf(file),
      maySupply: "values",
    });
  };
  unlessMissing(part, () =>
    addBuild(part, repository, path, place, {
      additions: additionsOf(repository, spec, path),
      resources: () => scan(repository, path, place, ignoredBy(repository, source, place), noteOther),
    }),
  );
  part.manifests = part.manifests.map((each) => decrypted(each, part));
  part.manifests = substituted(context, at(content, "postBuild"), homeOf(manifest), part);
  const metadata = commonMetadata(spec);
  if (metadata.length > 0) part.manifests = postRender(part.manifests, metadata);
  return part;
}

/** What the controller writes into the folder's kustomization. */
function additionsOf(repository: Repository, spec: YamlDocument, folder: string): YamlDocument {
  const { targetNamespace, namePrefix, nameSuffix, patches, patchesStrategicMerge, patchesJson6902, images } =
    objectAt(spec.content);
  const components = textsAt(spec.content, "components").filter(
    (component) =>
      !isOn(spec.content, "ignoreMissingComponents") ||
      repository.list(resolvePath(folder, component, spec.placeOf("components"))),
  );
  return {
    content: {
      namespace: targetNamespace,
      namePrefix,
      nameSuffix,
      patches,
      patchesStrategicMerge,
      patchesJson6902,
      images,
      components,
    },
    placeOf: (key = "", ...rest) => spec.placeOf(key === "namespace" ? "targetNamespace" : key, ...rest),
  };
}
