// What `stowage open` hands to the page. The page may fetch nothing, so it comes as a module, at a secret path.
import type { Upload } from "../archive/types.ts";
import type { Charts, Settings } from "../flags/settings.ts";
import { type TextFile, bytesOfBinary } from "../text/encoding.ts";

export interface Handover {
  charts: Partial<Record<keyof Charts, { upload: Upload; pick?: string }>>;
  picks: Pick<Settings, "operation" | "helm" | "kubeVersion">;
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

export function readHandover(json: string): Handover {
  return JSON.parse(json, (_, value: { $bytes?: string; $map?: [string, unknown][] } | null) =>
    value?.$bytes === undefined
      ? value?.$map
        ? new Map(value.$map)
        : value
      : bytesOfBinary(atob(value.$bytes)),
  ) as Handover;
}
