import { structuredPatch, type StructuredPatchHunk } from "diff";
import { sameBytes } from "../../archive/source.ts";
import type { Files } from "../../archive/types.ts";

/** A file that is new, gone, changed or renamed. */
export interface FileChange {
  from?: { path: string; bytes: Uint8Array };
  to?: { path: string; bytes: Uint8Array };
}

/** Past this, finding the shortest diff takes too long, and the file is shown as replaced. */
const MOST_EDITED_LINES = 2000;

const exactText = new TextDecoder("utf-8", { ignoreBOM: true });

const stem = (path: string): string => path.replace(/^.*\/|\.[^/]*$/g, "");

/** A file that goes while one with its content or its name comes has been renamed. */
export function changesBetween(before: Files, after: Files): FileChange[] {
  const gone = new Map([...before].filter(([path]) => !after.has(path)));
  const byContent = new Map([...gone].map(([path, bytes]) => [bytes, path]));
  const byStem = new Map([...gone.keys()].map((path) => [stem(path), path]));
  const changes: FileChange[] = [];
  for (const [path, bytes] of after) {
    const old = before.get(path);
    if (old && sameBytes(old, bytes)) continue;
    const oldPath = old ? path : (byContent.get(bytes) ?? byStem.get(stem(path)) ?? path);
    const oldBytes = old ?? gone.get(oldPath);
    gone.delete(oldPath);
    changes.push({ from: oldBytes && { path: oldPath, bytes: oldBytes }, to: { path, bytes } });
  }
  return [...changes, ...Array.from(gone, ([path, bytes]) => ({ from: { path, bytes } }))];
}

function quoted(path: string): string {
  if (/^[\w./+@=,-]+$/.test(path)) return path;
  const octal = (character: string): string => `\\${character.charCodeAt(0).toString(8).padStart(3, "0")}`;
  return `"${path.replace(/["\\]|[^ -~\u0080-\uffff]/g, octal)}"`;
}

/** Git's lines about a file, up to its content. */
export function headerLines({ from, to }: FileChange): string[] {
  const [old, fresh] = [from?.path ?? to?.path ?? "", to?.path ?? from?.path ?? ""];
  return [
    `diff --git ${quoted(`a/${old}`)} ${quoted(`b/${fresh}`)}`,
    ...(from ? [] : ["new file mode 100644"]),
    ...(to ? [] : ["deleted file mode 100644"]),
    ...(old === fresh ? [] : [`rename from ${quoted(old)}`, `rename to ${quoted(fresh)}`]),
  ];
}

export function hunkLines({ from, to }: FileChange): string[] {
  if (from?.bytes === to?.bytes) return [];
  const [old, fresh] = [exactText.decode(from?.bytes), exactText.decode(to?.bytes)];
  if (old === fresh) return [];
  const found =
    old &&
    fresh &&
    structuredPatch("", "", old, fresh, "", "", { context: 3, maxEditLength: MOST_EDITED_LINES });
  return [
    `--- ${from ? quoted(`a/${from.path}`) : "/dev/null"}`,
    `+++ ${to ? quoted(`b/${to.path}`) : "/dev/null"}`,
    ...(found ? found.hunks : [replaced(old, fresh)]).flatMap(
      ({ oldStart, oldLines, newStart, newLines, lines }) => [
        `@@ -${oldLines ? oldStart : oldStart - 1},${oldLines} +${newLines ? newStart : newStart - 1},${newLines} @@`,
        ...lines,
      ],
    ),
  ];
}

function replaced(old: string, fresh: string): StructuredPatchHunk {
  const side = (text: string, sign: string): { count: number; lines: string[] } => {
    const lines = text
      ? text
          .replace(/\n$/, "")
          .split("\n")
          .map((line) => sign + line)
      : [];
    return {
      count: lines.length,
      lines: /(^|\n)$/.test(text) ? lines : [...lines, "\\ No newline at end of file"],
    };
  };
  const [minus, plus] = [side(old, "-"), side(fresh, "+")];
  return {
    oldStart: 1,
    oldLines: minus.count,
    newStart: 1,
    newLines: plus.count,
    lines: [...minus.lines, ...plus.lines],
  };
}

const LINES_PER_FILE = 60;
const LINES_IN_ALL = 100;

/** A diff to read, not to apply: it looks into packed subcharts, and cuts what is long. */
export function readableDiff(before: Files, after: Files): string {
  const changes = changesBetween(before, after);
  const lines: string[] = [];
  for (const [index, change] of changes.entries()) {
    if (lines.length >= LINES_IN_ALL) {
      lines.push(`… and ${changes.length - index} more files, which are in the patch`);
      break;
    }
    const hunks = hunkLines(change);
    const most = change.from && change.to ? LINES_PER_FILE : LINES_PER_FILE / 3;
    const shown =
      hunks.length > most + 5 ? [...hunks.slice(0, most), `… and ${hunks.length - most} more lines`] : hunks;
    lines.push(
      ...headerLines(change),
      ...shown.map((line) => line.replace(/\r$/, "").replace(/^(.{160}\S*)\s.*/, "$1 …")),
    );
  }
  return lines.map((line) => `${line}\n`).join("");
}
