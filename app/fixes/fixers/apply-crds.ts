import { absentFromCluster, applyCrds, edited, markAsOwned, protectLeaving } from "../commands/build.ts";
import type { Fixer } from "../fixer.ts";
import { restorations } from "../migrations/old-schema.ts";
import { crdsOf, named, extraStep } from "../subjects.ts";

/** Puts the chart's CRDs into the cluster before Helm looks for their kinds. */
export const applyCrdsFirst: Fixer = {
  id: "apply-crds",
  *propose(problem, { deployment, trace }) {
    const crds = crdsOf(problem, trace);
    const absent = absentFromCluster(crds, trace);
    const rendered = new Set(trace.objects);
    if (crds.length === 0) return;
    const claimed = absent.filter((crd) => crd.delivery === "template" && rendered.has(crd));
    const leaving = crds.filter((crd) => crd.delivery !== "template" || !rendered.has(crd));
    const marks = [...markAsOwned(claimed, trace), ...protectLeaving(leaving, trace)];
    const costs = [
      claimed.length > 0 && trace.deployer.marksOwnership
        ? `It is ${extraStep(trace)} on each new cluster. ${trace.deployer.name} then adopts the CRDs, so without the keep policy an uninstall deletes them.`
        : `It is ${extraStep(trace)}, to be repeated whenever the CRDs change.`,
      absent.length < crds.length &&
        "It overwrites the cluster's copies for every release that uses them, and a rollback does not bring those back.",
    ];
    const title = `Apply ${named(crds)} with kubectl before the ${deployment.operation}`;
    const cost = costs.filter(Boolean).join(" ");
    yield { title, cost, before: [...applyCrds(crds, trace), ...marks] };

    // Stored objects may need what the chart's CRDs no longer have.
    const repairs = crds.map(
      (crd) => [crd, restorations(trace.before.server.get(crd.ref), crd.object)] as const,
    );
    if (repairs.every(([, edits]) => edits.length === 0)) return;
    yield {
      title: `${title}, with the fields and versions that the chart drops put back`,
      cost: `${cost} The chart carries the old fields until the objects are migrated.`,
      edit: (editor) => editor.editObjects(repairs),
      before: () => [
        ...applyCrds(
          repairs.map(([crd, edits]) => edited(crd, edits)),
          trace,
        ),
        ...marks,
      ],
    };
  },
};
