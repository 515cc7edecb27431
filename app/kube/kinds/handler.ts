import type { Entry } from "../cluster/object-store.ts";
import type { DecodeError } from "../decode/decode-error.ts";
import type { Field } from "../field.ts";
import type { Layout } from "../fields/layout.ts";
import type { FieldProblem, KubeObject, Refusal, WriteRequest } from "../types.ts";

export type Method = WriteRequest["method"];

export interface Reading {
  /** Pruned and with its defaults. */
  object: KubeObject;
  dropped: Field[];
  /** Values that Go's decoder cannot take. */
  undecodable: DecodeError[];
}

export interface Judgement {
  reason: Refusal["reason"];
  problems: FieldProblem[];
  unchecked: FieldProblem[];
}

/** What differs between CRDs, custom resources and built-in kinds as a write goes through the server. */
export interface Handler {
  layout: Layout;
  /** The reason to give for an object of the wrong shape. */
  invalid: Refusal["reason"];
  /** Where the object does not fit the type that server-side apply has for it. */
  decodeErrors(sent: KubeObject): DecodeError[];
  /** It asks for the method only where that makes a difference, which is seldom. */
  read(sent: KubeObject, live: KubeObject | undefined, method?: () => Method): Reading;
  validate(object: KubeObject, live: Entry | undefined): Promise<Judgement>;
}

export function readingOf(object: KubeObject, decodeErrors: DecodeError[]): Reading {
  return {
    object,
    dropped: decodeErrors
      .filter(({ fault, hidden }) => fault === "unknown" && !hidden)
      .map(({ field }) => field),
    undecodable: decodeErrors.filter(({ fault }) => fault === "type"),
  };
}
