// Secrets and ConfigMaps.
import { unless } from "../../../errors/unless.ts";
import { isObject, type JsonObject, textAt } from "../../../json/value.ts";
import { fitsInBytes, toBytes } from "../../../text/encoding.ts";
import { mapFields, objectAt, withField } from "../../edit.ts";
import { configKey } from "../../names.ts";
import type { Group } from "../group.ts";
import type { Part } from "../part.ts";

const DATA_BYTES = 1024 * 1024;

/** `stringData` is only a way to write `data`, and is never stored. */
function secretDefaults({ stringData, ...secret }: JsonObject): JsonObject {
  const encoded = mapFields(objectAt(stringData), (text) =>
    btoa(Array.from(toBytes(textAt(text)), (byte) => String.fromCharCode(byte)).join("")),
  );
  const data = stringData ? { ...objectAt(secret, "data"), ...encoded } : secret.data;
  return withField({ type: "Opaque", ...secret }, "data", data);
}

function decodedSize(entries: [string, Part][]): number {
  return entries.reduce(
    (sum, [, { text }]) => sum + Math.floor((text.replace(/[=\s]/g, "").length * 3) / 4),
    0,
  );
}

function validateSecret(secret: Part): void {
  const [data, entries] = [secret.get("data"), secret.entries("data")];
  for (const [key, entry] of entries) entry.follows(configKey, key);
  if (decodedSize(entries) > DATA_BYTES) data.report(data.field.tooLong(DATA_BYTES, secret.minor));
  const need = (key: string): Part | undefined =>
    data.has(key) ? data.entry(key) : data.entry(key).required();
  switch (secret.get("type").text) {
    case "kubernetes.io/service-account-token": {
      const account = secret.get("metadata", "annotations").entry("kubernetes.io/service-account.name");
      return account.text ? undefined : account.required();
    }
    case "kubernetes.io/dockercfg":
      return validateDockerConfig(need(".dockercfg"));
    case "kubernetes.io/dockerconfigjson":
      return validateDockerConfig(need(".dockerconfigjson"));
    case "kubernetes.io/basic-auth":
      return data.has("username") || data.has("password")
        ? undefined
        : ["username", "password"].forEach(need);
    case "kubernetes.io/ssh-auth":
      return data.entry("ssh-privatekey").text ? undefined : data.entry("ssh-privatekey").required();
    case "kubernetes.io/tls":
      return ["tls.crt", "tls.key"].forEach(need);
  }
}

function validateDockerConfig(entry: Part | undefined): void {
  if (!entry || isJsonObject(entry.text)) return;
  // Go's own complaint would quote a character of the secret.
  entry.invalid(
    entry.text ? "not a JSON object" : "unexpected end of JSON input",
    "<secret contents redacted>",
  );
}

function isJsonObject(base64: string): boolean {
  const value: unknown = unless(Error, () => JSON.parse(atob(base64)));
  return value === null || isObject(value);
}

function validateConfigMap(map: Part): void {
  const [plain, binary] = [map.entries("data"), map.entries("binaryData")];
  for (const [key, entry] of [...plain, ...binary]) entry.follows(configKey, key);
  for (const [key, entry] of plain)
    if (map.get("binaryData").has(key)) entry.invalid("duplicate of key present in binaryData", key);
  const texts = plain.map(([, { text }]) => text);
  if (!fitsInBytes(texts, DATA_BYTES - decodedSize(binary)))
    map.report(map.get("data").field.renamed("[]").tooLong(DATA_BYTES, map.minor));
}

function validateFrozen(object: Part, old: Part): void {
  if (!old.get("immutable").value || object.minor < 19) return;
  for (const key of ["immutable", "data", "binaryData"])
    if (!object.get(key).equals(old.get(key)))
      object.get(key).forbidden("field is immutable when `immutable` is set");
}

export const configuration: Group = {
  kinds: {
    ConfigMap: { validate: validateConfigMap, validateUpdate: validateFrozen },
    Secret: {
      validate: validateSecret,
      validateUpdate(secret, old) {
        secret.get("type").immutable(old.get("type"));
        validateFrozen(secret, old);
      },
    },
  },
  defaults: { Secret: secretDefaults },
};
