import { packChart } from "../../archive/pack.ts";
import { withEdits } from "../../archive/source.ts";
import type { ChartSource, Files } from "../../archive/types.ts";
import { loadChart } from "../../helm/chart/load.ts";
import type { HelmVersion } from "../../helm/types.ts";
import { type Scenario, lastDeployment } from "../../sequence/scenario.ts";
import { toBytes } from "../../text/encoding.ts";
import { oneLine } from "../../text/printable.ts";
import type { Procedure } from "../commands/procedure.ts";
import { scriptLines } from "../commands/shell.ts";
import { Bundle, safeName } from "./attachments.ts";
import { gitPatch } from "./patch.ts";

/** apply.sh and all that it needs, the fixed chart first, and the patch if the chart was edited. */
export async function procedureFiles(
  scenario: Scenario,
  procedure: Procedure,
  notes: string[],
): Promise<Files> {
  const { helm } = procedure.deployment;
  const { kubeVersion } = scenario.cluster;
  const original = lastDeployment(scenario).source;
  const bundle = new Bundle(procedure.deployment.source, helm);
  const script = [
    "#!/usr/bin/env bash",
    ...[`Written by Stowage, for Helm ${helm} on Kubernetes ${kubeVersion}.`, ...notes].flatMap(commentLines),
    "set -euo pipefail",
    'cd "$(dirname "$0")"',
    "",
    ...scriptLines(procedure, bundle),
    "",
  ];
  const files = new Map<string, Uint8Array>();
  for (const [source, path] of bundle.charts) files.set(path, await packed(source, helm));
  files.set("apply.sh", toBytes(script.join("\n")));
  const patch =
    original === procedure.deployment.source ? "" : await gitPatch(original, procedure.deployment.source);
  if (patch) files.set("changes.patch", toBytes(patch));
  for (const [path, content] of bundle.texts) files.set(path, toBytes(content()));
  return files;
}

/** Whatever a note quotes from the chart, it stays inside comments. */
function commentLines(note: string): string[] {
  const lines = oneLine(note).match(/\S.{0,100}(?= |$)|\S+/g) ?? [];
  return [...lines.map((line) => `# ${line}`), "#"];
}

/** As `helm package` does, it leaves out what .helmignore names. */
function packed(source: ChartSource, helm: HelmVersion): Promise<Uint8Array> {
  const { ignored, metadata } = loadChart(source, helm);
  return packChart(withEdits(source, new Map(ignored.map((path) => [path, null]))), safeName(metadata.name));
}
