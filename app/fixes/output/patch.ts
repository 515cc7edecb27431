import { sha1 } from "@noble/hashes/legacy.js";
import { bytesToHex } from "@noble/hashes/utils.js";
import { zlibSync } from "fflate";
import type { ChartSource } from "../../archive/types.ts";
import { toBytes, toText } from "../../text/encoding.ts";
import { headerLines, hunkLines, type FileChange } from "./diff.ts";
import { sourceChanges } from "./source-changes.ts";

/** A patch for `git apply`, or "" if no file differs. An edited packed subchart is a binary change to its .tgz. */
export async function gitPatch(before: ChartSource, after: ChartSource): Promise<string> {
  const { start, changes } = await sourceChanges(before, after);
  if (changes.length === 0) return "";
  const lines = changes.flatMap((change) => [
    ...headerLines(change),
    ...(isBinary(change) ? binaryLines(change) : hunkLines(change)),
  ]);
  const [folder, example] =
    start === (before.folders?.get("") ?? "")
      ? ["the chart's folder", "CHART"]
      : ["the nearest folder that holds both the chart and its changed file:// dependencies", "FOLDER"];
  return [
    `Paths start at ${folder}. From the root of the repository that holds it:`,
    "",
    `    git apply --directory=PATH/TO/${example} changes.patch`,
    "",
    ...lines,
    "",
  ].join("\n");
}

/** Of text files. Git takes paths under its own headers from the top of the checkout; these it takes from where it runs. */
export function plainPatch(changes: FileChange[]): string {
  const withoutRenames = changes.flatMap(({ from, to }): FileChange[] =>
    from && to && from.path !== to.path ? [{ from }, { to }] : [{ from, to }],
  );
  return withoutRenames
    .flatMap(hunkLines)
    .map((line) => `${line}\n`)
    .join("");
}

function isBinary({ from, to }: FileChange): boolean {
  return (
    from?.bytes !== to?.bytes && [from, to].some((file) => file && /[\0\ufffd]/.test(toText(file.bytes)))
  );
}

function binaryLines({ from, to }: FileChange): string[] {
  const content = to?.bytes ?? new Uint8Array();
  const deflated = zlibSync(content);
  const rows = Array.from({ length: Math.ceil(deflated.length / ROW_BYTES) }, (_, row) =>
    base85Row(deflated.subarray(row * ROW_BYTES, (row + 1) * ROW_BYTES)),
  );
  return [
    `index ${blobId(from?.bytes)}..${blobId(to?.bytes)}`,
    "GIT binary patch",
    `literal ${content.length}`,
    ...rows,
    "",
  ];
}

function blobId(bytes: Uint8Array | undefined): string {
  return bytes
    ? bytesToHex(
        sha1
          .create()
          .update(toBytes(`blob ${bytes.length}\0`))
          .update(bytes)
          .digest(),
      )
    : "0".repeat(40);
}

const ROW_BYTES = 52;
const LETTERS = "ABCDEFGHIJKLMNOPQRSTUVWXYZabcdefghijklmnopqrstuvwxyz";
const DIGITS = `0123456789${LETTERS}!#$%&()*+-;<=>?@^_\`{|}~`;

/** A letter for the number of bytes, then five digits for each four of them. */
function base85Row(bytes: Uint8Array): string {
  let row = LETTERS.charAt(bytes.length - 1);
  for (let at = 0; at < bytes.length; at += 4) {
    const word = [0, 1, 2, 3].reduce((sum, index) => sum * 256 + (bytes[at + index] ?? 0), 0);
    row += [4, 3, 2, 1, 0].map((power) => DIGITS.charAt(Math.floor(word / 85 ** power) % 85)).join("");
  }
  return row;
}
