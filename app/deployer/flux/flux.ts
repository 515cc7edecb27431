// Flux 2's helm-controller 1.6: Helm's own operations, with other defaults and its own way with crds/.
import type { Cluster } from "../../cluster/cluster.ts";
import type { Deployment } from "../../deployment/deployment.ts";
import { InputError } from "../../errors/input.ts";
import { fromJson } from "../../gotemplate/value.ts";
import { writeYaml } from "../../goyaml/write.ts";
import { releaseKey } from "../../release/ownership.ts";
import { join } from "../../text/shell-quoting.ts";
import type { Renderer } from "../../trace/profile.ts";
import type { Trace } from "../../trace/trace.ts";
import type { Attachments, Deployer } from "../deployer.ts";
import { runHelm } from "../helm/helm.ts";
import { HelmRun } from "../helm/run.ts";
import { OPERATION_TRAITS, type OperationTraits } from "../helm/versions.ts";
import { withConditions } from "./conditions.ts";
import { applyCrdsFolder } from "./crds.ts";
import { helmOperation, specOf } from "./options.ts";
import { fluxProfile } from "./profile.ts";
import { withRetries } from "./retries.ts";

export const fluxDeployer: Deployer = {
  deploy: (cluster, deployment, render) =>
    withRetries(cluster, (present) => reconcile(present, deployment, render)),
  preamble: () => [],
  commands,
};

function traitsOf({ helm }: Deployment): OperationTraits {
  const traits = OPERATION_TRAITS[helm];
  if (traits.tiller)
    throw new InputError("Flux 2 has no Helm 2. Pick Helm 4, or Helm 3 for Flux before 2.8.");
  const prefix = Object.fromEntries(Object.keys(traits.wording.prefix).map((operation) => [operation, ""]));
  return {
    ...traits,
    name: "Flux",
    fieldManager: "helm-controller",
    recordsInNamespace: false,
    wording: { ...traits.wording, prefix: { ...traits.wording.prefix, ...prefix } },
  };
}

/** A HelmRelease does not say whether to install or upgrade: the stored release does, and a pending one is unlocked. */
async function reconcile(cluster: Cluster, asked: Deployment, render?: Renderer): Promise<Trace> {
  const key = releaseKey(asked);
  const stored = cluster.releases.get(key);
  const previous = stored?.status === "uninstalled" ? undefined : stored;
  const releases = new Map(cluster.releases);
  if (!previous) releases.delete(key);
  else if (previous.status.startsWith("pending")) releases.set(key, { ...previous, status: "failed" });
  const operation = asked.operation === "uninstall" ? asked.operation : previous ? "upgrade" : "install";
  const deployment: Deployment = { ...asked, operation };
  const run = new HelmRun(
    { ...cluster, releases },
    helmOperation(deployment, previous),
    traitsOf(asked),
    render,
  );
  run.applyCrdsFolder = applyCrdsFolder;
  const trace = await runHelm(run);
  return withConditions({
    ...trace,
    deployment,
    before: cluster,
    deployer: fluxProfile(trace.deployer, deployment),
    assumptions: [...trace.assumptions, "that Flux does as its source and manual say"],
  });
}

/** Flux deploys what Git holds, so the script can only say what to commit, and have Flux look. */
function commands(deployment: Deployment, attach: Attachments): string[] {
  const { operation, release, namespace, declaredAs, source, values } = deployment;
  const spec = writeYaml(fromJson({ spec: specOf(deployment) }));
  const given = attach.values(values);
  const helmRelease = [
    "helmrelease",
    declaredAs?.name ?? release,
    "--namespace",
    declaredAs?.namespace || namespace,
  ];
  return [
    operation === "uninstall"
      ? "# Commit these fields of the HelmRelease, and then take it out of the repository:"
      : `# Publish ${attach.chart(source)} if it has changed, and commit these fields of its HelmRelease:`,
    ...spec
      .trimEnd()
      .split("\n")
      .map((line) => `#   ${line}`),
    ...(given.length > 0 ? [`# Its values are those of: ${join(given).replaceAll(/[\r\n]+/g, " ")}`] : []),
    join([
      "flux",
      ...(operation === "uninstall" ? ["delete"] : ["reconcile", "--with-source"]),
      ...helmRelease,
    ]),
  ];
}
