import { dnsSubdomain } from "../../names.ts";

import type { Group } from "../group.ts";
import { validateSelector } from "../labels.ts";
import type { Part } from "../part.ts";
import { validateNodeSelector } from "./placement.ts";
import { validateDiskSource } from "./volume-sources.ts";

const CLASS_ANNOTATION = "volume.beta.kubernetes.io/storage-class";

export function validateClaimSpec(spec: Part): void {
  validateAccessModes(spec.need("accessModes", "at least 1 access mode is required"));
  validateSelector(spec.find("selector"));
  const resources = spec.get("resources");
  const size = resources.get("requests").namedAs(resources).entry("storage");
  if (size.isSet) validateSize(size);
  else size.required();
  validateClassName(spec.get("storageClassName"));
  spec.find("volumeMode")?.oneOf();
  // The server drops any other data source.
  if (/^(PersistentVolumeClaim|VolumeSnapshot)$/.test(spec.get("dataSource", "kind").text))
    spec.get("dataSource").need("name");
  const source = spec.find("dataSourceRef")?.asDeclared();
  if (source && !source.get("apiGroup").text && source.get("kind").text !== "PersistentVolumeClaim")
    source.invalid(
      "must be 'PersistentVolumeClaim' when referencing the default apiGroup",
      source.get("kind").text,
    );
  validateClassName(spec.get("volumeAttributesClassName"));
}

function validateAccessModes(modes: Part | undefined): void {
  if (!modes) return;
  const supported = modes.shape?.enumeration?.filter(
    (mode) => mode !== "ReadWriteOncePod" || modes.minor >= 27,
  );
  for (const mode of modes.each()) mode.namedAs(modes).oneOf(supported);
  if (modes.list.includes("ReadWriteOncePod") && new Set(modes.list).size > 1)
    modes.forbidden("may not use ReadWriteOncePod with other access modes");
}

function validateSize(size: Part): void {
  if (size.quantity <= 0n) size.invalid("must be greater than zero");
}

function validateClassName(name: Part): void {
  if (name.text) name.follows(dnsSubdomain);
}

function validateClaimUpdate(claim: Part, old: Part): void {
  const [spec, before] = [claim.get("spec"), old.get("spec")];
  const [annotation, oldAnnotation] = [classAnnotation(claim), classAnnotation(old)];
  const movesToField =
    oldAnnotation.text === spec.get("storageClassName").text && !before.has("storageClassName");
  if (annotation.text !== oldAnnotation.text && !movesToField) annotation.invalid("field is immutable");

  // No controller runs here, so a claim counts as bound unless a dump says that it is not.
  const isBound = ["", "Bound"].includes(old.get("status", "phase").text);
  const free = [
    // A class or a volume that was left open has since been filled in, and the chart may now name the same one.
    ...["storageClassName", "volumeName"].filter((key) => !before.has(key)),
    ...(isBound ? ["volumeAttributesClassName"] : []),
    // The server copies each of these to the other, or drops them.
    ...["dataSource", "dataSourceRef"].filter((key) => !before.has(key) || !spec.has(key)),
  ];
  const fixed = (part: Part): Part => {
    const rest = part.without(...free);
    return isBound
      ? rest.withValue({ ...rest.object, resources: part.get("resources").without("requests").object })
      : rest;
  };
  if (!fixed(spec).equals(fixed(before)))
    spec.forbidden(
      `spec is immutable after creation except resources.requests${claim.minor >= 29 ? " and volumeAttributesClassName" : ""} for bound claims`,
    );
  const size = spec.get("resources", "requests", "storage");
  const previous = before.get("resources", "requests", "storage");
  if (!isBound || size.quantity >= previous.quantity) return;
  const capacity = old.get("status", "capacity").find("storage") ?? previous;
  if (claim.minor < 32) size.forbidden("field can not be less than previous value");
  else if (size.quantity <= capacity.quantity) size.forbidden("field can not be less than status.capacity");
}

function classAnnotation(claim: Part): Part {
  return claim.get("metadata", "annotations", CLASS_ANNOTATION);
}

const NOT_SOURCES = `accessModes capacity claimRef mountOptions nodeAffinity persistentVolumeReclaimPolicy
  storageClassName volumeAttributesClassName volumeMode`.split(/\s+/);

function validateVolume(volume: Part): void {
  const spec = volume.get("spec");
  validateAccessModes(spec.need("accessModes"));
  const capacity = spec.need("capacity");
  if (capacity && Object.keys(capacity.object).join() !== "storage")
    capacity.report(capacity.field.unsupported(capacity.value, ["storage"]));
  for (const [, size] of spec.entries("capacity")) validateSize(size);
  for (const key of ["persistentVolumeReclaimPolicy", "volumeMode"]) spec.find(key)?.oneOf();
  validateNodeSelector(spec.find("nodeAffinity")?.need("required", "must specify required node constraints"));
  const [first, ...others] = Object.keys(spec.without(...NOT_SOURCES).object);
  if (first) validateDiskSource(first, spec.get(first));
  else spec.required("must specify a volume type");
  for (const other of others) spec.get(other).forbidden("may not specify more than 1 volume type");
  if (first === "local") spec.need("nodeAffinity", "Local volume requires node affinity");
  validateClassName(spec.get("storageClassName"));
}

function validateVolumeUpdate(volume: Part, old: Part): void {
  const [spec, before] = [volume.get("spec"), old.get("spec")];
  // A secret for expansion may be added later.
  const late = before.get("csi").has("controllerExpandSecretRef") ? [] : ["controllerExpandSecretRef"];
  const source = (part: Part): Part =>
    part.withValue({ ...part.without(...NOT_SOURCES).object, csi: part.get("csi").without(...late).object });
  if (!source(spec).equals(source(before)))
    spec
      .namedAs(spec, "persistentvolumesource")
      .forbidden("spec.persistentvolumesource is immutable after creation");
  spec.get("volumeMode").namedAs(volume, "volumeMode").immutable(before.get("volumeMode"));
  // Labels in beta may be swapped for their successors.
  const affinity = before.find("nodeAffinity");
  if (affinity && !JSON.stringify(affinity.value).includes("beta.kubernetes.io/"))
    spec
      .get("nodeAffinity")
      .namedAs(volume, "nodeAffinity")
      .immutable(affinity, "field is immutable, except for updating from beta label to GA");
}

export const claims: Group = {
  kinds: {
    PersistentVolumeClaim: {
      validate: (claim) => validateClaimSpec(claim.get("spec")),
      validateUpdate: validateClaimUpdate,
    },
    PersistentVolume: { validate: validateVolume, validateUpdate: validateVolumeUpdate },
  },
  defaults: {
    PersistentVolumeClaimSpec: { volumeMode: "Filesystem" },
    PersistentVolumeSpec: { persistentVolumeReclaimPolicy: "Retain", volumeMode: "Filesystem" },
  },
};
