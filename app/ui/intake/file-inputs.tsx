import type { ReactNode } from "react";
import { FileInput } from "../controls/file-input.tsx";
import { loadBuiltFrom, loadChart, loadCluster, loadValues } from "./load.ts";

const INPUTS = {
  chart: { label: "Chart", pick: "file", load: loadChart },
  folder: { label: "Chart folder", pick: "folder", load: loadChart },
  source: { label: "Source chart", pick: "file", load: loadBuiltFrom },
  sourceFolder: { label: "Source chart folder", pick: "folder", load: loadBuiltFrom },
  values: { label: "Values files", pick: "files", load: loadValues },
  cluster: { label: "Cluster", pick: "files", load: loadCluster },
} as const;

export function pickFiles(input: keyof typeof INPUTS): void {
  document.getElementById(`pick-${input}`)?.click();
}

/** They outlive every screen and menu, so that a picker that is open keeps its input. */
export function FileInputs(): ReactNode {
  return Object.entries(INPUTS).map(([name, { label, pick, load }]) => (
    <FileInput key={name} id={`pick-${name}`} aria-label={label} pick={pick} onFiles={load} />
  ));
}
