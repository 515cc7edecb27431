import type { ChartObject } from "../../deployment/objects.ts";
import { isCrd } from "../../kube/objects.ts";
import { owningRelease, releaseKey } from "../../release/ownership.ts";
import type { Problem } from "../../rules/rule.ts";
import type { Trace } from "../../trace/trace.ts";
import { markAsOwned } from "../commands/build.ts";
import type { Fixer, Proposal } from "../fixer.ts";
import { named, causesOf } from "../subjects.ts";

export const adopt: Fixer = {
  id: "adopt",
  *propose(problem, { trace }) {
    const existing = unowned(problem).filter(({ ref }) => trace.before.server.get(ref));
    if (existing.length === 0 || !trace.deployer.marksOwnership) return;
    yield {
      title: `Adopt ${named(existing)} into the release with kubectl`,
      before: markAsOwned(existing, trace),
      ...costOfAdopting(existing, trace),
    };
  },
};

export const takeOwnership: Fixer = {
  id: "take-ownership",
  *propose(problem, { trace }) {
    const subjects = unowned(problem);
    if (subjects.length === 0 || !trace.deployer.marksOwnership) return;
    const { cost, lastResort } = costOfAdopting(subjects, trace);
    yield {
      title: "Let Helm adopt what exists, with --take-ownership",
      cost: `${cost} The flag needs Helm 3.17 or later, and takes every object of the chart that exists, whoever owns it.`,
      flags: { takeOwnership: true },
      lastResort,
    };
  },
};

export const forceConflicts: Fixer = {
  id: "force-conflicts",
  *propose(problem, { trace }) {
    const conflicts = causesOf(problem, "refused").filter(
      ({ refusal }) => refusal.reason === "field-conflict",
    );
    const managers = [...new Set(conflicts.flatMap(({ refusal }) => refusal.managers ?? []))];
    if (conflicts.length === 0) return;
    yield {
      title: `Let ${trace.deployer.name} overwrite the conflicting fields, with --force-conflicts`,
      cost: `What ${managers.join(" and ") || "the other manager"} set in those fields is lost, and the flag applies to every object of the chart.`,
      flags: { forceConflicts: true },
    };
  },
};

function unowned(problem: Problem): ChartObject[] {
  return causesOf(problem, "not-owned").map(({ subject }) => subject);
}

function costOfAdopting(
  subjects: ChartObject[],
  { before, deployment, deployer }: Trace,
): Pick<Proposal, "cost" | "lastResort"> {
  const owners = subjects.flatMap(({ ref }) => owningRelease(before.server.get(ref) ?? {}) ?? []);
  const others = [...new Set(owners)].filter((owner) => owner !== releaseKey(deployment));
  const exposed = subjects.some(({ object }) => isCrd(object) && !deployer.keepsOnUninstall(object));
  const costs = [
    "Helm writes the chart's version over what is there.",
    exposed && "From then on an uninstall deletes the CRDs, and every object of their kinds.",
    others.length > 0 &&
      `The release ${others.join(" and ")} still lists them, and would delete them when it is uninstalled.`,
  ];
  return { cost: costs.filter(Boolean).join(" "), lastResort: others.length > 0 };
}
