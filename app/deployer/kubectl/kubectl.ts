// `helm template | kubectl apply`, and `| kubectl delete` for an uninstall.
import type { Cluster } from "../../cluster/cluster.ts";
import type { Deployment } from "../../deployment/deployment.ts";
import { readCrdsFolder, without } from "../../deployment/objects.ts";
import { withoutUnrendered } from "../../deployment/unrendered.ts";
import { resolveChart } from "../../helm/chart/resolve.ts";
import { namespaceRef } from "../../kube/admission/request.ts";
import { releaseKey } from "../../release/ownership.ts";
import { nextRevision } from "../../release/release.ts";
import type { Renderer } from "../../trace/profile.ts";
import type { Trace } from "../../trace/trace.ts";
import type { Deployer } from "../deployer.ts";
import { Run } from "../run.ts";
import { commands } from "./command-line.ts";
import { offlineRenderer, profileOf } from "./profile.ts";
import { applyStream, deleteStream } from "./requests.ts";
import { streamOf } from "./stream.ts";
import { noSuchKind } from "./wording.ts";

export const kubectlDeployer: Deployer = { deploy, preamble: () => [], commands };

async function deploy(
  cluster: Cluster,
  deployment: Deployment,
  render: Renderer = offlineRenderer(cluster.spec),
): Promise<Trace> {
  const { operation, source, values, helm, namespace, flags } = deployment;
  const run = new Run(cluster, deployment, { prefix: "", noSuchKind });
  const resolved = resolveChart(source, values, helm);
  const files = readCrdsFolder(resolved, namespace);
  const rendered = await render(run.server, resolved, deployment, 1);
  const { stream, leftOut } = streamOf(run, resolved, files, rendered);
  const objects = [...leftOut, ...stream];
  run.planned = stream;
  run.noteShipped(objects);

  // kubectl keeps no record. The one here stands for the output that was applied last.
  const key = releaseKey(deployment);
  const previous = operation === "install" ? undefined : cluster.releases.get(key);
  const releases = new Map(cluster.releases);
  if (operation === "uninstall") {
    await deleteStream(run, stream);
    releases.delete(key);
  } else {
    if (flags.createNamespace && !run.server.get(namespaceRef(namespace)))
      run.server.seed([{ apiVersion: "v1", kind: "Namespace", metadata: { name: namespace } }], "");
    await applyStream(run, stream);
    const gone = without(
      run.server,
      withoutUnrendered(previous?.manifest ?? [], rendered.rendering),
      objects,
    );
    if (gone.length > 0) {
      run.begin({ label: "Left behind", role: "delete", phase: "prune", skipped: true });
      run.skip(gone);
    }
    const release = nextRevision(previous, {
      chart: resolved.chart.metadata,
      defaults: resolved.defaults,
      values,
      config: resolved.givenValues,
      manifest: stream.filter(({ delivery }) => delivery !== "crds"),
      hooks: [],
      serverSide: !!flags.serverSide,
      origin: { source, resolved, crds: files.flatMap((file) => file.objects) },
    });
    releases.set(key, release);
  }
  return run.finish({
    deployer: profileOf(deployment, cluster.spec),
    chart: resolved.chart.metadata,
    resolved,
    rendering: rendered.rendering,
    objects,
    previous,
    assumptions: [],
    message: operation === "uninstall" ? "each object is deleted" : "each object is applied",
    intended: { ...cluster, server: run.server, releases },
  });
}
