import { at, isObject, type JsonObject, listAt, textAt } from "../../json/value.ts";
import { selects } from "../../kube/admission/selectors.ts";
import { mapFields, objectAt } from "../../kube/edit.ts";
import { readInline } from "../../kustomize/patch.ts";
import { itemsOf, partOf, wordAt } from "../../repository/documents.ts";
import { asDocument, type Manifest } from "../../repository/manifest.ts";
import type { Unread } from "../../repository/place.ts";
import type { Context } from "../context.ts";
import type { ApplicationOptions } from "../types.ts";
import { waveOf } from "./application.ts";
import { generate, kindOf, overlaid } from "./generators.ts";
import { Templates } from "./templates.ts";

export interface Generated {
  /** Placed at the set's template. */
  application: Manifest;
  /** What its options take from the set. */
  options: Pick<ApplicationOptions, "set" | "wave">;
}

export function readApplicationSet(
  manifest: Manifest,
  context: Context,
): { generated: Generated[]; unread: Unread[] } {
  const { object } = manifest;
  const spec = partOf(asDocument(context.repository, manifest), "spec");
  const [name, namespace] = [textAt(object, "metadata", "name"), textAt(object, "metadata", "namespace")];
  const templates = new Templates(spec.content);
  const unread: Unread[] = [];
  const keeps = at(spec.content, "syncPolicy", "preserveResourcesOnDeletion") === true;
  const steps =
    at(spec.content, "strategy", "type") === "RollingSync"
      ? listAt(spec.content, "strategy", "rollingSync", "steps")
      : [];
  const template = partOf(spec, "template");

  const generated = itemsOf(spec, "generators").flatMap((generator) => {
    const own = withoutBlanks(objectAt(generator.content, kindOf(generator.content), "template"));
    const written = overlaid(objectAt(template.content), own);
    return generate({ name, context, templates, unread }, generator).map((parameters): Generated => {
      const patchAt = spec.placeOf("templatePatch");
      const [patch] = readInline(
        wordAt(templates.fill(textAt(spec.content, "templatePatch"), parameters, () => patchAt)),
        patchAt,
      );
      const filled = overlaid(
        objectAt(templates.fill(written, parameters, template.placeOf)),
        objectAt(patch),
      );
      const finalizers = keeps ? [] : ["resources-finalizer.argocd.argoproj.io"];
      const metadata = { finalizers, ...objectAt(filled, "metadata"), ...(namespace && { namespace }) };
      const application = { ...filled, apiVersion: object.apiVersion, kind: "Application", metadata };
      const step = steps.findIndex((each) => selects(each, at(metadata, "labels")));
      return {
        application: { object: application, at: template.placeOf(), patchedAt: [] },
        // The set's controller creates all its Applications at once, whatever waves they are annotated with.
        options: { wave: waveOf(object), set: { name, ...(step >= 0 && { step }) } },
      };
    });
  });
  return { generated, unread: [...new Map(unread.map((each) => [each.what, each])).values()] };
}

/** A generator's template must give the required fields, and leaves them empty to take the set's. */
function withoutBlanks(template: JsonObject): JsonObject {
  return mapFields(template, (value) => (isObject(value) ? withoutBlanks(value) : value || undefined));
}
