// Why Helm would refuse an archive that can still be read.
import { MAX_HELM_FILE } from "./limits.ts";
import type { PackingFault } from "./types.ts";
import type { Entry, Unpacked } from "./unpack.ts";

const REPACK = "Unpack it and run `helm package` on the chart's folder.";
const DEBRIS = /(?:^|\/)(?:\.DS_Store|Thumbs\.db|desktop\.ini)$|:Zone\.Identifier$|(?:^|\/)__MACOSX\//;
/** Where Helm reads every file as part of the chart. */
const READ_BY_HELM = /^(?:charts\/[^/]+\/)*(?:templates\/|crds\/.*\.(?:ya?ml|json)$|charts\/[^._][^/]*$)/;

export function formatFaults(name: string, format: Unpacked["format"]): PackingFault[] {
  if (format === "tgz") return [];
  if (format === "zip")
    return [{ cause: `${name} is a zip file, and Helm reads only gzipped tar.`, remedy: REPACK }];
  return format === "tar"
    ? [
        {
          cause: `${name} is a tar file that is not gzipped; some browsers unzip a download.`,
          remedy: "Compress it with `gzip`.",
        },
      ]
    : [
        {
          cause: `${name} is gzipped more than once.`,
          remedy: "Run `gunzip` on it once, or download it again.",
        },
      ];
}

/** The path that Helm gives an entry: it drops the first folder, whatever that is called. */
export function pathInHelm(entry: Entry): string {
  return entry.path.replace(/^[^\\/]*[\\/]?/, "");
}

export function layoutFault(name: string, chartYaml: string, stray: string | undefined): PackingFault {
  const found = stray === undefined ? `its Chart.yaml is at ${chartYaml}` : `${stray} lies outside it`;
  return {
    cause: `Helm needs the chart as the one folder at the top of ${name}, but ${found}.`,
    remedy: REPACK,
  };
}

/** What Finder, Explorer and macOS's tar add to a folder. */
export function isDebris(path: string, bytes: Uint8Array): boolean {
  const isAppleDouble =
    bytes[0] === 0 && bytes[1] === 5 && bytes[2] === 0x16 && /(?:^|\/)\._[^/]*$/.test(path);
  return isAppleDouble || DEBRIS.test(path);
}

/** Debris does harm only outside the chart's folder, or where Helm reads it. */
export function debrisFaults(name: string, root: string, debris: string[]): PackingFault[] {
  const harmful = debris.find((path) =>
    path.startsWith(root) ? READ_BY_HELM.test(path.slice(root.length)) : !path.includes("/"),
  );
  if (harmful === undefined) return [];
  return [
    {
      cause: `${name} holds files that macOS or Windows added, such as ${harmful}, and Helm fails on them.`,
      remedy: "Delete them and pack the chart with `helm package`; on macOS, `tar` needs COPYFILE_DISABLE=1.",
    },
  ];
}

/** Helm's refusal of any other large file is modelled where the chart is loaded, which never sees this one packed. */
export function packedSubchartFaults(path: string, bytes: Uint8Array): PackingFault[] {
  if (bytes.length <= MAX_HELM_FILE) return [];
  return [
    {
      cause: `${path} is larger than the 5 MiB that Helm allows for one file.`,
      remedy: "Unpack the subchart into a folder under charts/.",
    },
  ];
}
