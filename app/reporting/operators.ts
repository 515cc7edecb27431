// Which workloads stand between a chart's CRDs and its custom resources, as its RBAC, Services and webhooks tell.
import { isOwnGroup } from "../cluster/runtime-apis.ts";
import { groupBy } from "../collections/group-by.ts";
import { crdsAmong, type ChartObject } from "../deployment/objects.ts";
import { type Json, at, listAt, textAt, textsAt } from "../json/value.ts";
import { selects } from "../kube/admission/selectors.ts";
import { isBuiltInGroup } from "../kube/built-in.ts";
import { objectAt } from "../kube/edit.ts";
import { groupOf, LONG_RUNNING } from "../kube/objects.ts";
import { lists, rulesOfRole } from "../kube/pods/rights.ts";
import type { ReportObject } from "../report/types.ts";
import type { Trace } from "../trace/trace.ts";
import type { ObjectIds } from "./object-ids.ts";

export type Duties = Pick<ReportObject, "operates" | "admits" | "backend">;

export function dutiesOf(trace: Trace, ids: ObjectIds): (subject: ChartObject) => Duties {
  const all = [...ids.keys()];
  const byKind = groupBy(all, ({ ref }) => ref.kind);
  const ofKinds = (...kinds: string[]): ChartObject[] => kinds.flatMap((kind) => byKind.get(kind) ?? []);
  const custom = all.filter(({ ref }) => !isBuiltInGroup(groupOf(ref.apiVersion)));
  const customByApi = groupBy(custom, ({ ref }) => `${ref.apiVersion}/${ref.kind}`);
  const defined = new Set(crdsAmong(all).map(({ object }) => textAt(object, "spec", "group")));
  const used = new Set(custom.map(({ ref }) => groupOf(ref.apiVersion)));
  const roles = groupBy(ofKinds("Role", "ClusterRole"), ({ label }) => label);
  const grants = groupBy(
    ofKinds("RoleBinding", "ClusterRoleBinding").flatMap(({ object }) =>
      listAt(object, "subjects").map((holder) => ({
        account: textAt(holder, "name"),
        role: `${textAt(object, "roleRef", "kind")}/${textAt(object, "roleRef", "name")}`,
      })),
    ),
    ({ account }) => account,
  );

  const rulesOf = ({ object }: ChartObject): Json[] => rulesOfRole(object, () => ofKinds("ClusterRole"));

  /** The groups that its rules for any of the verbs name. A right to every group names none. */
  function groupsAllowed({ object }: ChartObject, ...verbs: string[]): string[] {
    const account = textAt(object, "spec", "template", "spec", "serviceAccountName");
    const rules = (grants.get(account) ?? []).flatMap(({ role }) => roles.get(role) ?? []).flatMap(rulesOf);
    return rules
      .filter((rule) => lists(rule, "verbs", ...verbs))
      .flatMap((rule) => textsAt(rule, "apiGroups"));
  }
  const changedBy = (workload: ChartObject): string[] => groupsAllowed(workload, "update", "patch");
  const changedByAny = new Set(ofKinds(...LONG_RUNNING).flatMap(changedBy));

  /** One that only watches, as a metrics exporter does, is the operator only of the chart's own CRDs that have no other. */
  function operatedBy(workload: ChartObject): string[] {
    const changed = new Set(changedBy(workload));
    return [...new Set(groupsAllowed(workload, "watch"))].filter((group) =>
      defined.has(group)
        ? changed.has(group) || !changedByAny.has(group)
        : changed.has(group) && used.has(group) && isOwnGroup([workload], group),
    );
  }

  function admittedBy(webhooks: Json[]): string[] {
    return [...customByApi].flatMap(([api, resources]) => {
      const { apiVersion = "", kind = "" } = resources[0]?.ref ?? {};
      const plural = trace.intended.server.resolve(apiVersion, kind)?.plural ?? "";
      const matches = (rule: Json): boolean =>
        lists(rule, "operations", "CREATE", "UPDATE") &&
        lists(rule, "apiGroups", groupOf(apiVersion)) &&
        lists(rule, "resources", plural, `${plural}/*`, "*/*");
      const reviews = (webhook: Json): boolean =>
        listAt(webhook, "rules").some(matches) &&
        resources.some(({ object }) =>
          selects(at(webhook, "objectSelector"), at(object, "metadata", "labels")),
        );
      return webhooks.some(reviews) ? [api] : [];
    });
  }

  function workloadBehind(serviceName: string): string | undefined {
    const service = ofKinds("Service").find(({ ref }) => ref.name === serviceName);
    const matchLabels = objectAt(service?.object, "spec", "selector");
    if (Object.keys(matchLabels).length === 0) return undefined;
    const workload = ofKinds(...LONG_RUNNING).find(({ object }) =>
      selects({ matchLabels }, at(object, "spec", "template", "metadata", "labels")),
    );
    return workload && ids.get(workload);
  }

  return (subject) => {
    const { ref, object } = subject;
    const webhooks = ref.kind.endsWith("WebhookConfiguration") ? listAt(object, "webhooks") : [];
    const service =
      ref.kind === "APIService"
        ? textAt(object, "spec", "service", "name")
        : textAt(webhooks[0], "clientConfig", "service", "name");
    const operates = LONG_RUNNING.has(ref.kind) ? operatedBy(subject) : [];
    const admits = webhooks.length > 0 ? admittedBy(webhooks) : [];
    const backend = service && workloadBehind(service);
    return {
      ...(operates.length > 0 && { operates }),
      ...(admits.length > 0 && { admits }),
      ...(backend && { backend }),
    };
  };
}
