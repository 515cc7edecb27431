// The lists of files and inline maps in which helmfile takes values, secrets and patches.
import { type GoMap, type Value, fromJson, isMap, toJson } from "../../gotemplate/value.ts";
import type { Place } from "../../repository/place.ts";
import { parentOf } from "../../repository/repository.ts";
import { withoutEncryption } from "../../repository/stand-ins.ts";
import { shownAddress } from "../../repository/address.ts";
import { type Entry, textOf, valueOf } from "./entries.ts";
import { glob, isRemote, pathOf, textOfFile } from "./paths.ts";
import { type Reading, Refusal } from "./reading.ts";
import { render } from "./render.ts";
import { type Passage, passageOf, readEntries } from "./yaml.ts";

export interface ValuesScope {
  reading: Reading;
  folder: string;
  /** For templates. Each gets its own copy. */
  data(): Value;
  /** Whether `missingFileHandler` lets a file be absent. */
  optional: boolean;
}

/** The first of these that has a `missingFileHandler` decides. */
export function allowsMissingFiles(...owners: (Entry | undefined)[]): boolean {
  return (owners.map((owner) => textOf(owner, "missingFileHandler")).find(Boolean) ?? "Error") !== "Error";
}

/** Each file that an entry names, rendered if it is a template, and handed to `read`. */
export function readFiles<Result>(
  { reading, folder, data, optional }: ValuesScope,
  written: string,
  at: Place,
  read: (passage: Passage, path: string) => Result,
): Result[] {
  const leaveOut = (name: string, why: string): [] => {
    reading.leaveOut(`the values in ${name}`, why, at, "values");
    return [];
  };
  if (isRemote(written)) return leaveOut(shownAddress(written), "Stowage downloads nothing.");
  const results = reading.attempt(`the values in ${written}`, "values", () => {
    const pattern = pathOf(folder, written, at);
    const paths = glob(reading.repository, pattern);
    if (paths.length === 0 && !optional)
      return leaveOut(
        pattern,
        "The file is not in the repository. helmfile fails unless it is there when it runs.",
      );
    return paths.flatMap((path) => {
      if (path.endsWith(".hcl")) return leaveOut(path, "Stowage does not read HCL.");
      const passage = passageOf(path, textOfFile(reading.repository, path, at));
      return [
        read(path.endsWith(".gotmpl") ? render(reading, passage, parentOf(path), data()) : passage, path),
      ];
    });
  });
  return results ?? [];
}

export function mapIn(passage: Passage): GoMap {
  const [first] = readEntries(passage);
  const value = first ? valueOf(first) : new Map();
  if (!isMap(value)) throw new Refusal(passage.placeOf(1), "values must be a map of keys and values");
  return value;
}

export function readMaps(scope: ValuesScope, entry: Entry): GoMap[] {
  const value = valueOf(entry);
  return isMap(value) ? [value] : readFiles(scope, textOf(entry), entry.at, mapIn);
}

export function readSecrets(scope: ValuesScope, entry: Entry): GoMap[] {
  return readMaps(scope, entry).map((map) => {
    scope.reading.standIn(
      `the secrets in ${entry.text || entry.at.file}`,
      "Stowage never decrypts them.",
      entry.at,
    );
    return fromJson(withoutEncryption(toJson(map))) as GoMap;
  });
}
