// A deployment as commands of `argocd`.
import type { Deployment } from "../../deployment/deployment.ts";
import { join } from "../../text/shell-quoting.ts";
import type { Attachments } from "../deployer.ts";

const VALUE_FLAGS = new Map([
  ["-f", "--values-literal-file"],
  ["--set", "--helm-set"],
  ["--set-string", "--helm-set-string"],
  ["--set-literal", "--helm-set-string"],
  ["--set-file", "--helm-set-file"],
]);

export function preamble(): string[] {
  return ["# Argo CD syncs from the Application's source, so first publish any change to the chart there."];
}

export function commands(
  { operation, release, declaredAs, flags, values }: Deployment,
  attach: Attachments,
): string[] {
  const application = declaredAs?.name ?? release;
  if (operation === "uninstall") return [join(["argocd", "app", "delete", application, "--yes"])];
  const words = attach.values(values);
  const given = words.flatMap((flag, index) =>
    index % 2 === 0 ? { flag, value: words[index + 1] ?? "" } : [],
  );
  // An Application has room for one file of values of its own, and none for --set-json.
  const fits = ({ flag }: { flag: string }): boolean =>
    VALUE_FLAGS.has(flag) && (flag !== "-f" || given.filter((each) => each.flag === flag).length === 1);
  const settings = [
    ...(flags.syncOptions ?? []).flatMap((option) => ["--sync-option", option]),
    ...(flags.createNamespace ? ["--sync-option", "CreateNamespace=true"] : []),
    ...(flags.skipCrds ? ["--helm-skip-crds"] : []),
    ...(flags.skipSchemaValidation ? ["--helm-skip-schema-validation"] : []),
    ...given.filter(fits).flatMap(({ flag, value }) => [VALUE_FLAGS.get(flag) ?? flag, value]),
  ];
  const unfit = given.filter((each) => !fits(each)).flatMap(({ flag, value }) => [flag, value]);
  return [
    ...(unfit.length > 0 ? [`# The Application must have these values already: ${join(unfit)}`] : []),
    ...(settings.length > 0 ? [join(["argocd", "app", "set", application, ...settings])] : []),
    join(["argocd", "app", "sync", application, "--prune", "--retry-limit", "5"]),
  ];
}
