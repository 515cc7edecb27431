/** Content by path; paths use "/" and are relative. */
export type Files = ReadonlyMap<string, Uint8Array>;

/** What the user handed over. */
export type Upload =
  { kind: "archive"; name: string; bytes: Uint8Array } | { kind: "folder"; name: string; files: Files };

/** A chart's files, untouched. Never changed: an edit makes a new one that shares the unchanged arrays. */
export interface ChartSource {
  /** The name of the file or folder that it came from. */
  name: string;
  /** Helm applies .helmignore to a folder, and not to an archive. */
  form: "archive" | "folder";
  /**
   * By path from the chart's root, ignored files included. A packed subchart reads as a folder:
   * `charts/db-1.0.0.tgz/Chart.yaml`.
   */
  files: Files;
  /** Of the archive as given; for a folder or an edited chart, of its sorted paths and contents. */
  sha256: string;
  /** Why Helm would refuse the file as it is packed, and how to repack it. */
  packingFaults: PackingFault[];
  /**
   * For a chart from a folder, where its files are kept, from the root of what was handed over. The keys are prefixes in
   * `files`: "" for the chart itself, and `charts/db/` for a `file://` dependency, which is kept elsewhere.
   */
  folders?: ReadonlyMap<string, string>;
  /** The dependencies that were added as `helm dependency build` would add them. */
  unbuilt?: string[];
}

export interface PackingFault {
  cause: string;
  remedy: string;
}
