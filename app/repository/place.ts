import { InputError } from "../errors/input.ts";

/** Where something is written: enough to show it, and to patch it without touching the rest of the file. */
export interface Place {
  /** From the repository's root. */
  file: string;
  /** Counted from 1, from the top of the file. */
  line: number;
  /** Which of the file's YAML documents, counted from 0, empty ones included. */
  document: number;
  /** Keys and indexes from the top of that document. */
  path: (string | number)[];
}

export function topOf(file: string): Place {
  return { file, line: 1, document: 0, path: [] };
}

/** A repository that its own tool would refuse, with the line to look at. */
export class RepositoryError extends InputError {
  override name = "RepositoryError";

  constructor(
    readonly place: Place,
    readonly reason: string,
  ) {
    super(`${place.file || "."}, line ${place.line}: ${reason}`);
  }
}

/** It may be a mistake, or only be missing from this checkout, as an ignored file or a submodule is. */
export class MissingFile extends RepositoryError {}

/** Something that could change the outcome and that was not read. */
export interface Unread {
  /** By name: `the remote base github.com/acme/crds`. */
  what: string;
  /** A sentence or two: the reason, and what to do about it. */
  why: string;
  at: Place;
  /** "objects": it may hold anything, CRDs included. "values": it only changes what is otherwise known. */
  maySupply: "objects" | "values";
}

/** A made-up value in the place of one that only the real tool or cluster has. */
export type StandIn = Omit<Unread, "maySupply">;
