// What RBAC lets a workload's pods do.
import { at, type Json, listAt, textAt, textsAt } from "../../json/value.ts";
import { selects } from "../admission/selectors.ts";
import type { ObjectStore } from "../cluster/object-store.ts";
import type { KubeObject, StoredObject } from "../types.ts";
import { accountOf, podOf } from "./requirements.ts";

const RBAC = "rbac.authorization.k8s.io";
const EVERYTHING = { apiGroups: ["*"], resources: ["*"], verbs: ["*"] };
const EDIT = { apiGroups: [""], resources: ["*"], verbs: ["*"] };
const BUILT_IN_ROLES = new Map([
  ["cluster-admin", EVERYTHING],
  ["admin", EDIT],
  ["edit", EDIT],
]);

/** A ClusterRole may take its rules from others, by label. */
export function rulesOfRole(role: KubeObject, clusterRoles: () => readonly { object: KubeObject }[]): Json[] {
  const parts = listAt(role, "aggregationRule", "clusterRoleSelectors").flatMap((selector) =>
    clusterRoles().filter(({ object }) => selects(selector, at(object, "metadata", "labels"))),
  );
  return [role, ...parts.map(({ object }) => object)].flatMap((each) => listAt(each, "rules"));
}

/** The rules of every role that is bound to its ServiceAccount, in whichever namespace. */
export function rightsOf(store: ObjectStore, workload: StoredObject): Json[] {
  const account = accountOf(podOf(workload.object)?.object ?? {});
  return ["RoleBinding", "ClusterRoleBinding"]
    .flatMap((kind) => store.ofKind(RBAC, kind))
    .filter(({ ref, object }) =>
      listAt(object, "subjects").some(
        (holder) =>
          at(holder, "name") === account &&
          (textAt(holder, "namespace") || ref.namespace) === workload.ref.namespace,
      ),
    )
    .flatMap(({ ref, object }) => {
      const [kind, name] = [textAt(object, "roleRef", "kind"), textAt(object, "roleRef", "name")];
      const namespace = kind === "Role" ? ref.namespace : "";
      const role = store.get({ apiVersion: `${RBAC}/v1`, kind, namespace, name });
      if (!role) return BUILT_IN_ROLES.get(name) ?? [];
      return rulesOfRole(role.object, () => store.ofKind(RBAC, "ClusterRole"));
    });
}

/** Whether a list of a rule, such as its `verbs`, takes in any of those wanted. */
export function lists(rule: Json, key: string, ...wanted: string[]): boolean {
  return textsAt(rule, key).some((item) => item === "*" || wanted.includes(item));
}

export function allows(rights: Json[], group: string, resource: string, ...verbs: string[]): boolean {
  return rights.some(
    (rule) =>
      lists(rule, "apiGroups", group) && lists(rule, "resources", resource) && lists(rule, "verbs", ...verbs),
  );
}
