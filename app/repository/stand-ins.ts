import { isObject, type Json } from "../json/value.ts";
import { mapFields, mapItems, withField } from "../kube/edit.ts";

/** Fit for a name, a label and a host name alike. A refusal that quotes it says nothing of the real value. */
export const STAND_IN = "stand-in";

const ENCRYPTED = /^ENC\[.*,type:(\w+)\]$/s;

export function mapTexts(value: Json, change: (text: string) => Json): Json {
  if (typeof value === "string") return change(value);
  if (Array.isArray(value)) return mapItems(value, (item) => mapTexts(item, change));
  return isObject(value) ? mapFields(value, (item) => mapTexts(item, change)) : value;
}

/** SOPS leaves the keys and the types readable. Gives the same value if nothing in it is encrypted. */
export function withoutEncryption(value: Json, standIn = STAND_IN): Json {
  const plain = mapTexts(value, (text) => {
    const type = ENCRYPTED.exec(text)?.[1];
    if (type === undefined) return text;
    return type === "int" || type === "float" ? 1 : type !== "bool" && standIn;
  });
  return plain !== value && isObject(plain) ? withField(plain, "sops", undefined) : plain;
}
