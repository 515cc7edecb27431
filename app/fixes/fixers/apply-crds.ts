import { absentFromCluster, applyCrds, markAsOwned } from "../commands/build.ts";
import type { Fixer } from "../fixer.ts";
import { crdsOf, named } from "../subjects.ts";

/** Puts the chart's CRDs into the cluster before Helm looks for their kinds. */
export const applyCrdsFirst: Fixer = {
  id: "apply-crds",
  *propose(problem, { scenario, trace }) {
    const crds = crdsOf(problem, trace);
    const absent = absentFromCluster(crds, trace);
    const rendered = new Set(trace.objects);
    if (crds.length === 0) return;
    const claimed = absent.filter((crd) => crd.delivery === "template" && rendered.has(crd));
    const costs = [
      claimed.length > 0
        ? "It is a step outside Helm on each new cluster. Helm then adopts the CRDs, so without the keep policy an uninstall deletes them."
        : "It is a step outside Helm, to be repeated whenever the CRDs change.",
      absent.length < crds.length &&
        "It overwrites the cluster's copies for every release that uses them, and a rollback does not bring those back.",
    ];
    yield {
      title: `Apply ${named(crds)} with kubectl before the ${scenario.operation}`,
      cost: costs.filter(Boolean).join(" "),
      before: [...applyCrds(crds, trace), ...markAsOwned(claimed, trace)],
    };
  },
};
