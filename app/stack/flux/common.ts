// The fields that a Kustomization and a HelmRelease share.
import { at, type Json, textAt } from "../../json/value.ts";
import { objectAt } from "../../kube/edit.ts";
import type { Transformation } from "../../kustomize/transform.ts";
import { itemsOf, type YamlDocument } from "../../repository/documents.ts";
import type { Manifest } from "../../repository/manifest.ts";
import { emptyPart, idOf } from "../context.ts";
import type { Part } from "../types.ts";

/** The namespace of the object itself, in which it looks for the objects that it names. */
export function homeOf({ object }: Manifest): string {
  return textAt(object, "metadata", "namespace") || "default";
}

export function fluxPart(
  manifest: Manifest,
  spec: YamlDocument,
  namespace: string,
  options: Part["options"],
): Part {
  const kubeConfig = (key: string): string => textAt(spec.content, "kubeConfig", key, "name");
  const cluster = kubeConfig("secretRef") || kubeConfig("configMapRef");
  return {
    ...emptyPart(manifest, namespace, options),
    after: itemsOf(spec, "dependsOn").map(({ content, placeOf }) => {
      const [other, name] = [textAt(content, "namespace"), textAt(content, "name")];
      const id = idOf(textAt(manifest.object, "kind"), other || homeOf(manifest), name);
      return { name: other ? `${other}/${name}` : name, id, at: placeOf() };
    }),
    ...(cluster && { cluster }),
    ...(isOn(spec.content, "suspend") && { inactive: { state: "skipped", at: spec.placeOf("suspend") } }),
  };
}

export function isOn(content: Json | undefined, ...path: string[]): boolean {
  return at(content, ...path) === true;
}

export function commonMetadata({ content, placeOf }: YamlDocument): Transformation[] {
  if (!at(content, "commonMetadata")) return [];
  const labels = ["labels", "annotations"].map((key) => ({
    pairs: objectAt(content, "commonMetadata", key),
    fields: [{ path: `metadata/${key}`, create: true }],
    onlyFields: true,
  }));
  return [{ kustomization: { labels }, at: placeOf("commonMetadata") }];
}
