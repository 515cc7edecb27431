import { type Json, at as fieldAt, isObject, listAt, textAt, valueAt } from "../../json/value.ts";
import { readDocuments } from "../../repository/documents.ts";
import { readText } from "../../repository/files.ts";
import type { Manifest } from "../../repository/manifest.ts";
import type { Place } from "../../repository/place.ts";
import type { Repository } from "../../repository/repository.ts";
import type { Member, PartNeed } from "../../rollout/types.ts";
import type { Dependency } from "../../stack/types.ts";
import { NotEditable } from "../text/edit.ts";
import type { Change } from "./changes.ts";

/** A fix that is yet to be tried. */
export interface Proposal {
  id: string;
  title: string;
  cost: string;
  /** Throws `NotEditable`. */
  changes(): Change[];
}

/** Two parts that must go one after the other. */
export interface Pair {
  consumer: Member;
  provider: Member;
  /** All that the one needs of the other. */
  needs: PartNeed[];
  repository: Repository;
  /** The dependency by which one part tries to name another, in the wrong namespace. */
  misspelt(from: Member, to: Member): Dependency | undefined;
  /** The part itself, and then each that creates the one before. */
  lineage(member: Member): Member[];
}

/** As one fix. */
export function together(first: Proposal, ...others: Proposal[]): Proposal {
  const all = [first, ...others];
  return {
    id: all.map(({ id }) => id).join("+"),
    title: [
      first.title,
      ...others.map(({ title }) => title.replace(/^./, (letter) => letter.toLowerCase())),
    ].join(", and "),
    cost: [...new Set(all.map(({ cost }) => cost))].join(" "),
    changes: () => all.flatMap((proposal) => proposal.changes()),
  };
}

/** The object or patch that is written at a place, or the template of the ApplicationSet there. */
function writtenAt(repository: Repository, place: Place, kind: string): { at: Place; content: Json }[] {
  return readDocuments(readText(repository, place.file, place)).flatMap((document) => {
    if (document.placeOf().document !== place.document) return [];
    const isSet = kind === "Application" && textAt(document.content, "kind") === "ApplicationSet";
    const path = isSet ? ["spec", "template"] : place.path;
    const content = valueAt(document.content, path);
    return isObject(content) && (isSet || content.kind === kind)
      ? [{ at: document.placeOf(...path), content }]
      : [];
  });
}

/** Where a change to a field takes effect: in the last patch that sets it, or else in the object itself. */
function placeOfField(repository: Repository, manifest: Manifest | undefined, path: string[]): Place {
  if (!manifest) throw new NotEditable();
  const written = (place: Place): { at: Place; content: Json }[] =>
    writtenAt(repository, place, textAt(manifest.object, "kind"));
  const patch = manifest.patchedAt
    .flatMap(written)
    .findLast(({ content }) => fieldAt(content, ...path) !== undefined);
  const found = patch ?? written(manifest.at)[0];
  if (!found) throw new NotEditable();
  return found.at;
}

export function setField(
  repository: Repository,
  manifest: Manifest | undefined,
  path: string[],
  value: Json,
): Change {
  return { op: "set", at: placeOfField(repository, manifest, path), path, value };
}

export function addItem(
  repository: Repository,
  manifest: Manifest | undefined,
  path: string[],
  item: Json,
): Change {
  return {
    op: "add",
    at: placeOfField(repository, manifest, path),
    path,
    item,
    held: listAt(manifest?.object, ...path),
  };
}
