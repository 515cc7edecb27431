import type { TextFile } from "../text/encoding.ts";
import type { AcceptedEntry } from "./accepted.ts";

/** What the page takes from the `.stowage.yaml` of a dropped folder. Plain data. */
export interface DroppedConfig {
  file: string;
  deployer?: string;
  kubeVersion?: string;
  /** With the CRDs of each prerequisite. */
  cluster: TextFile[];
  apiVersions: string[];
  accepted: AcceptedEntry[];
}
