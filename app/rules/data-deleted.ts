import { labelOf, namespaceOn, type ChartObject } from "../deployment/objects.ts";
import { isCrd } from "../kube/objects.ts";
import type { Trace } from "../trace/trace.ts";
import { CAUSES, deletionsOf, holdsData, takesClaimsAlong, type Deletion } from "./evidence/deletions.ts";
import { byCause } from "./evidence/failures.ts";
import { named, someOf } from "./evidence/phrases.ts";
import { claim } from "./manual-examples.ts";
import type { NewProblem, Rule } from "./rule.ts";

/** By the kind that is deleted: what goes with it, and why. */
const STAKES: Record<string, { along: string; why: string }> = {
  PersistentVolumeClaim: {
    along: "the stored data",
    why: "Once no pod uses a deleted claim, its volume is deleted too, unless the volume's reclaim policy is Retain.",
  },
  PersistentVolume: {
    along: "access to the stored data",
    why: "The storage behind a deleted volume is deleted too, unless its reclaim policy is Retain.",
  },
  Namespace: {
    along: "everything inside",
    why: "Deleting a namespace deletes every object in it, whoever made it.",
  },
  StatefulSet: {
    along: "the claims of the pods",
    why: "With persistentVolumeClaimRetentionPolicy.whenDeleted set to Delete, a StatefulSet's claims are deleted with it.",
  },
};

function lostData(trace: Trace, deletions: Deletion[]): NewProblem[] {
  return byCause(deletions, ({ by, subject }) => `${by} ${subject.ref.kind}`).flatMap(
    ({ key, first, all }): NewProblem[] => {
      const stake = STAKES[first.subject.ref.kind];
      if (!stake) return [];
      const { actor, why, advice } = CAUSES[first.by];
      const subjects = all.map(({ subject }) => subject);
      const { names, pick } = named(subjects);
      const contents = all.flatMap(({ removed, subject }) =>
        removed.filter(({ ref }) => labelOf(ref) !== subject.label && trace.before.server.get(ref)),
      );
      return [
        {
          severity: "error",
          key,
          message: `${actor} deletes ${names}, and with ${pick("it", "them")} ${stake.along}`,
          why: `${why} ${stake.why}`,
          advice,
          details: someOf(contents.map(({ ref }) => `${labelOf(ref)} in ${ref.namespace}`)),
          subjects,
          providers: subjects.flatMap((subject) => successorsOf(trace, subject)),
        },
      ];
    },
  );
}

/** The copies that the chart has of a deleted object outside its manifest, and means to be there. */
function successorsOf({ objects, intended: { server } }: Trace, gone: ChartObject): ChartObject[] {
  return objects.filter(
    ({ label, ref, hook, delivery }) =>
      label === gone.label &&
      delivery !== "template" &&
      namespaceOn(server, ref) === namespaceOn(server, gone.ref) &&
      (hook?.events.some((event) => /-(install|upgrade)$/.test(event)) ?? true),
  );
}

/** A CRD has a rule of its own, and a Job or Pod that has become a hook has done its work by then. */
function isWanted({ ref, object }: ChartObject): boolean {
  return !isCrd(object) && ref.kind !== "Job" && ref.kind !== "Pod";
}

function stillRendered(trace: Trace, deletions: Deletion[]): NewProblem[] {
  const subjects = deletions
    .filter(({ by, subject }) => by === "upgrade" && isWanted(subject))
    .map(({ subject }) => subject)
    .filter((subject) => successorsOf(trace, subject).some(({ ref }) => !trace.intended.server.get(ref)));
  const providers = subjects.flatMap((subject) => successorsOf(trace, subject));
  const [first] = providers;
  if (!first) return [];
  const { names, pick } = named(subjects);
  return [
    {
      severity: "error",
      key: "still-rendered",
      message: `The upgrade deletes ${names}, which the chart still has ${first.hook ? pick("as a hook", "as hooks") : "in crds/"}`,
      why: "Hooks and crds/ are not part of the manifest. An upgrade deletes whatever has left the manifest, and does so after the pre-upgrade hooks have run.",
      advice:
        "Give the object the annotation helm.sh/resource-policy: keep, in the chart and in the cluster, or leave it an ordinary template.",
      subjects: providers,
    },
  ];
}

export const dataDeleted: Rule = {
  name: "data-deleted",
  aboutData: true,
  manual: {
    summary: "A claim, a volume, a namespace or an object that the chart still renders is deleted.",
    explanation:
      "An upgrade deletes whatever has left the manifest: a claim that was renamed, or that a value such as existingClaim switched off. An object that becomes a hook leaves the manifest too, so it is deleted just after the hook creates it. It is also an error when an uninstall deletes a claim, or when a StatefulSet's retention policy deletes its claims. The annotation helm.sh/resource-policy: keep prevents the deletion.",
    example: { "old/templates/claim.yaml": claim("data"), "templates/claim.yaml": claim("shop-data") },
    flags: "--upgrade-from old",
  },
  find({ trace }) {
    const deletions = deletionsOf(trace);
    const destroys = ({ subject }: Deletion): boolean =>
      holdsData(subject) || takesClaimsAlong(trace.before.server.get(subject.ref));
    return [
      ...lostData(trace, deletions.filter(destroys)),
      ...stillRendered(
        trace,
        deletions.filter((deletion) => !destroys(deletion)),
      ),
    ];
  },
};
