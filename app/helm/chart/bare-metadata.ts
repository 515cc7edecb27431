import type { Metadata } from "./types.ts";

/** For a chart of which no Chart.yaml is at hand. */
export function bareMetadata(known: Partial<Metadata>): Metadata {
  return {
    name: "",
    home: "",
    version: "",
    description: "",
    icon: "",
    apiVersion: "v2",
    condition: "",
    tags: "",
    appVersion: "",
    deprecated: false,
    kubeVersion: "",
    type: "",
    ...known,
  };
}
