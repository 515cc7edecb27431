import { apiOf, type ChartObject } from "../../deployment/objects.ts";
import { LONG_RUNNING } from "../../kube/objects.ts";
import type { Problem } from "../../rules/rule.ts";
import { deploying } from "../../sequence/sequence.ts";
import type { Fixer, Proposal, Situation } from "../fixer.ts";
import { inPreviousRelease, named, resourcesOf } from "../subjects.ts";
import { addSwitch, flips, unusedName, valuePath, withAssignments } from "../switches.ts";

export const twoPhases: Fixer = {
  id: "two-phases",
  *propose(problem, situation) {
    const resources = resourcesOf(problem);
    // The first phase would delete those that the release already has.
    if (resources.length === 0 || inPreviousRelease(resources, situation.trace).length > 0) return;
    for (const off of flips(resources, situation.trace)) yield inTwoPhases(problem, situation, off);
    const name = unusedName(resources, situation.trace, "installCustomResources");
    const off = [...new Set(resources.map((resource) => `${valuePath(resource, name)}=false`))];
    yield {
      ...inTwoPhases(problem, situation, off),
      edit: (editor) => addSwitch(editor, resources, situation.trace, name),
    };
  },
};

function inTwoPhases(problem: Problem, { deployment, trace }: Situation, off: string[]): Proposal {
  const resources = resourcesOf(problem);
  const charts = new Set(problem.providers?.map(({ document }) => document.chart));
  const serves = ({ ref, delivery, document }: ChartObject): boolean =>
    LONG_RUNNING.has(ref.kind) && delivery === "template" && charts.has(document.chart);
  const workloads = trace.objects.filter(serves).map(({ ref }) => ref);
  const apis = problem.rule === "runtime-api" ? [...new Set(resources.map(({ ref }) => apiOf(ref)))] : [];
  return {
    title: `${deployment.operation === "install" ? "Install" : "Upgrade"} without ${named(resources)}, wait for the pods, then upgrade with everything`,
    cost: `It takes two ${trace.deployer.name} commands and a wait on each new cluster. Stowage assumes that the pods start and do their job.`,
    before: (chart) => [
      deploying({ ...withAssignments(deployment, off), source: chart }),
      { run: "wait-for-pods", workloads, apis },
    ],
    operation: "upgrade",
    // Without values of its own the upgrade would keep those of the first phase.
    set: off.map((assignment) => assignment.replace(/true$|false$/, (was) => String(was !== "true"))),
    lastResort: true,
  };
}
