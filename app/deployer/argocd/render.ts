// Argo CD renders with `helm template --include-crds`: with the cluster's version and APIs, but no cluster to look things up in.
import type { Deployment } from "../../deployment/deployment.ts";
import { type ChartObject, objectsOf, readCrdsFolder, identityOn } from "../../deployment/objects.ts";
import { resolveChart } from "../../helm/chart/resolve.ts";
import type { RenderContext } from "../../helm/types.ts";
import { sameJson } from "../../json/value.ts";
import { ApiServer } from "../../kube/api-server.ts";
import type { Renderer, Drift } from "../../trace/profile.ts";
import type { Trace } from "../../trace/trace.ts";
import { firstOnly } from "../client-errors.ts";
import { loadingFailures } from "../helm/render.ts";
import { OPERATION_TRAITS } from "../helm/versions.ts";
import {
  renderObjects,
  offlineContext,
  renderFailures,
  unreadableFiles,
  chartOfManifests,
} from "../render.ts";
import { Run, type NewFailure } from "../run.ts";

function contextOf(server: ApiServer, deployment: Deployment): RenderContext {
  return offlineContext(deployment, server.kubeVersion, server.apiVersions());
}

export const renderOffline: Renderer = (server, resolved, deployment) =>
  renderObjects(resolved, deployment, contextOf(server, deployment));

/** What an Application holds. */
export interface Generated extends Pick<Trace, "chart" | "resolved" | "rendering"> {
  crds: ChartObject[];
  /** All that Argo CD is given: of crds/, the templates and the plain manifests. */
  objects: ChartObject[];
  /** What Helm leaves out of its output. */
  dropped: ChartObject[];
}

export async function generate(run: Run, render: Renderer): Promise<Generated> {
  const { server, deployment } = run;
  const { source, values, helm, namespace, flags, manifests = [] } = deployment;
  if (deployment.manifests && !source.files.has("Chart.yaml")) {
    const objects = manifests.flatMap((document) => objectsOf(document, "template", namespace));
    return { chart: chartOfManifests(deployment), crds: [], objects, dropped: [] };
  }
  const resolved = resolveChart(source, values, helm);
  const files = readCrdsFolder(resolved, namespace);
  const crds = files.flatMap((file) => file.objects);
  const { rendering, manifest, hooks, dropped } = await render(server, resolved, deployment, 1);
  const failures: NewFailure[] = [
    ...loadingFailures(resolved, deployment, OPERATION_TRAITS[helm]).filter(
      ({ cause }) => cause.kind !== "missing-dependency",
    ),
    ...renderFailures(rendering),
    ...unreadableFiles(flags.skipCrds ? [] : files),
  ];
  if (failures.length > 0) run.begin({ label: "Render", role: "check", phase: "render" });
  run.checkpoint(failures, firstOnly, "ComparisonError: Failed to load target state: Error: ");
  if (resolved.missingDependencies.length > 0) {
    run.unchecked.push({
      what: "the dependencies that Argo CD downloads",
      why: `charts/ lacks ${resolved.missingDependencies.join(", ")}. Run \`helm dependency build\`, then check again.`,
    });
  }

  const objects = [...(flags.skipCrds ? [] : crds), ...manifest, ...hooks];
  return { chart: resolved.chart.metadata, resolved, rendering, crds, objects, dropped };
}

/** The objects that come out differently when the chart is rendered again later. */
export async function driftAmong(
  { resolved, rendering, objects }: Generated,
  { before: { server }, deployment }: Run,
): Promise<Drift[]> {
  if (!resolved || !rendering?.usesChance) return [];
  const manifest = objects.filter(({ delivery, hook }) => delivery === "template" && !hook);
  const again = await renderObjects(resolved, deployment, { ...contextOf(server, deployment), later: true });
  const others = new Map(again.manifest.map((subject) => [identityOn(server, subject.ref), subject]));
  return manifest.flatMap((subject) => {
    const other = others.get(identityOn(server, subject.ref));
    if (sameJson(subject.object, other?.object)) return [];
    const lines = other?.document.text.split("\n") ?? [];
    const line = subject.document.text.split("\n").findIndex((text, index) => text !== lines[index]) + 1;
    return { subject, source: subject.document.sourceOf(Math.max(1, line)) };
  });
}
