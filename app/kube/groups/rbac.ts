import { dnsSubdomain, pathSegment } from "../names.ts";
import type { Group, Strategy } from "./group.ts";
import { validateSelector } from "./labels.ts";
import type { Part } from "./part.ts";

const RBAC = "rbac.authorization.k8s.io";

function role(isNamespaced: boolean): Strategy {
  return {
    nameRule: () => pathSegment,
    validate(object) {
      for (const rule of object.items("rules")) validateRule(rule, isNamespaced);
      const selectors = object
        .find("aggregationRule")
        ?.need(
          "clusterRoleSelectors",
          "at least one clusterRoleSelector required if aggregationRule is non-nil",
        );
      selectors?.each().forEach(validateSelector);
    },
  };
}

function validateRule(rule: Part, isNamespaced: boolean): void {
  rule.need("verbs", "verbs must contain at least one value");
  const urls = rule.find("nonResourceURLs");
  if (!urls) {
    rule.need("apiGroups", "resource rules must supply at least one api group");
    rule.need("resources", "resource rules must supply at least one resource");
  }
  if (isNamespaced) urls?.invalid("namespaced rules cannot apply to non-resource URLs");
  if (["apiGroups", "resources", "resourceNames"].some((key) => rule.has(key)))
    urls?.invalid("rules cannot apply to both regular resources and non-resource URLs");
}

function binding(isNamespaced: boolean): Strategy {
  return {
    nameRule: () => pathSegment,
    validate(object) {
      const reference = object.get("roleRef");
      reference.find("apiGroup")?.oneOf([RBAC]);
      reference.get("kind").oneOf(isNamespaced ? ["Role", "ClusterRole"] : ["ClusterRole"]);
      reference.need("name")?.follows(pathSegment);
      for (const subject of object.items("subjects")) validateSubject(subject, isNamespaced);
    },
    validateUpdate: (object, old) =>
      object.get("roleRef").immutable(old.get("roleRef"), "cannot change roleRef"),
  };
}

function validateSubject(subject: Part, isNamespaced: boolean): void {
  const [name, kind] = [subject.need("name"), subject.get("kind")];
  kind.oneOf(["ServiceAccount", "User", "Group"]);
  if (kind.text === "User" || kind.text === "Group") subject.find("apiGroup")?.oneOf([RBAC]);
  if (kind.text !== "ServiceAccount") return;
  name?.follows(dnsSubdomain);
  subject.find("apiGroup")?.oneOf([""]);
  if (!isNamespaced) subject.need("namespace");
}

export const rbac: Group = {
  kinds: {
    Role: role(true),
    ClusterRole: role(false),
    RoleBinding: binding(true),
    ClusterRoleBinding: binding(false),
  },
  defaults: { RoleRef: { apiGroup: RBAC } },
};
