import { groupBy } from "../../collections/group-by.ts";
import { crdsAmong, type ChartObject } from "../../deployment/objects.ts";
import { protectLeaving } from "../commands/build.ts";
import type { Fixer } from "../fixer.ts";
import { crdsOf, named } from "../subjects.ts";
import { removeObjects } from "../text/whole-objects.ts";

/** A copy in crds/ arrives in time for everything, and the fuller of two is likelier to be the newer. */
function byMerit(a: ChartObject, b: ChartObject): number {
  const size = ({ object }: ChartObject): number => JSON.stringify(object.spec ?? null).length;
  return Number(b.delivery === "crds") - Number(a.delivery === "crds") || size(b) - size(a);
}

export const dropDuplicate: Fixer = {
  id: "drop-duplicate",
  *propose(problem, { trace }) {
    const labels = new Set(crdsOf(problem, trace).map(({ label }) => label));
    const groups = [...groupBy(crdsAmong(trace.objects), ({ label }) => label)]
      .filter(([label, copies]) => labels.has(label) && copies.length > 1)
      .map(([, copies]) => copies.toSorted(byMerit));
    for (const choice of groups.length > 0 ? [0, 1] : []) {
      const kept = groups.flatMap((copies) => copies[choice] ?? []);
      const dropped = groups.flatMap((copies) => copies.toSpliced(choice, 1));
      const rendered = new Set(kept.flatMap(({ label, delivery }) => (delivery === "template" ? label : [])));
      const files = [...new Set(kept.map(({ document }) => document.file))];
      yield {
        title: `Keep one copy of ${named(kept)}${files.length === 1 ? `, the one in ${files[0]}` : ""}`,
        cost: "The chart that loses its copy relies on the one that stays, even when it is installed alone or with other values.",
        edit: (editor) => removeObjects(editor, dropped, trace.objects),
        before: protectLeaving(
          dropped.filter(({ label }) => !rendered.has(label)),
          trace,
        ),
      };
    }
  },
};
