import { dnsLabel, dnsSubdomain } from "../../names.ts";
import { validateTemplateMetadata } from "../labels.ts";
import type { Part } from "../part.ts";
import { validateClaimSpec } from "./claims.ts";
import { validateFieldRef, validateResourceFieldRef, VOLUME_FIELDS } from "./environment.ts";
import { validateFilePath } from "./paths.ts";
import { validateDiskSource } from "./volume-sources.ts";

/** The source of each sound volume, such as `configMap`, by its name. */
export type Volumes = Map<string, string>;

/** Those that the server looks at first, in its order: of two sources, it blames the later. */
const FIRST_SOURCES = [
  "emptyDir",
  "hostPath",
  "secret",
  "nfs",
  "persistentVolumeClaim",
  "downwardAPI",
  "configMap",
];

export function validateVolumes(pod: Part, claims: string[]): Volumes {
  const volumes: Volumes = new Map(claims.map((name) => [name, "persistentVolumeClaim"]));
  for (const volume of pod.items("volumes")) {
    const name = volume.get("name");
    if (claims.includes(name.text)) continue;
    const problemsBefore = pod.problems.length;
    const sources = new Set([...FIRST_SOURCES, ...Object.keys(volume.without("name").object)]);
    const [first, ...others] = [...sources].filter((key) => volume.has(key));
    if (first) validateSource(first, volume.get(first));
    else volume.required("must specify a volume type");
    for (const other of others) volume.get(other).forbidden("may not specify more than 1 volume type");
    volume.need("name")?.follows(dnsLabel);
    if (volumes.has(name.text)) name.duplicate();
    if (first && pod.problems.length === problemsBefore) volumes.set(name.text, first);
  }
  return volumes;
}

function validateSource(type: string, source: Part): void {
  switch (type) {
    case "emptyDir":
      if (source.get("sizeLimit").quantity < 0n)
        source.get("sizeLimit").forbidden("SizeLimit field must be a valid resource quantity");
      return;
    case "secret":
    case "configMap":
      source.need(type === "secret" ? "secretName" : "name");
      validateMode(source.find("defaultMode"));
      return source.items("items").forEach(validateKeyToPath);
    case "downwardAPI":
      validateMode(source.find("defaultMode"));
      return source.items("items").forEach((file) => validateDownwardFile(file.namedAs(source)));
    case "projected":
      return validateProjected(source);
    case "ephemeral": {
      const template = source.need("volumeClaimTemplate");
      if (!template) return;
      validateTemplateMetadata(template, template.get("metadata"));
      return validateClaimSpec(template.get("spec"));
    }
    case "csi": {
      validateDiskSource(type, source);
      const secret = source.find("nodePublishSecretRef");
      return secret?.need("name")?.namedAs(source, "name").follows(dnsSubdomain);
    }
    default:
      validateDiskSource(type, source);
  }
}

function validateMode(mode: Part | undefined): void {
  mode?.between(0, 0o777, "must be a number between 0 and 0777 (octal), both inclusive");
}

function validateKeyToPath(item: Part): void {
  validateFilePath(item.asDeclared().find("path"));
  validateMode(item.find("mode"));
}

function validateDownwardFile(file: Part): void {
  validateFilePath(file.need("path"));
  const [field, resource] = [file.find("fieldRef"), file.find("resourceFieldRef")];
  validateFieldRef(field, VOLUME_FIELDS);
  if (field && resource)
    file.invalid("fieldRef and resourceFieldRef can not be specified simultaneously", "resource");
  else if (resource?.need("containerName")) validateResourceFieldRef(resource);
  if (!field && !resource) file.required("one of fieldRef and resourceFieldRef is required");
  validateMode(file.find("mode"));
}

function validateProjected(projected: Part): void {
  validateMode(projected.find("defaultMode"));
  const paths = new Set<string>();
  const claimPath = (file: Part, shown: string): void => {
    const path = file.get("path").namedAs(projected);
    if (path.isSet && paths.has(path.text)) path.invalid("conflicting duplicate paths", shown);
    paths.add(path.text);
  };
  for (const source of projected.items("sources")) {
    for (const keyed of ["secret", "configMap"].flatMap((key) => source.find(key) ?? [])) {
      keyed.need("name");
      for (const item of keyed.items("items")) {
        validateKeyToPath(item);
        claimPath(item, keyed.get("name").text);
      }
    }
    const downward = source.get("downwardAPI");
    for (const file of downward.items("items")) {
      validateDownwardFile(file.namedAs(downward));
      claimPath(file, file.get("path").text);
    }
    const token = source.find("serviceAccountToken");
    token?.get("expirationSeconds").between(600, Infinity, "may not specify a duration less than 10 minutes");
    token
      ?.get("expirationSeconds")
      .between(-Infinity, 2 ** 32, "may not specify a duration larger than 2^32 seconds");
    const tokenPath = token?.get("path").namedAs(projected, "path");
    if (!tokenPath?.isSet) tokenPath?.required();
    else if (projected.minor >= 32) validateFilePath(tokenPath);
    if (Object.keys(source.object).length > 1)
      source.forbidden("may not specify more than 1 volume type per source");
  }
}
