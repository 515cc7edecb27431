import { sameBytes } from "../../archive/source.ts";
import type { ChartSource } from "../../archive/types.ts";
import { deploy } from "../../deployer/all.ts";
import type { Deployment } from "../../deployment/deployment.ts";
import { crdsAmong, definedKind, kindKey, type ChartObject } from "../../deployment/objects.ts";
import type { ValueSource } from "../../helm/types.ts";
import { isCrd } from "../../kube/objects.ts";
import { RELEASE_NAME, RESOURCE_POLICY } from "../../release/ownership.ts";
import type { Command } from "../../sequence/command.ts";
import { deploying } from "../../sequence/sequence.ts";
import type { Trace } from "../../trace/trace.ts";
import { keepLive, textOf, KEEP } from "../commands/build.ts";
import type { Fixer, Proposal } from "../fixer.ts";
import { safeName } from "../output/attachments.ts";
import { distinct, named } from "../subjects.ts";
import { flips, setFlags } from "../switches.ts";
import { editYaml, type ChartEditor } from "../text/chart-editor.ts";
import { escapeBraces } from "../text/spell.ts";

function outliving(kept: ChartObject[]): string {
  return crdsAmong(kept).length > 0
    ? "The CRDs and their objects outlive the release, until someone deletes them by hand."
    : "What is kept outlives the release, until someone deletes it by hand. No data moves to an object of another name.";
}

/** An upgrade reads the policy from the live object. */
export const keepInCluster: Fixer = {
  id: "keep-live",
  *propose({ subjects }, { deployment, trace }) {
    if (deployment.operation !== "upgrade" && deployment.operation !== "rollback") return;
    yield {
      title: `Annotate ${named(subjects)} in the cluster with the keep policy, before the ${deployment.operation}`,
      cost: `It must be done in every cluster, and no later release updates what is kept. ${outliving(subjects)}`,
      before: keepLive(withDeletedResources(distinct(subjects), trace), trace),
    };
  },
};

/** An uninstall reads it from the stored manifest, which only an upgrade can change. */
export const keepInChart: Fixer = {
  id: "keep-in-chart",
  async *propose(problem, { deployment, trace }) {
    const subjects = await asInChart(problem.subjects, trace);
    // A hook that takes a template's place must carry the policy itself, as it replaces the live object.
    const kept = subjects.filter(
      ({ delivery, object }) => delivery === "template" || (delivery === "hook" && !isCrd(object)),
    );
    if (kept.length === 0) return;
    const title = `Give ${named(kept)} the keep policy in the chart`;
    const edit = (editor: ChartEditor): void => {
      // An uninstall reads the policy of a List from the List itself.
      const lists = kept.flatMap((each) => (each.item === undefined ? [] : { ...each, item: undefined }));
      for (const subject of [...kept, ...lists]) editor.editObject(subject, [KEEP]);
    };
    if (deployment.operation === "uninstall") {
      yield* upgradeFirst(
        { title: `${title}, and upgrade to it before the uninstall`, cost: outliving(kept), edit },
        kept,
        trace,
      );
    } else if (
      deployment.operation === "install" ||
      kept.every(({ hook, document }) => hook || isUnchanged(document.file, trace))
    ) {
      const before = keepLive(withDeletedResources(kept, trace), trace);
      const cost =
        before.length > 0
          ? `Releases that exist already need the annotation on the live objects too. ${outliving(kept)}`
          : outliving(kept);
      yield { title, cost, edit, before };
    }
    const crds = crdsAmong(kept);
    if (deployment.operation === "upgrade" && crds.length > 0 && !trace.deployer.onlyTemplates)
      yield keepRendering(distinct(crds));
  },
};

