import type { ChartSource } from "../../archive/types.ts";
import type { ValueSource } from "../../helm/types.ts";
import { crdsAmong, definedKind, kindKey } from "../../plan/objects.ts";
import { runHelm } from "../../plan/operation.ts";
import { RELEASE_NAME, RESOURCE_POLICY } from "../../plan/ownership.ts";
import type { Scenario } from "../../plan/scenario.ts";
import type { ChartObject, Trace } from "../../plan/trace.ts";
import { keepLive, textOf } from "../commands/build.ts";
import type { Command } from "../commands/procedure.ts";
import type { Fixer, Proposal } from "../fixer.ts";
import { safeName } from "../output/attachments.ts";
import { distinct, named } from "../subjects.ts";
import { flips, setFlags } from "../switches.ts";
import { editYaml, type ChartEditor } from "../text/chart-editor.ts";
import { set } from "../text/edit.ts";
import { escapeBraces } from "../text/spell.ts";

const OUTLIVE = "The CRDs and their objects outlive the release, until someone deletes them by hand.";
const KEEP = set(["metadata", "annotations", RESOURCE_POLICY], "keep");

/** An upgrade reads the policy from the live object. */
export const keepLiveCrds: Fixer = {
  id: "keep-live",
  *propose({ subjects }, { scenario, trace }) {
    if (scenario.operation !== "upgrade") return;
    yield {
      title: `Annotate ${named(subjects)} in the cluster with the keep policy, before the upgrade`,
      cost: `It must be done in every cluster, and no later release updates the CRDs. ${OUTLIVE}`,
      before: keepLive(withDeletedResources(distinct(subjects), trace), trace),
    };
  },
};

/** An uninstall reads it from the stored manifest, which only an upgrade can change. */
export const keepInChart: Fixer = {
  id: "keep-in-chart",
  *propose({ subjects }, { scenario, trace }) {
    const crds = crdsAmong(subjects).filter(({ delivery }) => delivery === "template");
    if (crds.length === 0) return;
    const title = `Give ${named(crds)} the keep policy in the chart`;
    const edit = (editor: ChartEditor): void => {
      // An uninstall reads the policy of a List from the List itself.
      const lists = crds.flatMap((crd) => (crd.item === undefined ? [] : { ...crd, item: undefined }));
      for (const subject of [...crds, ...lists]) editor.editObject(subject, [KEEP]);
    };
    if (scenario.operation === "uninstall") {
      yield* upgradeFirst(
        { title: `${title}, and upgrade to it before the uninstall`, cost: OUTLIVE, edit },
        crds,
        trace,
      );
    } else if (
      scenario.operation === "install" ||
      crds.every(({ document }) => isUnchanged(document.file, trace))
    ) {
      const before = keepLive(withDeletedResources(crds, trace), trace);
      const cost =
        before.length > 0
          ? `Releases that exist already need the annotation on the live CRDs too. ${OUTLIVE}`
          : OUTLIVE;
      yield { title, cost, edit, before };
    }
    if (scenario.operation === "upgrade") yield keepRendering(distinct(crds));
  },
};

