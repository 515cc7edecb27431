import type { JsonObject } from "../../json/value.ts";
import type { NameRule } from "../names.ts";
import type { KubeObject } from "../types.ts";
import type { Part } from "./part.ts";

/** What the server does with one kind, between decoding an object and storing it. */
export interface Strategy {
  /** A DNS subdomain, unless it says otherwise. */
  nameRule?: (minor: number) => NameRule;
  /** What the server generates, or carries over from the stored object, after defaulting. */
  prepare?(object: KubeObject, live: KubeObject | undefined, minor: number): KubeObject;
  /** What is wrong with the object itself. A few rules hold only for a new one, which has no `old`. */
  validate?(object: Part, old: Part | undefined): void;
  /** What is wrong with it as a change. */
  validateUpdate?(object: Part, old: Part): void;
}

/** Fields to fill in where they are not set, or a function from a struct to the struct with its defaults. */
export type Defaults = JsonObject | ((struct: JsonObject, minor: number) => JsonObject);

/** An API group, or a part of the core group. */
export interface Group {
  kinds?: Record<string, Strategy>;
  /** By the name of the Go struct, wherever it occurs. */
  defaults?: Record<string, Defaults>;
}
