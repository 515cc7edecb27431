// The limits on an object's size, with the default flags of the API server and of etcd.
import { at, isObject, type Json, type JsonObject, listAt, sameJson, textAt } from "../json/value.ts";
import { toBytes } from "../text/encoding.ts";
import { objectAt } from "./edit.ts";
import { invalidObject, Field } from "./field.ts";
import { LAST_APPLIED, ANNOTATION_BYTES } from "./metadata.ts";
import { isCrd } from "./objects.ts";
import type { KubeObject, Refusal, ServedKind, ObjectRef } from "./types.ts";

const REQUEST_BYTES = 3 * 1024 * 1024;
/** What the server's etcd client will send. */
const MESSAGE_BYTES = 2 * 1024 * 1024;
const ETCD_BYTES = 1.5 * 1024 * 1024;
/** The key, twice, and the metadata that the server adds. */
const OVERHEAD_BYTES = 300;

/** Generated CRDs repeat their blocks, and the YAML reader shares them. */
const lengths = new WeakMap<object, number>();
const sizes = new WeakMap<object, number>();

/** All but the characters that take one byte in Go's JSON. */
const WIDE = /[^ !#-%'-;=?-[\]-~]/g;

function textBytes(text: string): number {
  let bytes = text.length + 2;
  for (const character of text.match(WIDE) ?? []) {
    const code = character.charCodeAt(0);
    // Each half of a surrogate pair counts for two bytes.
    if (code > 127) bytes += code < 0x800 || (code >= 0xd800 && code < 0xe000) ? 1 : 2;
    else bytes += "<>&".includes(character) ? 5 : JSON.stringify(character).length - 3;
  }
  return bytes;
}

/** The length of its JSON as Go writes that, without writing it. */
function jsonBytes(value: Json | undefined): number {
  if (typeof value === "string") return textBytes(value);
  if (typeof value !== "object" || value === null) return String(value ?? null).length;
  let bytes = sizes.get(value);
  if (bytes !== undefined) return bytes;
  bytes = 1;
  if (Array.isArray(value)) for (const item of value) bytes += jsonBytes(item) + 1;
  else
    for (const key in value)
      bytes += value[key] === undefined ? 0 : textBytes(key) + jsonBytes(value[key]) + 2;
  bytes = Math.max(2, bytes);
  if (bytes > 500) sizes.set(value, bytes);
  return bytes;
}

/** About the length of its JSON, and much quicker than writing that. */
function roughLength(value: Json | undefined): number {
  if (typeof value === "string") return value.length + 2;
  if (typeof value !== "object" || value === null) return 4;
  let length = lengths.get(value);
  if (length !== undefined) return length;
  length = 2;
  for (const key in value) length += key.length + 4 + roughLength((value as JsonObject)[key]);
  if (length > 1000) lengths.set(value, length);
  return length;
}

/** Wide characters, defaults and a merge may add to what is sent, but they do not treble it. */
function isLarge(sent: KubeObject): boolean {
  return 3 * roughLength(sent) > ETCD_BYTES;
}

function tooLarge(message: string): Refusal {
  return { reason: "object-too-large", message, fields: [] };
}

export function checkRequestSize(sent: KubeObject): Refusal | undefined {
  return isLarge(sent) && jsonBytes(sent) > REQUEST_BYTES
    ? tooLarge(`Request entity too large: limit is ${REQUEST_BYTES}`)
    : undefined;
}

export function checkStoredSize(
  sent: KubeObject,
  stored: KubeObject,
  served: ServedKind,
): Refusal | undefined {
  if (!isLarge(sent)) return undefined;
  const bytes = storedBytes(stored, served) + OVERHEAD_BYTES;
  if (bytes > MESSAGE_BYTES)
    return tooLarge(
      `rpc error: code = ResourceExhausted desc = trying to send message larger than max (${bytes} vs. ${MESSAGE_BYTES})`,
    );
  return bytes > ETCD_BYTES ? tooLarge("etcdserver: request is too large") : undefined;
}

function storedBytes(object: KubeObject, served: ServedKind): number {
  if (!isCrd(object)) return served.by === "built-in" ? protobufBytes(object) : jsonBytes(object);
  // A schema that all versions share is stored once.
  const [first, ...others] = listAt(object, "spec", "versions").map((version) => at(version, "schema"));
  const repeats = others.every((schema) => sameJson(schema, first)) ? others.length : 0;
  return jsonBytes(object) - (repeats && repeats * jsonBytes(first));
}

/** At least: the strings, each with a tag and a length, and base64 taken to be decoded. */
function protobufBytes(value: Json | undefined): number {
  if (typeof value === "string")
    return 2 + (/^[A-Za-z\d+/=]+$/.test(value) ? Math.floor(value.length * 0.75) : toBytes(value).length);
  const inside = Array.isArray(value) ? value : isObject(value) ? Object.values(value) : [];
  return inside.reduce<number>((sum, each) => sum + protobufBytes(each), 2);
}

/** How much of the room for annotations an object takes under `kubectl apply`, whose copy of it ends in a newline. */
export function lastAppliedBytes(sent: KubeObject): number {
  const own = Object.entries(objectAt(sent, "metadata", "annotations")).flatMap(([key, value]) => [
    key,
    textAt(value),
  ]);
  const emptyAnnotations = own.length > 0 ? "" : '"annotations":{},';
  return jsonBytes(sent) + toBytes([...own, LAST_APPLIED, emptyAnnotations, "\n"].join("")).length;
}

export function checkLastAppliedSize(sent: KubeObject, ref: ObjectRef, minor: number): Refusal | undefined {
  // An escaped character takes six bytes.
  if (6 * roughLength(sent) < ANNOTATION_BYTES || lastAppliedBytes(sent) <= ANNOTATION_BYTES)
    return undefined;
  return invalidObject("too-large-to-apply", ref, [
    Field.at("metadata", "annotations").tooLong(ANNOTATION_BYTES, minor),
  ]);
}
