// Where a finding is on disk, and in the repository that a code host shows.
import { readFileSync } from "node:fs";
import path from "node:path";
import type { ChartSource } from "../../archive/types.ts";
import { IN_ARCHIVE, placeOnLine, quotedLine, type SarifPlace } from "../../exports/sarif-place.ts";
import type { Finding, Report } from "../../report/types.ts";
import { savedText } from "../../text/encoding.ts";
import { gitRootAround, isWithin } from "../checkout.ts";
import type { Prediction } from "../prediction.ts";
import type { Check } from "./check.ts";
import { chartsBelow } from "./charts-below.ts";
import { absolute, isFile, wayTo, withSlashes } from "./paths.ts";

/** The folders that a report's paths start at, by the prefix that each has in them. None for an archive. */
type Folders = [prefix: string, folder: string][];

function foldersOf({ folders = new Map(), unbuilt }: ChartSource, location: string): Folders {
  // A chart that was given its dependencies was read again from the root of the disk.
  const start = unbuilt ? path.parse(path.resolve(location)).root : location;
  return [...folders].map(([prefix, folder]) => [prefix, path.join(start, folder)]);
}

/** From the root of the checkout that the command runs in, or else of the file's own. */
export function inRepository(location: string): string {
  const real = absolute(location);
  const root = [absolute("."), real].map(gitRootAround).find((each) => each && isWithin(each, real));
  return root ? withSlashes(path.relative(root, real)) : wayTo(location);
}

/** The archive that was checked: `location`, or the one that was picked from that folder. */
function archiveAt(location: string, pick = ""): string {
  if (location === "-" || isFile(location)) return location;
  return chartsBelow(location).find((chart) => chart.endsWith(pick)) ?? location;
}

function linesOf(file: string): string[] {
  return isFile(file) && !/\.(?:tgz|gz|tar|zip)$/.test(file)
    ? savedText(readFileSync(file)).split(/\r?\n/)
    : [];
}

function placeAt(file: string, find: (lines: string[]) => number, column?: number): SarifPlace {
  const lines = linesOf(file);
  const index = Math.max(0, find(lines));
  return placeOnLine(inRepository(file), index + 1, lines[index], column);
}

/** `home` is the file that stands for the whole: the Chart.yaml, the archive, or the stack's own file. */
function placeOnDisk(finding: Finding, folders: Folders, home: string): SarifPlace {
  const { source } = finding;
  if (!source) return placeAt(home, () => 0);
  const [prefix, folder] =
    folders.filter(([start]) => source.file.startsWith(start)).sort(([a], [b]) => b.length - a.length)[0] ??
    [];
  if (prefix === undefined || folder === undefined)
    return { ...placeAt(home, () => 0), standsIn: IN_ARCHIVE };
  const inFolder = source.file.slice(prefix.length);

  // A packed subchart has no lines, and is seldom in Git, so its entry among the dependencies stands for it.
  const [, parent = "", packed] = /^(.*?)charts\/([^/]+?)(?:-v?\d+\.\d[^/]*)?\.tgz\//.exec(inFolder) ?? [];
  if (packed) {
    const manifest = path.join(folder, parent, "Chart.yaml");
    const names = (line: string): boolean =>
      line
        .split(/[\s"',{}]+/)
        .join(" ")
        .concat(" ")
        .includes(` name: ${packed} `);
    return {
      ...placeAt(isFile(manifest) ? manifest : home, (lines) => lines.findIndex(names)),
      standsIn: IN_ARCHIVE,
    };
  }

  const file = path.join(folder, inFolder);
  const quoted = quotedLine(finding)?.replace(/…$/, "").trimEnd() ?? "";
  const isQuoted = (line: string | undefined): boolean => line?.startsWith(quoted) ?? false;
  if (isQuoted(linesOf(file)[Math.max(0, source.line - 1)]))
    return placeAt(file, () => source.line - 1, source.column);
  const place = isFile(file) ? placeAt(file, (lines) => lines.findIndex(isQuoted)) : placeAt(home, () => 0);
  return { ...place, standsIn: "in the earlier version or outside this repository" };
}

/** The place of each finding, and the way to the folder that the report's paths start at. */
export function locate(
  { findings, stack }: Report,
  { diagnosis, root = "." }: Prediction,
  { name, args }: Check,
): { places: SarifPlace[]; folder?: string } {
  const folders: Folders =
    "rollout" in diagnosis ? [["", root]] : foldersOf(diagnosis.deployment.source, name.path);
  const own = folders[0]?.[1];
  const homeOf = ({ parts }: Finding): string => {
    // A running release is checked without a chart.
    if (args.operands.length === 0 && !stack) return args.last("cluster") ?? name.path;
    if (own === undefined) return archiveAt(name.path, args.last("pick"));
    const part = stack?.parts.find((each) => each.name === parts?.[0]) ?? stack?.parts[0];
    return path.join(own, part?.source.file ?? stack?.path ?? "Chart.yaml");
  };
  return {
    places: findings.map((finding) => placeOnDisk(finding, folders, homeOf(finding))),
    folder: own && wayTo(own) !== "." ? wayTo(own) : undefined,
  };
}
