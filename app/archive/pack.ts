import { packTar } from "modern-tar";
import { archiveIfUnchanged } from "./packed-subcharts.ts";
import { filesUnder } from "./paths.ts";
import type { ChartSource, Files } from "./types.ts";

const OUTERMOST_PACKED = /^(?:charts\/[^/]+\/)*?charts\/[^/]+\.tgz(?=\/)/;

/** A .tgz that Helm takes; the same files give the same bytes. It holds all of them, ignored ones too. */
export async function packChart(source: ChartSource, topFolder: string): Promise<Uint8Array<ArrayBuffer>> {
  return packFiles(source.files, topFolder);
}

/** The files as they lie in the chart's folder: each packed subchart is one .tgz again. */
export async function diskFiles(source: Pick<ChartSource, "files">): Promise<Files> {
  return withSubchartsPacked(source.files);
}

async function withSubchartsPacked(files: Files): Promise<Files> {
  const onDisk = new Map<string, Uint8Array>();
  for (const [path, bytes] of files) {
    const archive = OUTERMOST_PACKED.exec(path)?.[0];
    if (archive === undefined) onDisk.set(path, bytes);
    else if (!onDisk.has(archive)) {
      const inner = filesUnder(`${archive}/`, files);
      const name = archive.replace(/^.*\//, "").replace(/(?:-v?\d+\.\d.*)?\.tgz$/, "");
      onDisk.set(archive, archiveIfUnchanged(inner) ?? (await packFiles(inner, name)));
    }
  }
  return onDisk;
}

async function packFiles(files: Files, topFolder: string): Promise<Uint8Array<ArrayBuffer>> {
  const entries = Array.from(await withSubchartsPacked(files), ([path, body]) => ({
    header: { name: `${topFolder}/${path}`, size: body.length, mtime: new Date(0) },
    body,
  }));
  const tar = new Blob([await packTar(entries)]).stream();
  return new Uint8Array(await new Response(tar.pipeThrough(new CompressionStream("gzip"))).arrayBuffer());
}
