import type { Deployment } from "../../deployment/deployment.ts";
import { type ChartObject, type Rendered } from "../../deployment/objects.ts";
import { hasFlag } from "../../deployment/other-flags.ts";
import type { ResolvedChart } from "../../helm/chart/types.ts";
import { firstOnly } from "../client-errors.ts";
import { renderFailures } from "../render.ts";
import type { NewFailure } from "../run.ts";
import { exclusiveFlags, misplacedFlags, reservedLabels } from "./refused-flags.ts";
import { plan } from "./planned.ts";
import { HelmRun, RENDER } from "./run.ts";
import type { OperationTraits } from "./versions.ts";

/** The step shows in the trace only when it fails. */
function failToRender(run: HelmRun, failures: NewFailure[], prefix?: string): void {
  if (failures.length === 0) return;
  if (run.steps.at(-1)?.phase !== "render") run.begin(RENDER);
  run.checkpoint(failures, firstOnly, prefix);
}

function notInstallable(reason: string, file = "Chart.yaml"): NewFailure {
  return { cause: { kind: "not-installable", reason, file }, text: reason };
}

/** What Helm refuses before it touches the cluster. */
export function loadingFailures(
  { chart, missingDependencies: names }: ResolvedChart,
  deployment: Deployment,
  { wording }: OperationTraits,
): NewFailure[] {
  const failures = chart.oversized.map(({ file, message }) => notInstallable(message, file));
  if (chart.metadata.type === "library" && deployment.operation === "install")
    failures.push(notInstallable("library charts are not installable"));
  if (names.length > 0 && !hasFlag(deployment, "dependency-update", "dep-up"))
    failures.push({
      cause: { kind: "missing-dependency", names },
      text: wording.missingDependencies(names.join(", "), deployment.operation),
    });
  return failures;
}

export function checkLoadable(run: HelmRun, resolved: ResolvedChart): void {
  failToRender(run, exclusiveFlags(run), "Error: ");
  failToRender(run, [...loadingFailures(resolved, run.deployment, run.traits), ...misplacedFlags(run)]);
}

export async function render(
  run: HelmRun,
  resolved: ResolvedChart,
  folder: ChartObject[],
  revision: number,
): Promise<Rendered> {
  const rendered = await run.render(run.server, resolved, run.deployment, revision);
  failToRender(run, renderFailures(rendered.rendering));
  failToRender(run, reservedLabels(run));
  plan(run, [...folder, ...rendered.manifest, ...rendered.hooks]);
  run.noteShipped([...folder, ...rendered.manifest, ...rendered.hooks, ...rendered.dropped]);
  return rendered;
}
