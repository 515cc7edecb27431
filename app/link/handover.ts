// What `stowage open` hands to the page. The page may fetch nothing, so it comes as a module, at a secret path.
import type { Upload } from "../archive/types.ts";
import type { Charts, Settings } from "../flags/settings.ts";
import type { StackChoice } from "../stack/types.ts";
import { type TextFile, bytesOfBinary } from "../text/encoding.ts";

export interface HandedChart {
  upload: Upload;
  /** Which chart, where the upload has several. */
  pick?: string;
  /** Set where the upload is a repository. */
  stack?: { choice: StackChoice; choices: StackChoice[] };
}

export interface Handover {
  charts: Partial<Record<keyof Charts, HandedChart>>;
  /** For a stack: those that it names by repository and version. */
  givenCharts?: { upload: Upload; name: string; version: string }[];
  picks: Pick<Settings, "operation" | "helm" | "kubeVersion"> & Partial<Pick<Settings, "deployer">>;
  declaration?: Settings["declaration"];
  flagsLine: string;
  /** With `cluster`, the files that `flagsLine` names. */
  valuesFiles: TextFile[];
  cluster: TextFile[];
}

/** From the page's own address. */
export function handoverPath(token: string): string {
  return `opened/${token}.js`;
}

/** The module exports one string, so nothing in a chart can become code. */
export function handoverModule(handover: Handover, toBase64: (bytes: Uint8Array) => string): string {
  const json = JSON.stringify(handover, function (this: Record<string, unknown>, key, value: unknown) {
    // A Buffer has turned itself into JSON by now.
    const given = this[key];
    if (given instanceof Uint8Array) return { $bytes: toBase64(given) };
    return given instanceof Map ? { $map: [...given] } : value;
  });
  return `export default ${JSON.stringify(json)};\n`;
}

function revived(_: string, value: { $bytes?: string; $map?: [string, unknown][] } | null): unknown {
  if (value?.$bytes !== undefined) return bytesOfBinary(atob(value.$bytes));
  return value?.$map ? new Map(value.$map) : value;
}

export function readHandover(json: string): Handover {
  return JSON.parse(json, revived) as Handover;
}
