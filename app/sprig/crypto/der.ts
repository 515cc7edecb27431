// As much of ASN.1's DER and of PEM as keys and certificates need.
import { bytesToHex, concatBytes, hexToBytes } from "@noble/hashes/utils.js";
import { toBinary } from "../../gotemplate/bytes.ts";
import { GoError } from "../../gotemplate/functions.ts";
import { bytesOfBinary } from "../../text/encoding.ts";
import { decodeBase64 } from "../encoding.ts";

export interface Element {
  tag: number;
  body: Uint8Array;
  /** With tag and length. */
  whole: Uint8Array;
}

export const numberOf = (bytes: Uint8Array): bigint => BigInt(`0x0${bytesToHex(bytes)}`);

/** Big-endian, in at least `length` bytes. */
export function bytesOfNumber(value: bigint, length = 1): Uint8Array {
  const hex = value.toString(16);
  return hexToBytes(hex.padStart(2 * Math.max(length, Math.ceil(hex.length / 2)), "0"));
}

export function tagged(tag: number, ...parts: Uint8Array[]): Uint8Array {
  const body = concatBytes(...parts);
  const length = bytesOfNumber(BigInt(body.length));
  return concatBytes(
    body.length < 0x80 ? Uint8Array.of(tag) : Uint8Array.of(tag, 0x80 | length.length),
    length,
    body,
  );
}

export const TRUE = tagged(0x01, Uint8Array.of(0xff));
export const NULL = tagged(0x05);
export const sequence = (...parts: Uint8Array[]): Uint8Array => tagged(0x30, ...parts);
export const octets = (bytes: Uint8Array): Uint8Array => tagged(0x04, bytes);
export const bits = (bytes: Uint8Array, unused = 0): Uint8Array => tagged(0x03, Uint8Array.of(unused), bytes);

export function integer(value: bigint): Uint8Array {
  return tagged(0x02, bytesOfNumber(value, Math.floor(value.toString(2).length / 8) + 1));
}

export function oid(dotted: string): Uint8Array {
  const [first = 0, second = 0, ...rest] = dotted.split(".").map(Number);
  const base128 = (value: number, flag = 0): number[] => [
    ...(value >= 128 ? base128(value >> 7, 0x80) : []),
    (value & 0x7f) | flag,
  ];
  return tagged(0x06, Uint8Array.from([40 * first + second, ...rest].flatMap((value) => base128(value))));
}

export function readElements(bytes: Uint8Array): Element[] {
  const elements: Element[] = [];
  for (let at = 0; at < bytes.length;) {
    const [tag = 0, size = 0] = bytes.subarray(at, at + 2);
    const start = at + 2 + (size < 0x80 ? 0 : size & 0x7f);
    const end = start + (size < 0x80 ? size : Number(numberOf(bytes.subarray(at + 2, start))));
    if (end > bytes.length) throw new GoError("asn1: syntax error: data truncated");
    elements.push({ tag, body: bytes.subarray(start, end), whole: bytes.subarray(at, end) });
    at = end;
  }
  return elements;
}

/** Follows child numbers down from the top level. Throws GoError where there is no such element. */
export function elementAt(bytes: Uint8Array, index: number, ...below: number[]): Element {
  const element = readElements(bytes).at(index);
  if (!element) throw new GoError("asn1: syntax error: sequence truncated");
  const [next, ...rest] = below;
  return next === undefined ? element : elementAt(element.body, next, ...rest);
}

export function toPem(label: string, der: Uint8Array): string {
  return `-----BEGIN ${label}-----\n${btoa(toBinary(der)).replace(/.{1,64}/g, "$&\n")}-----END ${label}-----\n`;
}

export function fromPem(text: string): { label: string; der: Uint8Array } | undefined {
  const [, label, body = ""] = /^-----BEGIN ([^-\n]*)-----([^-]*)-----END \1-----/m.exec(text) ?? [];
  return label === undefined
    ? undefined
    : { label, der: bytesOfBinary(decodeBase64(body.replace(/\s/g, ""))) };
}
