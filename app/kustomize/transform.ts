import { groupBy } from "../collections/group-by.ts";
import { at, isObject, type Json, type JsonObject, listAt, textAt } from "../json/value.ts";
import { mapFields, mapItems, objectAt, withField, withMetadata } from "../kube/edit.ts";
import { isCrd } from "../kube/objects.ts";
import type { KubeObject } from "../kube/types.ts";
import { wordAt } from "../repository/documents.ts";
import type { Place } from "../repository/place.ts";
import type { Configuration } from "./configuration.ts";
import { adding, changeFields, type FieldSpec, fieldSpecOf } from "./fields.ts";
import { applyPatch } from "./patch.ts";
import { applyReplacement } from "./replacements.ts";
import { idOf, isClusterScoped, type Resources } from "./resources.ts";

/** The transforming fields of a kustomization, with no file left to read. */
export interface Transformation {
  kustomization: JsonObject;
  at: Place;
}

type Transformer = (resources: Resources, entry: Json, configuration: Configuration, at: Place) => void;

const patch: Transformer = (resources, entry, _, place) => applyPatch(resources, entry, place);

/** In the order in which kustomize runs them. Each takes its field's value, or one item of a list other than `images`. */
export const TRANSFORMERS: Record<string, Transformer> = {
  patchesStrategicMerge: patch,
  patches: patch,
  namespace: setNamespace,
  namePrefix: (resources, prefix, { namePrefix }) => addAffix(resources, wordAt(prefix), "", namePrefix),
  nameSuffix: (resources, suffix, { nameSuffix }) => addAffix(resources, "", wordAt(suffix), nameSuffix),
  labels(resources, entry, { commonLabels, templateLabels }) {
    const own = at(entry, "includeTemplates") ? templateLabels : [{ path: "metadata/labels", create: true }];
    const usual = at(entry, "includeSelectors") ? commonLabels : own;
    const listed = listAt(entry, "fields").map(fieldSpecOf);
    addPairs(resources, objectAt(entry, "pairs"), at(entry, "onlyFields") ? listed : [...usual, ...listed]);
  },
  commonLabels: (resources, pairs, { commonLabels }) => addPairs(resources, objectAt(pairs), commonLabels),
  commonAnnotations: (resources, pairs, { commonAnnotations }) =>
    addPairs(resources, objectAt(pairs), commonAnnotations),
  patchesJson6902: patch,
  replicas(resources, entry, { replicas }) {
    for (const resource of resources.named(textAt(entry, "name")))
      resource.object = changeFields(resource.object, replicas, () => Number(at(entry, "count") ?? 0));
  },
  images: (resources, entries, configuration) => setImages(resources, [entries].flat(), configuration),
  replacements: (resources, entry, _, place) => applyReplacement(resources, entry, place),
};

export function transform(
  resources: Resources,
  { kustomization, at: place }: Transformation,
  configuration: Configuration,
): void {
  for (const [key, transformer] of Object.entries(TRANSFORMERS))
    for (const entry of key === "images" ? [kustomization[key]] : [kustomization[key]].flat())
      if (entry) transformer(resources, entry, configuration, place);
}

function addPairs(resources: Resources, pairs: JsonObject, specs: FieldSpec[]): void {
  if (Object.keys(pairs).length === 0) return;
  const change = adding(mapFields(pairs, (value) => wordAt(value)));
  for (const resource of resources.all) resource.object = changeFields(resource.object, specs, change);
}

/** The entry is a name, or a NamespaceTransformer. */
function setNamespace(resources: Resources, entry: Json, configuration: Configuration): void {
  const namespace = wordAt(entry) || textAt(entry, "metadata", "namespace");
  const change = (old: Json | undefined): Json => (at(entry, "unsetOnly") && old) || namespace;
  const mode = textAt(entry, "setRoleBindingSubjects") || "defaultOnly";
  const moves = (subject: Json): boolean =>
    mode === "defaultOnly"
      ? at(subject, "name") === "default"
      : mode !== "none" && at(subject, "kind") === "ServiceAccount";
  const specs =
    isObject(entry) && entry.fieldSpecs
      ? listAt(entry, "fieldSpecs").map(fieldSpecOf)
      : configuration.namespace;
  const others = specs.filter(({ path }) => path !== "metadata/namespace");
  for (const resource of resources.all) {
    let { object } = resource;
    if (!isClusterScoped(idOf(object)))
      object = withMetadata(object, "namespace", change(at(object, "metadata", "namespace")));
    if (/^(?:Cluster)?RoleBinding$/.test(textAt(object, "kind")) && Array.isArray(object.subjects)) {
      const subjects = mapItems(object.subjects, (subject) =>
        isObject(subject) && moves(subject)
          ? withField(subject, "namespace", change(subject.namespace))
          : subject,
      );
      object = withField(object, "subjects", subjects);
    }
    resources.update(resource, changeFields(object, others, change), true);
  }
}

function addAffix(resources: Resources, prefix: string, suffix: string, specs: FieldSpec[]): void {
  for (const resource of resources.all) {
    const { object } = resource;
    if (isCrd(object) || object.kind === "APIService" || object.kind === "Namespace") continue;
    (prefix ? resource.prefixes : resource.suffixes).push(prefix || suffix);
    resources.update(
      resource,
      changeFields(object, specs, (name) => prefix + wordAt(name) + suffix),
      true,
    );
  }
}

/** All in one pass, so that many images cost no more than one. */
function setImages(resources: Resources, entries: Json[], { images }: Configuration): void {
  const byName = groupBy(entries.entries(), ([, entry]) => textAt(entry, "name"));
  const change = (image: Json | undefined, after = -1): Json | undefined => {
    const [, name = "", tag = "", digest = ""] = /^(.*?)(:[^:/@]*)?(@.*)?$/.exec(wordAt(image)) ?? [];
    const [index, entry] = (byName.get(name) ?? byName.get(name + tag))?.find(([each]) => each > after) ?? [];
    if (!entry) return image;
    const [newTag, newDigest] = [wordAt(entry, "newTag"), textAt(entry, "digest")];
    const version = (newTag && `:${newTag}`) + (newDigest && `@${newDigest}`);
    return change(
      (textAt(entry, "newName") || name) + (version || tag + textAt(entry, "tagSuffix") + digest),
      index,
    );
  };
  const inContainers = (value: Json, key = ""): Json => {
    if (isObject(value)) return mapFields(value, inContainers);
    if (!Array.isArray(value)) return value;
    const areContainers = key === "containers" || key === "initContainers";
    return mapItems(value, (item) =>
      areContainers && isObject(item) ? withField(item, "image", change(item.image)) : inContainers(item),
    );
  };
  for (const resource of resources.all)
    if (!isCrd(resource.object))
      resource.object = changeFields(inContainers(resource.object) as KubeObject, images, change);
}
