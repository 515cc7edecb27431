// Custom kinds that a chart's RBAC and webhooks name, as a sign of what its pods expect.
import { isOwnGroup, registersGroup } from "../../../cluster/runtime-apis.ts";
import { crdsAmong, type ChartObject } from "../../../deployment/objects.ts";
import { listAt, textAt, textsAt, type Json } from "../../../json/value.ts";
import { isBuiltInGroup } from "../../../kube/built-in.ts";
import { readCrd } from "../../../kube/crd.ts";
import { groupOf } from "../../../kube/objects.ts";
import type { Trace } from "../../../trace/trace.ts";

interface NamedGroup {
  group: string;
  resources: string[];
  subject: ChartObject;
}

function rulesOf({ ref, object }: ChartObject): Json[] {
  if (ref.kind === "ClusterRole" || ref.kind === "Role") return listAt(object, "rules");
  return ref.kind.endsWith("WebhookConfiguration")
    ? listAt(object, "webhooks").flatMap((webhook) => listAt(webhook, "rules"))
    : [];
}

/** A controller writes the status of its own kinds, and a webhook guards them; it merely reads those of others. */
function claims({ ref }: ChartObject, rule: Json): boolean {
  return (
    !ref.kind.endsWith("Role") || textsAt(rule, "resources").some((resource) => resource.endsWith("/status"))
  );
}

/** The groups that the chart seems to be the controller of, and that nothing defines. */
export function undefinedGroups({ objects, intended, previous }: Trace): NamedGroup[] {
  const defined = new Set([
    ...crdsAmong(objects).map(({ object }) => readCrd(object).group),
    ...objects
      .filter(({ ref }) => ref.kind === "APIService")
      .map(({ object }) => textAt(object, "spec", "group")),
    ...intended.server.apiVersions().map(groupOf),
  ]);
  // A chart that has some CRDs, or whose release has, has not lost them all, and needs the stronger sign.
  const hasCrds = crdsAmong([...objects, ...(previous?.manifest ?? [])]).length > 0;
  const isCandidate = (group: string): boolean =>
    group.includes(".") &&
    !group.includes("*") &&
    !group.endsWith(".k8s.io") &&
    !isBuiltInGroup(group) &&
    !defined.has(group);
  const named = objects.flatMap((subject) =>
    rulesOf(subject)
      .filter((rule) => !hasCrds || claims(subject, rule))
      .flatMap((rule) => {
        const resources = textsAt(rule, "resources").map((resource) => resource.replace(/\/.*/, ""));
        return textsAt(rule, "apiGroups")
          .filter(isCandidate)
          .map((group) => ({ group, resources, subject }));
      }),
  );
  const expected = new Set(
    [...new Set(named.map(({ group }) => group))].filter(
      (group) => isOwnGroup(objects, group) && registersGroup(objects, group).length === 0,
    ),
  );
  return named.filter(({ group }) => expected.has(group));
}
