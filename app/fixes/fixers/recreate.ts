// An object whose fixed fields change must be deleted, for Helm to make it anew. The trial runs no controllers,
// so what a deletion would lose is worked out here.
import { apiOf, type ChartObject } from "../../deployment/objects.ts";
import { at, listAt, textAt } from "../../json/value.ts";
import { selects } from "../../kube/admission/selectors.ts";
import { objectAt } from "../../kube/edit.ts";
import type { KubeObject } from "../../kube/types.ts";
import { takesClaimsAlong } from "../../rules/evidence/deletions.ts";
import type { Trace } from "../../trace/trace.ts";
import { deleteLive } from "../commands/build.ts";
import type { Fixer } from "../fixer.ts";
import { distinct, named } from "../subjects.ts";

/** An object as the chart now has it, and as the cluster holds it. */
interface Change {
  subject: ChartObject;
  live: KubeObject;
  trace: Trace;
}

interface Way {
  /** Whether the pods are left running, for the new object to adopt. */
  orphan?: boolean;
  stopsPods?: boolean;
  cost: string;
}

const ADOPTED = "The pods go on running, and the new object adopts them.";
const STOPPED =
  "The new object could not adopt the old pods, so they are deleted too: the workload is down until the new ones are ready.";
const OLD_CLAIMS =
  "The claims that exist stay as they are, size and class included: a changed claim template applies only to new replicas. To enlarge a claim, patch it.";

function adoptsPods({ subject, live }: Change): boolean {
  return selects(at(subject.object, "spec", "selector"), at(live, "spec", "template", "metadata", "labels"));
}

/** Pods that the new selector does not take would run on for ever, with no owner. */
function workload(change: Change): Way {
  return adoptsPods(change) ? { orphan: true, cost: ADOPTED } : { stopsPods: true, cost: STOPPED };
}

function statefulSet(change: Change): Way | undefined {
  const claims = (object: KubeObject): string[] =>
    listAt(object, "spec", "volumeClaimTemplates").map((claim) => textAt(claim, "metadata", "name"));
  const [had, wanted] = [claims(change.live), claims(change.subject.object)];
  // Claims are found by name, so the pods would start without their data.
  if (had.some((name) => !wanted.includes(name))) return undefined;
  const claimsCost = had.length > 0 ? ` ${OLD_CLAIMS}` : "";
  // A running pod cannot gain a volume, and the controller would try for ever.
  if (adoptsPods(change) && wanted.length === had.length) return { orphan: true, cost: ADOPTED + claimsCost };
  return takesClaimsAlong(change.live) ? undefined : { stopsPods: true, cost: STOPPED + claimsCost };
}

function keysOf(object: KubeObject | undefined): string[] {
  return ["data", "stringData", "binaryData"].flatMap((part) => Object.keys(objectAt(object, part)));
}

/** Only where every key is the chart's own. */
function data({ subject, live, trace }: Change): Way | undefined {
  const installed = trace.previous?.manifest.find(({ label }) => label === subject.label);
  const written = new Set([...keysOf(subject.object), ...keysOf(installed?.object)]);
  if (keysOf(live).some((key) => !written.has(key))) return undefined;
  return {
    cost: "No pod that needs it can start until it is recreated. It comes back with the chart's keys only: if anything else writes to it, copy it first.",
  };
}

/** A load balancer would be released, and its public address with it. */
function service({ live }: Change): Way | undefined {
  if (textAt(live, "spec", "type") === "LoadBalancer") return undefined;
  return {
    cost: "The Service is unreachable until it is recreated, and its cluster IP and node ports may change.",
  };
}

const binding = (): Way => ({ cost: "Its subjects lose these permissions until it is recreated." });
const definition = (): Way => ({
  cost: "Objects that already use it are not affected. Any that are created while it is gone cannot use it.",
});

/** By kind. One that is not here, such as a claim, is never deleted. */
const WAYS: Record<string, (change: Change) => Way | undefined> = {
  Deployment: workload,
  DaemonSet: workload,
  ReplicaSet: workload,
  StatefulSet: statefulSet,
  Job: () => ({
    cost: "The script waits until the Job has no running pod. Its old pods and their logs go with it, and it runs again.",
  }),
  Secret: data,
  ConfigMap: data,
  Service: service,
  RoleBinding: binding,
  ClusterRoleBinding: binding,
  StorageClass: definition,
  VolumeAttributesClass: definition,
  CSIDriver: definition,
  IngressClass: definition,
  PriorityClass: definition,
  RuntimeClass: definition,
  ResourceQuota: definition,
  PodDisruptionBudget: definition,
  EndpointSlice: definition,
};

/** A chart that reads the object back, as for a generated password, would find nothing and make up another. */
function isLookedUp({ ref }: ChartObject, { rendering }: Trace): boolean {
  return !!rendering?.questions.some(
    ({ by, api, name }) => by === "lookup" && api === apiOf(ref) && (!name || name === ref.name),
  );
}

export const recreate: Fixer = {
  id: "recreate",
  *propose({ subjects }, { deployment, trace }) {
    const changed = distinct(subjects);
    const ways = changed.flatMap((subject) => {
      const live = trace.before.server.get(subject.ref);
      const way = live && !isLookedUp(subject, trace) && WAYS[subject.ref.kind]?.({ subject, live, trace });
      return way ? { subject, ...way } : [];
    });
    if (ways.length < changed.length) return;
    const orphaning = ways.filter(({ orphan }) => orphan).map(({ subject }) => subject);
    const whole = changed.filter((subject) => !orphaning.includes(subject));
    const pods = whole.length === 0 ? " with --cascade=orphan" : "";
    yield {
      title: `Delete ${named(changed)}${pods} before the ${deployment.operation}, so that it is recreated`,
      cost: [...new Set(ways.map(({ cost }) => cost))].join(" "),
      before: [...deleteLive(orphaning, true, trace), ...deleteLive(whole, false, trace)],
      lastResort: ways.some(({ stopsPods }) => stopsPods),
    };
  },
};
