// The ConfigMaps and Secrets that `valuesFrom` and `substituteFrom` name.
import { at, type Json, textAt } from "../../json/value.ts";
import { mapFields, objectAt, withField } from "../../kube/edit.ts";
import { wordAt } from "../../repository/documents.ts";
import type { Manifest } from "../../repository/manifest.ts";
import { type Place, RepositoryError } from "../../repository/place.ts";
import { STAND_IN, withoutEncryption } from "../../repository/stand-ins.ts";
import { bytesOfBinary, toText } from "../../text/encoding.ts";
import type { Context } from "../context.ts";
import type { Part } from "../types.ts";

const SECRET_MAKERS = ["ExternalSecret", "SealedSecret"];

/** "unknown" for one that only the cluster has. An optional one that nothing here makes is taken to be absent. */
export function dataOf(
  context: Context,
  reference: Json,
  namespace: string,
): { data: Map<string, string>; at?: Place } | "unknown" {
  const [kind, name] = [textAt(reference, "kind"), textAt(reference, "name")];
  const found = context.find(kind, namespace, name);
  if (!found) {
    const isMade = kind === "Secret" && SECRET_MAKERS.some((maker) => context.find(maker, namespace, name));
    return at(reference, "optional") === true && !isMade ? { data: new Map() } : "unknown";
  }
  const decoded = (text: string): string => {
    try {
      return toText(bytesOfBinary(atob(text)));
    } catch {
      throw new RepositoryError(
        found.at,
        `the data of Secret/${name} is not base64; put plain text under stringData`,
      );
    }
  };
  const data = mapFields(objectAt(found.object, "data"), (value) =>
    kind === "Secret" ? decoded(wordAt(value)) : value,
  );
  const entries = Object.entries({ ...data, ...objectAt(found.object, "stringData") });
  // A generator may have read an encrypted file of variables.
  return {
    data: new Map(entries.map(([key, value = ""]) => [key, wordAt(withoutEncryption(value))])),
    at: found.at,
  };
}

/** An object with stand-ins for what SOPS has encrypted in it. */
export function decrypted(manifest: Manifest, part: Part): Manifest {
  const { object } = manifest;
  if (!object.sops) return manifest;
  const name = `${textAt(object, "kind")}/${textAt(object, "metadata", "name")}`;
  part.standIns.push({
    what: `the encrypted values of ${name}`,
    why: "Stowage never decrypts them.",
    at: manifest.at,
  });
  const data =
    object.kind === "Secret" && object.data ? withoutEncryption(object.data, btoa(STAND_IN)) : object.data;
  return {
    ...manifest,
    object: withField(objectAt(withoutEncryption(withField(object, "data", data))), "sops", undefined),
  };
}
