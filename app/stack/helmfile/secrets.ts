import { type Value, isList, isMap } from "../../gotemplate/value.ts";
import type { Place } from "../../repository/place.ts";
import { type Reading, STAND_IN } from "./reading.ts";

const REFERENCE = /(?:secret)?ref\+([a-z\d]+):\/\/[^+\n]*\+?/g;
const ENCRYPTED = /^ENC\[.*,type:(\w+)\]$/s;
const OF_TYPE = new Map<string, Value>([
  ["int", 1n],
  ["float", 1],
  ["bool", false],
]);

function mapTexts(value: Value, change: (text: string) => Value): Value {
  if (typeof value === "string") return change(value);
  if (isList(value)) return value.map((item) => mapTexts(item, change));
  return isMap(value) ? new Map([...value].map(([key, item]) => [key, mapTexts(item, change)])) : value;
}

export function textWithoutReferences(reading: Reading, text: string, at: Place): string {
  return text.replace(REFERENCE, (_, store: string) => {
    reading.standIn(`a secret from ref+${store}`, "Stowage never fetches secrets.", at);
    return STAND_IN;
  });
}

export function withoutReferences(reading: Reading, value: Value, at: Place): Value {
  return mapTexts(value, (text) => textWithoutReferences(reading, text, at));
}

/** SOPS leaves the keys and the types readable. */
export function withoutEncryption(reading: Reading, value: Value, file: string, at: Place): Value {
  reading.standIn(`the secrets in ${file}`, "Stowage never decrypts them.", at);
  const content = isMap(value) ? new Map([...value].filter(([key]) => key !== "sops")) : value;
  return mapTexts(content, (text) => {
    const type = ENCRYPTED.exec(text)?.[1];
    return type === undefined ? text : (OF_TYPE.get(type) ?? STAND_IN);
  });
}
