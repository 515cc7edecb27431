import { lineAt } from "../goyaml/error.ts";
import { lineOfPath } from "../goyaml/locate.ts";
import { readYaml, YamlError } from "../goyaml/read.ts";
import { InputError } from "../errors/input.ts";
import { type Json, valueAt } from "../json/value.ts";
import type { TextFile } from "../text/encoding.ts";
import { type Place, RepositoryError } from "./place.ts";

export interface YamlDocument {
  /** Shared, so never changed. */
  content: Json;
  /** Where a key or item stands. The line is that of its nearest ancestor if it is not written. */
  placeOf: (...path: (string | number)[]) => Place;
}

const NO_CONTENT = /^(?:[ \t]*(?:#[^\n]*)?\r?\n)*[ \t\r]*(?:#[^\n]*)?$/;

/** The documents of a file that are not empty. */
export function readDocuments(
  { name: file, text }: TextFile,
  read: (text: string) => Json = readYaml,
): YamlDocument[] {
  const pieces = text.split(/(?<=\n)(?=---(?:\s|$))/);
  // Comments above the first `---` are no document of their own.
  const skipped = pieces.length > 1 && NO_CONTENT.test(pieces[0] ?? "") ? 1 : 0;
  let nextLine = 1;
  return pieces.flatMap((piece, index) => {
    const above = nextLine - 1;
    nextLine += lineAt(piece, piece.length) - 1;
    const document = Math.max(0, index - skipped);
    const placeOf = (...path: (string | number)[]): Place => {
      let line: number | undefined;
      return {
        file,
        // Finding a line parses the document again, and few are ever asked for.
        get line(): number {
          return (line ??= above + (path.length > 0 ? lineOfPath(piece, path) : firstLine(piece)));
        },
        document,
        path,
      };
    };
    try {
      const content = read(piece);
      return content === null ? [] : [{ content, placeOf }];
    } catch (error) {
      if (!(error instanceof InputError)) throw error;
      const [line, reason] = error instanceof YamlError ? [error.line, error.reason] : [1, error.message];
      throw new RepositoryError({ file, line: above + line, document, path: [] }, reason);
    }
  });
}

/** Below the marker and any comments. */
function firstLine(text: string): number {
  return lineAt(text, text.search(/^(?!---[ \t]*(?:#|$))[ \t]*[^#\s]/m));
}

/** What stands at a path of a document, as a document of its own; its content is null if nothing does. */
export function partOf({ content, placeOf }: YamlDocument, ...path: (string | number)[]): YamlDocument {
  return { content: valueAt(content, path) ?? null, placeOf: (...rest) => placeOf(...path, ...rest) };
}

/** The items of the list at a path. */
export function itemsOf(document: YamlDocument, ...path: (string | number)[]): YamlDocument[] {
  const list = valueAt(document.content, path);
  return Array.isArray(list) ? list.map((_, index) => partOf(document, ...path, index)) : [];
}

/** A scalar as it was written, such as a version that YAML took for a number; "" for anything else. */
export function wordAt(content: Json | undefined, ...path: string[]): string {
  const value = valueAt(content, path);
  return value === undefined || typeof value === "object" ? "" : String(value);
}
