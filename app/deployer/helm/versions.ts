import type { HelmVersion } from "../../helm/types.ts";
import { type Wording, HELM_3_WORDING, HELM_2_WORDING, HELM_4_WORDING } from "./wording.ts";

/** How Helm 2.17, 3.19 and 4.2 differ in deploying a chart. A tool that is built on Helm brings its own. */
export interface OperationTraits {
  name: string;
  fieldManager: string;
  wording: Wording;
  /** Whether it is the Helm with a server of its own, an older command line, and crd-install hooks. */
  tiller: boolean;
  /** Whether the release's record goes into the release's namespace, and not Tiller's or a HelmRelease's. */
  recordsInNamespace: boolean;
  /** Whether `--wait` watches each object's status, crds/ included. If not, it always waits for crds/, less strictly. */
  watchesStatus: boolean;
  /** Whether objects are marked as a release's, and adopted when they bear its marks. */
  ownershipMarks: boolean;
  serverSideApply: boolean;
  /** Whether hooks are deleted before creation by default, and CRDs spared by every delete policy. */
  safeHookPolicies: boolean;
  /** Whether a file in crds/ can use a kind that an earlier one defined. */
  rediscoversBetweenCrdFiles: boolean;
  /** Whether `install --dry-run=client` leaves the cluster out altogether. */
  offlineDryRun: boolean;
  /** Whether an upgrade fails where it cannot delete what left the chart, or only logs that. */
  failsOnUndeleted: boolean;
  /** What `--force` does: replace every object, or delete and create each one that cannot be patched. */
  force: "replaces" | "recreates";
  /** Whether any `helm.sh/resource-policy` but `delete` keeps an object, in every operation. */
  keepsUnlessDelete: boolean;
}

const HELM_3: OperationTraits = {
  name: "Helm",
  fieldManager: "helm",
  wording: HELM_3_WORDING,
  tiller: false,
  recordsInNamespace: true,
  watchesStatus: false,
  ownershipMarks: true,
  serverSideApply: false,
  safeHookPolicies: true,
  rediscoversBetweenCrdFiles: false,
  offlineDryRun: false,
  failsOnUndeleted: false,
  force: "replaces",
  keepsUnlessDelete: false,
};

export const OPERATION_TRAITS: Record<HelmVersion, OperationTraits> = {
  2: {
    ...HELM_3,
    wording: HELM_2_WORDING,
    tiller: true,
    recordsInNamespace: false,
    ownershipMarks: false,
    safeHookPolicies: false,
    force: "recreates",
    keepsUnlessDelete: true,
  },
  3: HELM_3,
  4: {
    ...HELM_3,
    wording: HELM_4_WORDING,
    watchesStatus: true,
    serverSideApply: true,
    rediscoversBetweenCrdFiles: true,
    offlineDryRun: true,
    failsOnUndeleted: true,
  },
};