export const keepByValue: Fixer = {
  id: "keep-by-value",
  async *propose({ subjects }, { scenario, trace }) {
    const crds = crdsAmong(subjects);
    const uninstalls = scenario.operation === "uninstall";
    const { rendering } = uninstalls
      ? await runHelm(trace.before, trace.source, upgradeOf(scenario, []))
      : trace;
    const files = new Set(crds.map(({ document }) => document.file));
    const tested = rendering?.switches.filter(({ template }) => files.has(template)) ?? [];
    const assignments = tested.flatMap(({ path, on }) => {
      if (/annotations$/i.test(path)) return `${path}.${RESOURCE_POLICY.replace(".", "\\.")}=keep`;
      return /keep|retain/i.test(path) && !on ? `${path}=true` : [];
    });
    const ranked = [...new Set(assignments)].sort((a, b) => Number(/crd/i.test(b)) - Number(/crd/i.test(a)));
    for (const assignment of ranked.slice(0, 3)) {
      const title = `Give ${named(crds)} the keep policy with ${setFlags([assignment])}`;
      if (uninstalls)
        yield* upgradeFirst(
          { title: `${title}, in an upgrade before the uninstall`, cost: OUTLIVE },
          crds,
          trace,
          [assignment],
        );
      else yield { title, cost: `${OUTLIVE} Every later upgrade needs the same value.`, set: [assignment] };
    }
    for (const off of uninstalls ? flips(crds, trace).slice(0, 1) : []) {
      const title = `Annotate ${named(crds)} with the keep policy, and take them out of the release with ${setFlags(off)}, before the uninstall`;
      const upgrade: Command = { run: "helm", chart: trace.source, scenario: upgradeOf(scenario, off) };
      yield { title, cost: OUTLIVE, before: [...keepLive(crds, trace), upgrade] };
    }
  },
};

function isUnchanged(file: string, { source, previous }: Trace): boolean {
  const [now, then] = [source.files.get(file), previous?.source.files.get(file)];
  return !!now && now.length === then?.length && now.every((byte, index) => byte === then[index]);
}

/** With the release's own objects of those kinds, which the same upgrade would delete. */
function withDeletedResources(crds: ChartObject[], { steps }: Trace): ChartObject[] {
  const kinds = new Set(crds.map(({ object }) => definedKind(object)));
  const pruned = steps.flatMap(({ phase, touches }) =>
    phase === "prune" ? touches.map(({ subject }) => subject) : [],
  );
  return [...crds, ...pruned.filter(({ ref }) => kinds.has(kindKey(ref)))];
}

/** An upgrade that changes nothing else: the same values, and no hooks. */
function upgradeOf(scenario: Scenario, assignments: string[], forceConflicts = false): Scenario {
  const values = assignments.map((text): ValueSource => ({ kind: "set", text }));
  return {
    ...scenario,
    operation: "upgrade",
    values,
    flags: { reuseValues: true, noHooks: true, forceConflicts },
  };
}

/** The second way is for a template that drops the CRD on an upgrade, and for a CRD that was edited by hand. */
function* upgradeFirst(
  proposal: Proposal,
  crds: ChartObject[],
  trace: Trace,
  assignments: string[] = [],
): Iterable<Proposal> {
  const upgrade = (chart: ChartSource, force: boolean): Command => ({
    run: "helm",
    chart,
    scenario: upgradeOf(trace.scenario, assignments, force),
  });
  yield { ...proposal, before: (chart) => [upgrade(chart, false)] };
  yield { ...proposal, before: (chart) => [...keepLive(crds, trace), upgrade(chart, true)] };
}

/** For CRDs that have left the chart's templates: a release that owns one goes on rendering it. */
function keepRendering(crds: ChartObject[]): Proposal {
  const template = (crd: ChartObject): string =>
    [
      "{{- /* Only for releases that own this CRD. Once they all have the keep policy, this file can go. */}}",
      `{{- $live := lookup "apiextensions.k8s.io/v1" "CustomResourceDefinition" "" ${JSON.stringify(crd.ref.name)} }}`,
      `{{- if eq (dig "metadata" "annotations" "${RELEASE_NAME}" "" $live) .Release.Name }}`,
      escapeBraces(editYaml(textOf(crd), [KEEP])).trimEnd(),
      "{{- end }}\n",
    ].join("\n");
  return {
    title: `Go on rendering ${named(crds)}, with the keep policy, for releases that own ${crds.length > 1 ? "them" : "it"}`,
    cost: `The chart carries the old CRDs until every release has passed through this version. It relies on lookup, which helm template and Argo CD do not answer. ${OUTLIVE}`,
    edit: (editor) =>
      crds.forEach((crd) =>
        editor.create(`templates/kept-crds/${safeName(crd.ref.name)}.yaml`, template(crd)),
      ),
  };
}
