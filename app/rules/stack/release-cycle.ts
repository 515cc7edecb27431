import { groupBy } from "../../collections/group-by.ts";
import { momentOf } from "../../rollout/schedule.ts";
import type { Rollout } from "../../rollout/types.ts";
import { listed } from "../evidence/phrases.ts";
import { lamp, lampCrd } from "../manual-examples.ts";
import { needed, toolOf } from "./phrases.ts";
import type { StackProblem, StackRule } from "./problem.ts";
import { errorWithout, weigh } from "./standing.ts";

async function cyclesOfNeeds(rollout: Rollout): Promise<StackProblem[]> {
  const cycles = groupBy(
    weigh(rollout).filter(({ standing }) => standing === "cycle"),
    ({ cycle }) => cycle,
  );
  const problems: StackProblem[] = [];
  for (const all of cycles.values()) {
    const [first] = all;
    if (!first) continue;
    const { need, provider } = first;
    const { consumer } = need;
    const names = [...new Set(all.map((each) => each.need.consumer.name))].sort();
    const createsIt = names.length === 1;
    const fails = all.every((each) => !each.need.isSpare);
    const deferring =
      consumer.part.options.kind === "application"
        ? `Give them the sync option SkipDryRunOnMissingResource=true and a later wave than ${provider.name}, or move them to an Application of their own.`
        : `Move them to a Kustomization of their own, which depends on one that waits for ${provider.name}.`;
    problems.push({
      rule: releaseCycle.name,
      severity: fails ? "error" : "warning",
      key: names.join(" "),
      message: createsIt
        ? `${consumer.name} needs ${needed(need)} from ${provider.name}, which it must create first`
        : `${listed(names, 4)} need each other, so no order works`,
      why: `${
        createsIt
          ? `${toolOf(consumer.part)} tries all objects of ${consumer.name} before it writes any. That fails on the missing kind, so ${provider.name} never comes.`
          : "None of them can be written until another has been."
      }${fails ? "" : " This cluster has what they need; a new one would not."}`,
      advice: createsIt
        ? `Keep these objects apart from ${provider.name}. ${deferring}`
        : "Move the CRDs, or the objects that use them, into a release of their own.",
      details:
        all.length > 1
          ? all.map(
              (each) => `${each.need.consumer.name} needs ${needed(each.need)} from ${each.provider.name}`,
            )
          : undefined,
      member: consumer,
      other: provider,
      subjects: all.flatMap((each) => each.need.subjects),
      needs: all.map((each) => each.need),
      at:
        consumer.part.manifests.find(({ object }) => object === need.subjects[0]?.object)?.at ??
        consumer.part.at,
      effect: fails ? "fails" : "none",
      says: fails ? await errorWithout(first) : undefined,
    });
  }
  return problems;
}

function declaredCycles({ members, schedule: { declared } }: Rollout): StackProblem[] {
  const stuck = members.filter(
    (member) =>
      !member.part.inactive && declared.precedes(momentOf(member, "start"), momentOf(member, "start")),
  );
  return [...groupBy(stuck, (member) => declared.componentOf(momentOf(member, "start"))).values()].flatMap(
    (all): StackProblem[] => {
      const member = all.find(({ part }) => part.after.length > 0);
      if (!member) return [];
      const names = all.map(({ name }) => name).sort();
      return [
        {
          rule: releaseCycle.name,
          severity: "error",
          key: `declared ${names.join(" ")}`,
          message: `${listed(names, 4)} ${names.length > 1 ? "wait for each other" : "waits for itself"}, and cannot start`,
          why: "The declared order is a circle. A Kustomization with wait: true also waits for all that it creates.",
          advice: "Remove one of the dependencies.",
          details: all.flatMap(({ name, part }) =>
            part.after.map((other) => `${name} goes after ${other.name}`),
          ),
          member,
          subjects: [],
          needs: [],
          at: member.part.after[0]?.at ?? member.part.at,
          effect: "fails",
        },
      ];
    },
  );
}

export const releaseCycle: StackRule = {
  name: "release-cycle",
  manual: {
    summary: "No order can work, as the repository is laid out.",
    explanation:
      "Releases need each other's CRDs, the declared order is a circle, or an Application or Kustomization holds both a release and an object of that release's kind.",
    example: {
      "helmfile.yaml": "releases:\n  - { name: shop, chart: ./shop }\n  - { name: lamps, chart: ./lamps }\n",
      "lamps/templates/crd.yaml": lampCrd(),
      "lamps/templates/map.yaml":
        "apiVersion: v1\nkind: ConfigMap\nmetadata: { name: lamps, namespace: store }\n",
      "shop/templates/namespace.yaml": "apiVersion: v1\nkind: Namespace\nmetadata: { name: store }\n",
      "shop/templates/lamp.yaml": lamp(),
    },
    flags: "--stack helmfile.yaml",
  },
  find: async (rollout) => [...declaredCycles(rollout), ...(await cyclesOfNeeds(rollout))],
};
