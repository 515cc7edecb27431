import { lineAt } from "../goyaml/error.ts";
import { lineOfPath } from "../goyaml/locate.ts";
import { readYaml, YamlError } from "../goyaml/read.ts";
import { InputError } from "../errors/input.ts";
import type { Json } from "../json/value.ts";
import type { TextFile } from "../text/encoding.ts";
import { type Place, RepositoryError } from "./place.ts";

export interface YamlDocument {
  /** Shared, so never changed. */
  content: Json;
  /** Where a key or item stands. The line is that of its nearest ancestor if it is not written. */
  placeOf(...path: (string | number)[]): Place;
}

const NO_CONTENT = /^(?:[ \t]*(?:#[^\n]*)?\r?\n)*[ \t\r]*(?:#[^\n]*)?$/;

/** The documents of a file that are not empty. */
export function readDocuments({ name: file, text }: TextFile): YamlDocument[] {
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
          return (line ??= above + lineOfPath(piece, path));
        },
        document,
        path,
      };
    };
    try {
      const content = readYaml(piece);
      return content === null ? [] : [{ content, placeOf }];
    } catch (error) {
      if (!(error instanceof InputError)) throw error;
      const [line, reason] = error instanceof YamlError ? [error.line, error.reason] : [1, error.message];
      throw new RepositoryError({ file, line: above + line, document, path: [] }, reason);
    }
  });
}
