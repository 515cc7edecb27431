import { InputError } from "../errors/input.ts";
import { HELM_TRAITS } from "../helm/versions.ts";
import type { Deployment } from "./deployment.ts";

const VALID_NAME = /^(?=.{1,53}$)[a-z\d](?:[-a-z\d]*[a-z\d])?(?:\.[a-z\d](?:[-a-z\d]*[a-z\d])?)*$/;
const VALID_NAMESPACE = /^[a-z\d](?:[-a-z\d]{0,61}[a-z\d])?$/;

export function checkReleaseName({ helm, release }: Pick<Deployment, "helm" | "release">): void {
  if (HELM_TRAITS[helm].checksReleaseName && !VALID_NAME.test(release))
    throw new InputError(
      `Helm refuses the release name "${release}": use at most 53 of a-z, 0-9, "-" and "."`,
    );
}

/** `helm template` takes any text, but no cluster has or can make such a namespace. */
export function checkNamespace({ namespace }: Deployment): void {
  if (!VALID_NAMESPACE.test(namespace))
    throw new InputError(
      `Kubernetes refuses the namespace "${namespace}": use at most 63 of a-z, 0-9 and "-", with no "-" at either end`,
    );
}
