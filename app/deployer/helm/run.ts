import type { Cluster } from "../../cluster/cluster.ts";
import type { Deployment } from "../../deployment/deployment.ts";
import type { ReadCrdFile } from "../../deployment/objects.ts";
import { releaseKey } from "../../release/ownership.ts";
import type { Release } from "../../release/release.ts";
import type { Renderer } from "../../trace/profile.ts";
import { type StepName, Run } from "../run.ts";
import { rendererOf } from "./profile.ts";
import type { OperationTraits } from "./versions.ts";

export const CRDS: StepName = { label: "crds/", role: "write", phase: "crds" };
export const RENDER: StepName = { label: "Render", role: "check", phase: "render" };
export const CHECK: StepName = { label: "Check", role: "check", phase: "check" };
export const RELEASE: StepName = { label: "Release", role: "write", phase: "release" };
export const PRUNE: StepName = { label: "Prune", role: "delete", phase: "prune" };

export class HelmRun extends Run {
  serverSide: boolean;
  /** For a tool that deals with crds/ itself, on an install and on an upgrade. */
  applyCrdsFolder?: (run: HelmRun, files: ReadCrdFile[]) => Promise<void>;
  /** The release's last revision, whatever its status. */
  readonly last: Release | undefined;

  constructor(
    before: Cluster,
    deployment: Deployment,
    readonly traits: OperationTraits,
    readonly render: Renderer = rendererOf(traits),
  ) {
    const { prefix, noSuchKind } = traits.wording;
    super(before, deployment, { prefix: prefix[deployment.operation], noSuchKind });
    this.last = before.releases.get(releaseKey(deployment));
    this.serverSide = traits.serverSideApply && !deployment.flags.clientSide;
  }
}
