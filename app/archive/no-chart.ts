// Apart from source.ts, which the page's first screen must not load.
import type { ChartSource } from "./types.ts";

/** Stands in where an operation needs only what the cluster holds. */
export const NO_CHART: ChartSource = {
  name: "",
  form: "folder",
  files: new Map(),
  sha256: "",
  packingFaults: [],
};
