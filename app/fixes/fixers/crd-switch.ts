import { groupBy } from "../../collections/group-by.ts";
import { crdsAmong, type ChartObject } from "../../deployment/objects.ts";
import type { Problem } from "../../rules/rule.ts";
import type { Trace } from "../../trace/trace.ts";
import { absentFromCluster, applyCrds, protectLeaving } from "../commands/build.ts";
import type { Fixer, Proposal } from "../fixer.ts";
import { crdsOf, named } from "../subjects.ts";
import { addSwitch, flips, flipsOf, setFlags, unusedName, valuePath } from "../switches.ts";

/** Uses a value that the chart already has. */
export const switchCrdsOff: Fixer = {
  id: "switch-crds-off",
  *propose(problem, { trace }) {
    for (const crds of unwanted(problem, trace)) {
      for (const set of flips(crds, trace)) {
        const leaving = templatedCrds(trace).filter((crd) =>
          flipsOf(crd, trace).some((each) => set.includes(each)),
        );
        yield {
          title: `Leave ${named(leaving)} out with ${setFlags(set)}`,
          set,
          ...managedElsewhere(leaving, trace),
        };
      }
    }
  },
};

export const addCrdSwitch: Fixer = {
  id: "add-crd-switch",
  *propose(problem, { trace }) {
    const [crds = []] = unwanted(problem, trace);
    const charts = new Set(crds.map(({ document }) => document.chart));
    const leaving = templatedCrds(trace).filter(({ document }) => charts.has(document.chart));
    if (leaving.length === 0) return;
    const name = unusedName(leaving, trace, "installCRDs");
    yield {
      title: `Put ${named(leaving)} behind a new value, ${name}, and switch it off`,
      edit: (editor) => addSwitch(editor, leaving, trace, name),
      set: [...new Set(leaving.map((crd) => `${valuePath(crd, name)}=false`))],
      ...managedElsewhere(leaving, trace),
    };
  },
};

function templatedCrds({ objects }: Trace): ChartObject[] {
  return crdsAmong(objects).filter(({ delivery }) => delivery !== "crds");
}

/** Choices of what to switch off. Of duplicates one copy stays: the first, or else the last. */
function unwanted(problem: Problem, trace: Trace): ChartObject[][] {
  const labels = new Set(crdsOf(problem, trace).map(({ label }) => label));
  const crds = templatedCrds(trace).filter(
    ({ label }) => labels.has(label) || problem.rule === "release-too-large",
  );
  const copies = [...groupBy(crds, ({ label }) => label).values()];
  if (problem.rule !== "duplicate-crd" || copies.every(({ length }) => length === 1)) return [crds];
  return [copies.flatMap((each) => each.slice(1)), copies.flatMap((each) => each.slice(0, -1))];
}

function managedElsewhere(leaving: ChartObject[], trace: Trace): Pick<Proposal, "cost" | "before" | "omits"> {
  const gone = new Set(leaving);
  const staying = crdsAmong(trace.objects).filter((crd) => !gone.has(crd));
  const supplied = new Set(staying.map(({ label }) => label));
  const rendered = new Set(staying.flatMap(({ label, delivery }) => (delivery === "template" ? label : [])));
  const orphans = leaving.filter(({ label }) => !supplied.has(label));
  // Who gives --skip-crds and no cluster file has the CRDs already, though the plan cannot see them.
  const trusted = trace.deployment.flags.skipCrds && trace.before.spec.files.length === 0;
  const absent = trusted ? [] : absentFromCluster(orphans, trace);
  return {
    cost: [
      orphans.length > 0
        ? `${trace.deployer.name} no longer installs or upgrades these CRDs, so something else must.`
        : "Everything that uses the kind then gets the remaining copy.",
      ...(absent.length > 0 ? [`The commands create ${named(absent)}, which the cluster lacks.`] : []),
      "Every later upgrade needs the same value.",
    ].join(" "),
    before: [
      ...applyCrds(absent, trace),
      ...protectLeaving(
        leaving.filter(({ label }) => !rendered.has(label)),
        trace,
      ),
    ],
    omits: trusted ? orphans : [],
  };
}
