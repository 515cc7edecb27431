// What might mend each problem of a stack, best first. Only a trial tells.
import type { Repository } from "../../repository/repository.ts";
import { momentOf } from "../../rollout/schedule.ts";
import type { Member, Rollout } from "../../rollout/types.ts";
import type { StackProblem } from "../../rules/stack/problem.ts";
import type { Dependency } from "../../stack/types.ts";
import { orderApplications, syncOption } from "./argocd.ts";
import { orderFluxParts, referenceTo } from "./flux.ts";
import { needOn, orderReleases } from "./helmfile.ts";
import { type Pair, type Proposal, setField, together } from "./proposal.ts";

function without(member: Member, { name, at }: Dependency): Proposal {
  return {
    id: `drop ${name}`,
    title: `Let ${member.name} no longer wait for ${name}`,
    cost: "Its objects show no need of that. Check that there is no other reason for this order.",
    changes: () => [{ op: "remove", at, path: [] }],
  };
}

/** A dependency that names no part, where one part has that name in another namespace. */
function respelt({ members }: Rollout, member: Member, { name, id, at }: Dependency): Proposal[] {
  const kind = member.part.options.kind;
  const [meant, ...others] = members.filter(
    ({ part }) => part.options.kind === kind && id.split("/").at(-1) === part.name,
  );
  if (!meant || others.length > 0 || meant.part.id === id) return [];
  const value = kind === "helmfile" ? needOn(member, meant) : referenceTo(member, meant);
  return [
    {
      id: "namespace",
      title: `Name ${name} with its namespace`,
      cost: "None.",
      changes: () => [{ op: "set", at, path: [], value }],
    },
  ];
}

function ordering(rollout: Rollout, repository: Repository, consumer: Member, provider: Member): Proposal[] {
  const byId = new Map(rollout.members.map((member) => [member.part.id, member]));
  const lineage = (member: Member | undefined): Member[] =>
    member ? [member, ...lineage(byId.get(member.part.parent ?? ""))] : [];
  const needs = rollout.needs.filter(
    (need) => need.consumer === consumer && need.providers.includes(provider),
  );
  const misspelt: Pair["misspelt"] = (from, to) =>
    from.part.after.find(({ id }) => !byId.has(id) && id.split("/").at(-1) === to.part.name);
  const pair: Pair = { consumer, provider, needs, repository, misspelt, lineage };
  const order = {
    helmfile: orderReleases,
    argocd: orderApplications,
    flux: orderFluxParts,
    manifests: () => [],
    charts: () => [],
  }[rollout.stack.tool];
  const above = new Set(lineage(consumer).map(({ part }) => part.id));
  const reversed = lineage(provider).flatMap((member) =>
    member.part.after.filter(({ id }) => above.has(id)).map((each) => without(member, each)),
  );
  return order(pair).map((proposal) => together(proposal, ...reversed));
}

export function proposalsBetween(
  problem: StackProblem,
  rollout: Rollout,
  repository: Repository,
): Proposal[] {
  const { member, other, needs, at } = problem;
  if (other && needs.length > 0) return ordering(rollout, repository, member, other);
  const dependency = member.part.after.find((each) => each.at === at);
  if (!dependency) return [];
  if (problem.rule !== "release-cycle") return respelt(rollout, member, dependency);
  const { declared } = rollout.schedule;
  const isNeeded = (from: Member, to: Member): boolean =>
    rollout.needs.some(({ consumer, providers }) => consumer === from && providers.includes(to));
  const cycleOf = (each: Member): number | undefined => declared.componentOf(momentOf(each, "start"));
  const circle = rollout.members.filter((each) => cycleOf(each) === cycleOf(member));
  return circle.flatMap((from) =>
    from.part.after
      .filter(({ id }) => circle.some((to) => to.part.id === id && !isNeeded(from, to)))
      .map((each) => without(from, each)),
  );
}

/** For a problem within one part, the option of its tool that is there for it. */
export function proposalsWithin(rule: string, member: Member, repository: Repository): Proposal[] {
  const { options, declaredBy } = member.part;
  if (options.kind === "application" && rule === "too-large-to-apply")
    return [
      syncOption(
        repository,
        member,
        "ServerSideApply=true",
        "Argo CD then takes over every field that it sets.",
      ),
    ];
  if (options.kind !== "helm-release" || rule !== "crd-not-upgraded") return [];
  return [
    {
      id: "create-replace",
      title: `Set upgrade.crds: CreateReplace on ${member.name}`,
      cost: "Each upgrade then replaces the CRDs of crds/, and a rollback does not put them back.",
      changes: () => [setField(repository, declaredBy, ["spec", "upgrade", "crds"], "CreateReplace")],
    },
  ];
}
