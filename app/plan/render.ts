import { GoError } from "../gotemplate/functions.ts";
import type { ResolvedChart } from "../helm/chart/types.ts";
import { renderChart } from "../helm/render/render.ts";
import type { RenderContext, Rendering } from "../helm/types.ts";
import type { JsonObject } from "../json/value.ts";
import type { ApiServer } from "../kube/api-server.ts";
import { groupOf, versionOf } from "../kube/objects.ts";
import { crdsAmong, definedKind, hookObjects, objectsOf } from "./objects.ts";
import { hasFlag } from "./other-flags.ts";
import { exclusiveFlags, misplacedFlags, reservedLabels } from "./refused-flags.ts";
import type { Fault, Run } from "./run.ts";
import type { Scenario } from "./scenario.ts";
import type { ChartObject } from "./trace.ts";
import { firstOnly, missingDependencies } from "./wording.ts";
import { HELM_TRAITS } from "../helm/versions.ts";

export interface Rendered {
  rendering: Rendering;
  manifest: ChartObject[];
  hooks: ChartObject[];
  dropped: ChartObject[];
}

/** Whether Helm leaves the cluster out altogether, as `helm template` does. */
export function isOffline({ helm, operation, flags }: Scenario): boolean {
  return operation === "install" && flags.dryRun === "client" && HELM_TRAITS[helm].offlineDryRun;
}

function lookupOn(server: ApiServer): RenderContext["lookup"] {
  return (apiVersion, kind, namespace, name): JsonObject | undefined => {
    if (!server.apiVersions().includes(apiVersion)) {
      const api = `${groupOf(apiVersion)}/${versionOf(apiVersion)}, Kind=${kind}`;
      throw new GoError(
        `unable to get apiresource from unstructured: ${api}: the server could not find the requested resource`,
      );
    }
    if (!server.resolve(apiVersion, kind)) return undefined;
    if (name) return server.get({ apiVersion, kind, namespace, name });
    const items = server.list(apiVersion, kind, namespace || undefined).map(({ object }) => object);
    return { apiVersion, kind: `${kind}List`, items, metadata: {} };
  };
}

/** Renders a chart as it would be against a server in its present state. */
export async function renderAgainst(
  server: ApiServer,
  resolved: ResolvedChart,
  scenario: Scenario,
  revision: number,
): Promise<Rendered> {
  const { namespace, flags } = scenario;
  const offline = isOffline(scenario);
  const rendering = await renderChart(resolved, {
    release: { name: scenario.release, namespace, isUpgrade: revision > 1, revision },
    kubeVersion: server.kubeVersion,
    apiVersions: offline ? [] : server.apiVersions(),
    offline,
    lookup: flags.dryRun === "client" ? undefined : lookupOn(server),
    randomness: "seeded",
    skipSchemaValidation: flags.skipSchemaValidation,
  });
  return {
    rendering,
    manifest: rendering.manifest.flatMap((document) => objectsOf(document, "template", namespace)),
    hooks: rendering.hooks.flatMap((hook) => hookObjects(hook, namespace)),
    dropped: rendering.dropped.flatMap((hook) => hookObjects(hook, namespace)),
  };
}

export type Renderer = typeof renderAgainst;

/** The step shows in the trace only when it fails. */
function failToRender(run: Run, faults: Fault[], prefix?: string): void {
  if (faults.length === 0) return;
  if (run.steps.at(-1)?.phase !== "render") run.begin("render", "check");
  run.checkpoint(faults, firstOnly, prefix);
}

export function notInstallable(reason: string, file = "Chart.yaml"): Fault {
  return { obstacle: { kind: "not-installable", reason, file }, text: reason };
}

/** What Helm refuses before it touches the cluster. */
export function loadingFaults(
  { chart, missingDependencies: names }: ResolvedChart,
  scenario: Scenario,
): Fault[] {
  const faults = chart.oversized.map(({ file, message }) => notInstallable(message, file));
  if (chart.metadata.type === "library" && scenario.operation === "install")
    faults.push(notInstallable("library charts are not installable"));
  if (names.length > 0 && !hasFlag(scenario, "dependency-update", "dep-up"))
    faults.push({
      obstacle: { kind: "missing-dependency", names },
      text: missingDependencies(scenario, names),
    });
  return faults;
}

export function checkLoadable(run: Run, resolved: ResolvedChart, others: Fault[] = []): void {
  failToRender(run, exclusiveFlags(run), "Error: ");
  failToRender(run, [...loadingFaults(resolved, run.scenario), ...misplacedFlags(run), ...others]);
}

export async function render(
  run: Run,
  resolved: ResolvedChart,
  folder: ChartObject[],
  revision: number,
): Promise<Rendered> {
  const rendered = await (run.renderer ?? renderAgainst)(run.server, resolved, run.scenario, revision);
  failToRender(
    run,
    rendered.rendering.errors.map((error) => ({ obstacle: { kind: "render", error }, text: error.message })),
  );
  failToRender(run, reservedLabels(run));
  const crds = crdsAmong([...folder, ...rendered.manifest, ...rendered.hooks, ...rendered.dropped]);
  run.shippedKinds = new Set(crds.map(({ object }) => definedKind(object)));
  return rendered;
}
