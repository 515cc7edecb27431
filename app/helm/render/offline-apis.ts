import type { HelmVersion } from "../types.ts";

/** Groups with their versions, in Helm's order; `*` stands for `.k8s.io`. */
function apis(autoscaling: string, scheduling: string, storageMigration: string): string {
  return `admissionregistration* v1 v1alpha1 v1beta1, internal.apiserver* v1alpha1, apps v1 v1beta1 v1beta2,
    authentication* v1 v1alpha1 v1beta1, authorization* v1 v1beta1, autoscaling ${autoscaling}, batch v1 v1beta1,
    certificates* v1 v1beta1 v1alpha1, coordination* v1alpha2 v1beta1 v1, discovery* v1 v1beta1, events* v1 v1beta1,
    extensions v1beta1, flowcontrol.apiserver* v1 v1beta1 v1beta2 v1beta3, networking* v1 v1beta1,
    node* v1 v1alpha1 v1beta1, policy v1 v1beta1, rbac.authorization* v1 v1beta1 v1alpha1,
    resource* v1 v1beta2 v1beta1 v1alpha3, scheduling* ${scheduling} v1beta1 v1, storage* v1beta1 v1 v1alpha1,
    storagemigration* ${storageMigration}, apiextensions* v1beta1 v1`;
}

const BUILT_IN: Record<HelmVersion, string> = {
  2: "",
  3: apis("v1 v2 v2beta1 v2beta2", "v1alpha1", "v1alpha1"),
  4: apis("v1 v2", "v1alpha2", "v1beta1"),
};

/** What `helm template` claims that the cluster serves, whatever its Kubernetes version. */
export function offlineApis(helm: HelmVersion): string[] {
  const grouped = BUILT_IN[helm].split(",").flatMap((entry) => {
    const [group = "", ...versions] = entry.trim().split(" ");
    return versions.map((version) => `${group.replace("*", ".k8s.io")}/${version}`);
  });
  return ["v1", ...grouped];
}
