import { isCustom, crdsAmong, labelOf, type ChartObject } from "../deployment/objects.ts";
import { isCrd } from "../kube/objects.ts";
import type { StoredObject } from "../kube/types.ts";
import { owningRelease, releaseKey } from "../release/ownership.ts";
import { counted } from "../report/counted.ts";
import type { Trace } from "../trace/trace.ts";
import { CAUSES, deletionsOf, type Deletion } from "./evidence/deletions.ts";
import { byCause } from "./evidence/failures.ts";
import { prematureQuestions, renderAfterwards } from "./evidence/next-render.ts";
import { named, namedCrds, someOf } from "./evidence/phrases.ts";
import { liveCopy } from "./evidence/suppliers.ts";
import { lampCrd } from "./manual-examples.ts";
import type { NewProblem, Rule } from "./rule.ts";

/** The custom resources that go along with an object, other than the release's own. */
function victimsOf(trace: Trace, { subject, removed }: Deletion): StoredObject[] {
  return removed.filter((stored) => {
    const own = owningRelease(stored.object) === releaseKey(trace.deployment);
    return (
      labelOf(stored.ref) !== subject.label &&
      isCustom(stored) &&
      (isCrd(subject.object) || !own) &&
      trace.before.server.get(stored.ref)
    );
  });
}

function deletions(trace: Trace): NewProblem[] {
  const harmful = deletionsOf(trace).filter(
    (deletion) => isCrd(deletion.subject.object) || victimsOf(trace, deletion).length > 0,
  );
  return byCause(
    harmful,
    (deletion) => `${deletion.by}${isCrd(deletion.subject.object) ? "" : " namespace"}`,
  ).map(({ key, first, all }) => {
    const { actor, why, advice } = CAUSES[first.by];
    const subjects = all.map(({ subject }) => subject);
    const victims = all.flatMap((deletion) => victimsOf(trace, deletion));
    const { names, pick } = named(subjects);
    const along =
      victims.length > 0
        ? counted(victims.length, "stored object")
        : `every object of ${pick("its kind", "their kinds")}`;
    const deleted = new Set(subjects.map(({ ref }) => ref.name));
    return {
      severity: "error",
      key,
      message: `${actor} deletes ${names}, and with ${pick("it", "them")} ${along}`,
      why: isCrd(first.subject.object)
        ? `${why} Deleting a CRD deletes every object of its kind, in every namespace.`
        : why,
      advice,
      details: someOf(
        victims.map(({ ref }) => `${labelOf(ref)}${ref.namespace ? ` in ${ref.namespace}` : ""}`),
      ),
      subjects,
      providers:
        first.by === "upgrade"
          ? crdsAmong(trace.objects).filter(({ ref }) => deleted.has(ref.name))
          : undefined,
    };
  });
}

/** CRDs whose templates ask whether they exist, and so drop out of the next upgrade. */
async function droppedNextTime(trace: Trace, templated: ChartObject[]): Promise<NewProblem[]> {
  const unkept = templated.filter(
    ({ object }) => !trace.deployer.keepsOnPrune(liveCopy(trace.intended, object) ?? object),
  );
  const [question] = prematureQuestions(trace);
  if (unkept.length === 0 || !question) return [];
  const { manifest } = await renderAfterwards(trace, 2);
  const staying = new Set(manifest.map(({ label }) => label));
  const subjects = unkept.filter(({ label }) => !staying.has(label));
  if (subjects.length === 0) return [];
  const { names, pick } = namedCrds(subjects);
  const why = `The template renders ${pick("it", "them")} only while the cluster has no such CRD. ${CAUSES.upgrade.why}`;
  const advice = "Remove that condition, or give the CRDs the annotation helm.sh/resource-policy: keep.";
  return [
    {
      severity: "note",
      fixable: true,
      key: "next-upgrade",
      message: `The next upgrade would delete ${names}, even with no change`,
      why,
      advice,
      subjects,
      source: question.askedAt,
    },
  ];
}

function laterUninstall({ deployer }: Trace, templated: ChartObject[]): NewProblem[] {
  const subjects = templated.filter(({ document }) => !deployer.keepsOnUninstall(document.content));
  if (subjects.length === 0) return [];
  const { names, pick } = namedCrds(subjects);
  return [
    {
      severity: "note",
      fixable: true,
      key: "later-uninstall",
      message: `A later uninstall would delete ${names}, and every object of ${pick("its kind", "their kinds")}`,
      why: "A CRD in templates/ is part of the release. Deleting it deletes every object of its kind, in every namespace.",
      advice: "Give the CRDs the annotation helm.sh/resource-policy: keep.",
      subjects,
    },
  ];
}

export const crdDeleted: Rule = {
  name: "crd-deleted",
  aboutData: true,
  manual: {
    summary: "A CRD is deleted, and with it every object of its kind.",
    explanation:
      "The annotation helm.sh/resource-policy: keep prevents this. An upgrade reads it from the live object, and an uninstall from the stored manifest. A note tells you when a later upgrade or uninstall would delete CRDs.",
    example: { "old/templates/crd.yaml": lampCrd(), "crds/lamp.yaml": lampCrd() },
    flags: "--upgrade-from old",
  },
  async find({ trace }) {
    if (trace.deployment.operation === "uninstall" || trace.deployment.operation === "rollback")
      return deletions(trace);
    const templated = crdsAmong(trace.objects).filter(({ delivery }) => delivery === "template");
    return [
      ...deletions(trace),
      ...(await droppedNextTime(trace, templated)),
      ...laterUninstall(trace, templated),
    ];
  },
};