export const keepByValue: Fixer = {
  id: "keep-by-value",
  async *propose(problem, { deployment, trace }) {
    const subjects = await asInChart(problem.subjects, trace);
    const uninstalls = deployment.operation === "uninstall";
    const { rendering } = uninstalls ? await deploy(trace.before, upgradeOf(deployment, [])) : trace;
    const files = new Set(subjects.map(({ document }) => document.file));
    const tested =
      rendering?.templates.flatMap(({ file, switches }) => (files.has(file) ? switches() : [])) ?? [];
    const assignments = tested.flatMap(({ path, on }) => {
      if (/annotations$/i.test(path)) return `${path}.${RESOURCE_POLICY.replace(".", "\\.")}=keep`;
      return /keep|retain/i.test(path) && !on ? `${path}=true` : [];
    });
    const ranked = [...new Set(assignments)].sort((a, b) => Number(/crd/i.test(b)) - Number(/crd/i.test(a)));
    for (const assignment of ranked.slice(0, 3)) {
      const title = `Give ${named(subjects)} the keep policy with ${setFlags([assignment])}`;
      if (uninstalls)
        yield* upgradeFirst(
          { title: `${title}, in an upgrade before the uninstall`, cost: outliving(subjects) },
          subjects,
          trace,
          [assignment],
        );
      else
        yield {
          title,
          cost: `${outliving(subjects)} Every later upgrade needs the same value.`,
          set: [assignment],
        };
    }
    for (const off of uninstalls ? flips(subjects, trace).slice(0, 1) : []) {
      const title = `Annotate ${named(subjects)} with the keep policy, and take ${subjects.length === 1 ? "it" : "them"} out of the release with ${setFlags(off)}, before the uninstall`;
      const upgrade = deploying(upgradeOf(deployment, off));
      yield { title, cost: outliving(subjects), before: [...keepLive(subjects, trace), upgrade] };
    }
  },
};

/** A release's Secret does not say which line made an object, so for an uninstall the chart's own copies stand in. */
async function asInChart(
  subjects: ChartObject[],
  { deployment, previous, before }: Trace,
): Promise<ChartObject[]> {
  if (!previous?.record || deployment.operation !== "uninstall") return subjects;
  const { objects } = await deploy(before, upgradeOf(deployment, []));
  return objects.filter(({ label }) => subjects.some((subject) => subject.label === label));
}

function isUnchanged(file: string, { source, previous }: Trace): boolean {
  const [now, then] = [source.files.get(file), previous?.origin?.source.files.get(file)];
  return !!now && sameBytes(now, then);
}

/** With the release's own objects of the CRDs' kinds, which the same upgrade would delete. */
function withDeletedResources(kept: ChartObject[], { steps }: Trace): ChartObject[] {
  const kinds = new Set(crdsAmong(kept).map(({ object }) => definedKind(object)));
  const pruned = steps.flatMap(({ role, touches }) =>
    role === "delete" ? touches.map(({ subject }) => subject) : [],
  );
  return [...kept, ...pruned.filter(({ ref }) => kinds.has(kindKey(ref)))];
}

/** An upgrade that changes nothing else: the same values, and no hooks. */
export function upgradeOf(deployment: Deployment, assignments: string[], forceConflicts = false): Deployment {
  const values = assignments.map((text): ValueSource => ({ kind: "set", text }));
  return {
    ...deployment,
    operation: "upgrade",
    values,
    flags: { reuseValues: true, noHooks: true, forceConflicts },
  };
}

/** The second way is for a template that drops the CRD on an upgrade, and for a CRD that was edited by hand. */
function* upgradeFirst(
  proposal: Proposal,
  kept: ChartObject[],
  trace: Trace,
  assignments: string[] = [],
): Iterable<Proposal> {
  const upgrade = (chart: ChartSource, force: boolean): Command =>
    deploying({ ...upgradeOf(trace.deployment, assignments, force), source: chart });
  yield { ...proposal, before: (chart) => [upgrade(chart, false)] };
  yield { ...proposal, before: (chart) => [...keepLive(kept, trace), upgrade(chart, true)] };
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
    title: `Keep rendering ${named(crds)}, with the keep policy, for releases that own ${crds.length > 1 ? "them" : "it"}`,
    cost: `The chart carries the old CRDs until every release has passed through this version. It relies on lookup, which helm template and Argo CD do not support. ${outliving(crds)}`,
    edit: (editor) =>
      crds.forEach((crd) =>
        editor.create(`templates/kept-crds/${safeName(crd.ref.name)}.yaml`, template(crd)),
      ),
  };
}
