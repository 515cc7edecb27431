// References to secrets that are kept elsewhere, such as `ref+vault://…`.
import { type Value, fromJson, toJson } from "../../gotemplate/value.ts";
import type { Place } from "../../repository/place.ts";
import { STAND_IN, mapTexts } from "../../repository/stand-ins.ts";
import type { Reading } from "./reading.ts";

const REFERENCE = /(?:secret)?ref\+([a-z\d]+):\/\/[^+\n]*\+?/g;

export function textWithoutReferences(reading: Reading, text: string, at: Place): string {
  return text.replace(REFERENCE, (_, store: string) => {
    reading.standIn(`a secret from ref+${store}`, "Stowage never fetches secrets.", at);
    return STAND_IN;
  });
}

export function withoutReferences(reading: Reading, value: Value, at: Place): Value {
  const given = toJson(value);
  const plain = mapTexts(given, (text) => textWithoutReferences(reading, text, at));
  return plain === given ? value : fromJson(plain);
}
