// What a change to a stack takes off the cluster.
import { isSpared as argoSpares } from "../deployer/argocd/annotations.ts";
import { isSpared as fluxSpares } from "../deployer/kustomization/kustomization.ts";
import type { Deployment } from "../deployment/deployment.ts";
import { releaseKey } from "../release/ownership.ts";
import type { Part } from "../stack/types.ts";
import type { Member } from "./types.ts";

/** Whether the holder's tool is told to leave the object that declares a part. */
function spares({ part, deployments }: Member, { declaredBy }: Part, option: "Prune" | "Delete"): boolean {
  if (!declaredBy) return false;
  if (part.options.kind === "kustomization") return fluxSpares(declaredBy.object);
  return (
    part.options.kind === "application" &&
    deployments.some(({ deployment }) => argoSpares(declaredBy.object, option, deployment))
  );
}

/** Members of the earlier stack, the last deployed first. helmfile leaves a release that is only struck from the file. */
export function removedBy(earlier: readonly Member[], members: readonly Member[]): Member[] {
  const now = new Map(members.map((member) => [member.part.id, member]));
  const before = new Map(earlier.map((member) => [member.part.id, member]));
  const isPruned = ({ part }: Member): boolean => {
    const [stays, parent] = [now.get(part.id), before.get(part.parent ?? "")];
    if (stays) return stays.part.inactive?.state === "removed";
    // A stack of Flux or Argo CD objects with no parent is itself applied by something that prunes.
    if (!parent) return part.declaredBy !== undefined;
    if (part.options.kind === "application" && part.options.set) return true;
    const holder = now.get(parent.part.id);
    if (!holder) return isRemoved(parent) && !spares(parent, part, "Delete");
    if (spares(holder, part, "Prune")) return false;
    const { options } = holder.part;
    return holder.unread.length === 0 && (!("prune" in options) || options.prune);
  };
  const isRemoved = (member: Member): boolean => {
    const { options } = member.part;
    const takesItsObjects =
      options.kind === "application" ? options.cascades : options.kind !== "kustomization" || options.prune;
    return takesItsObjects && isPruned(member);
  };
  return earlier.filter(isRemoved).reverse();
}

/** Flux uninstalls a release whose name or namespace changes, and prunes all that an emptied Kustomization held. */
export function replacedBy(
  before: Member,
  { part, deployments: [now], unread }: Member,
): Deployment | undefined {
  const old = before.deployments[0]?.deployment;
  const { options } = part;
  if (options.kind === "kustomization") return options.prune && !now && unread.length === 0 ? old : undefined;
  if (options.kind !== "helm-release" || !old || !now) return undefined;
  return releaseKey(old) === releaseKey(now.deployment) ? undefined : old;
}
