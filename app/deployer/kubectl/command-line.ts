// A deployment as a pipeline.
import type { Deployment } from "../../deployment/deployment.ts";
import { flagWords } from "../../deployment/flags.ts";
import { join } from "../../text/shell-quoting.ts";
import type { Attachments } from "../deployer.ts";

/** Whether kubectl is given --namespace, with which it refuses the objects of any other. */
export function namesNamespace({ namespace, flags }: Deployment): boolean {
  return namespace !== "default" && !flags.contextNamespace;
}

export function commands(deployment: Deployment, attach: Attachments): string[] {
  const { operation, release, namespace, source, values, flags } = deployment;
  const { includeCrds, noHooks, skipSchemaValidation, serverSide, forceConflicts } = flags;
  const where = `--namespace=${namespace}`;
  const template = join([
    "helm",
    "template",
    release,
    attach.chart(source),
    where,
    ...flagWords({ includeCrds, noHooks, skipSchemaValidation }),
    ...attach.values(values),
  ]);
  const verb =
    operation === "uninstall"
      ? ["delete", "--ignore-not-found"]
      : ["apply", ...(serverSide ? flagWords({ serverSide, forceConflicts }) : [])];
  const version = `"$(kubectl get --raw /version | sed -n 's/.*"gitVersion": *"\\([^"]*\\)".*/\\1/p')"`;
  const kubectl = (...words: string[]): string => join(["kubectl", ...words]);
  return [
    ...(flags.createNamespace && operation !== "uninstall"
      ? [`${kubectl("get", `namespace/${namespace}`)} || ${kubectl("create", "namespace", "--", namespace)}`]
      : []),
    ...(flags.contextNamespace ? [kubectl("config", "set-context", "--current", where)] : []),
    `${template} --kube-version ${version} | ${kubectl(...verb, ...(namesNamespace(deployment) ? [where] : []), "-f", "-")}`,
  ];
}
