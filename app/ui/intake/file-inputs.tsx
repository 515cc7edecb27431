import type { ReactNode } from "react";
import { FileInput } from "../controls/file-input.tsx";
import { useStore } from "../store/store.ts";

const INPUTS = {
  chart: { label: "Chart", pick: "file", action: "loadChart" },
  folder: { label: "Chart folder", pick: "folder", action: "loadChart" },
  source: { label: "Source chart", pick: "file", action: "loadBuiltFrom" },
  sourceFolder: { label: "Source chart folder", pick: "folder", action: "loadBuiltFrom" },
  values: { label: "Values files", pick: "files", action: "loadValues" },
  cluster: { label: "Cluster", pick: "files", action: "loadCluster" },
} as const;

export function pickFiles(input: keyof typeof INPUTS): void {
  document.getElementById(`pick-${input}`)?.click();
}

/** They outlive every screen and menu, so that a picker that is open keeps its input. */
export function FileInputs(): ReactNode {
  return Object.entries(INPUTS).map(([name, { label, pick, action }]) => (
    <FileInput
      key={name}
      id={`pick-${name}`}
      aria-label={label}
      pick={pick}
      onFiles={(files) => void useStore.getState()[action](files)}
    />
  ));
}
