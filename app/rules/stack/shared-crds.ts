// `duplicate-crd` between parts: two builds of one CRD, or two parts that both keep it.
import { groupBy } from "../../collections/group-by.ts";
import { type ChartObject, crdsAmong } from "../../deployment/objects.ts";
import type { Member, Rollout } from "../../rollout/types.ts";
import { duplicateCrd } from "../duplicate-crd.ts";
import { crdDifference, differenceLines, differs } from "../evidence/crd-difference.ts";
import { namedCrds, someOf } from "../evidence/phrases.ts";
import { liveCopy } from "../evidence/suppliers.ts";
import type { StackProblem } from "./problem.ts";

interface Copy {
  member: Member;
  crd: ChartObject;
}

/** Whether its tool goes on applying the CRD, and may delete it. Helm writes crds/ once. */
function isKept({ member, crd }: Copy): boolean {
  return crd.delivery === "template" || member.part.options.kind === "application";
}

export function sharedCrds({ members, clusters }: Rollout): StackProblem[] {
  const copies = members.flatMap((member) => crdsAmong(member.objects).map((crd) => ({ member, crd })));
  const clashes = [
    ...groupBy(copies, ({ member, crd }) => `${member.part.cluster} ${crd.ref.name}`).values(),
  ].flatMap(([first, ...rest]) =>
    rest.flatMap((second) => {
      // Helm refuses to take over another release's object, which is `ownership-conflict`.
      const isRefused = second.member.traces.some(({ failures }) =>
        failures.some(({ cause }) => cause.kind === "not-owned" && cause.subject.label === second.crd.label),
      );
      if (!first || first.member === second.member || isRefused) return [];
      const difference = crdDifference(first.crd.object, second.crd.object);
      const fights = isKept(first) && isKept(second);
      return differs(difference) || fights ? [{ first, second, difference, fights }] : [];
    }),
  );
  return [
    ...groupBy(clashes, ({ first, second }) => `${first.member.name} and ${second.member.name}`),
  ].flatMap(([both, all]): StackProblem[] => {
    const differing = all.filter(({ difference }) => differs(difference));
    const [clash] = [...differing, ...all];
    if (!clash) return [];
    const { first, second, fights } = clash;
    const subjects = (differing.length > 0 ? differing : all).map((each) => each.second.crd);
    const { names, pick } = namedCrds(subjects);
    const cluster = clusters.get(first.member.part.cluster ?? "");
    const live = cluster && liveCopy(cluster, first.crd.object);
    const winner = live && differs(crdDifference(live, first.crd.object)) ? second : first;
    const diff = differing
      .slice(0, 3)
      .flatMap(({ difference, second: { crd } }) => [
        `--- ${first.member.name}`,
        `+++ ${second.member.name}`,
        `@@ ${crd.ref.name} @@`,
        ...someOf(differenceLines(difference), 30),
      ]);
    return [
      {
        rule: duplicateCrd.name,
        severity: "warning",
        key: both,
        message:
          differing.length > 0 ? `${both} hold different builds of ${names}` : `${both} both own ${names}`,
        why: fights
          ? `A cluster holds one CRD of each name. Each undoes what the other wrote, and removing either can delete ${pick("it", "them")}.`
          : `A cluster holds one CRD of each name, and which build that is depends on the order. Here it is that of ${winner.member.name}.`,
        advice: "Keep the CRDs in one of them, at the newest build, and switch them off in the other.",
        diff: diff.join("\n") || undefined,
        member: second.member,
        other: first.member,
        subjects,
        needs: [],
        at: second.member.part.at,
        effect: "none",
      },
    ];
  });
}
