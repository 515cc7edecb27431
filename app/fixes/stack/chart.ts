// The fixes of one chart serve a stack too, where the chart is in its repository and an edit is all that they take.
import type { Deployment } from "../../deployment/deployment.ts";
import type { EditedFiles } from "../../repository/edited.ts";
import type { Problem } from "../../rules/rule.ts";
import type { Situation } from "../fixer.ts";
import { sourceChanges } from "../output/source-changes.ts";
import { findRemedies } from "../remedies.ts";
import type { Proposal } from "./proposal.ts";

export interface ChartEdit extends Omit<Proposal, "changes"> {
  files: EditedFiles;
}

const settingsOf = ({ flags, values, operation }: Deployment): string =>
  JSON.stringify([flags, values.length, operation]);

export async function chartEdits(
  problem: Problem,
  situation: Situation,
  signal?: AbortSignal,
): Promise<ChartEdit[]> {
  const edits: ChartEdit[] = [];
  for (const { id, title, cost, doubt, trial } of await findRemedies([problem], situation, signal)) {
    const { before, deployment, after } = trial.procedure;
    if (
      doubt ||
      before.length + after.length > 0 ||
      settingsOf(deployment) !== settingsOf(situation.deployment)
    )
      continue;
    const { changes } = await sourceChanges(situation.deployment.source, deployment.source, "");
    const files = new Map<string, Uint8Array | null>([
      ...changes.flatMap(({ from }) => (from ? [[from.path, null] as const] : [])),
      ...changes.flatMap(({ to }) => (to ? [[to.path, to.bytes] as const] : [])),
    ]);
    // An archive is someone else's chart, and the next build would undo the edit.
    if (files.size > 0 && ![...files.keys()].some((path) => path.endsWith(".tgz")))
      edits.push({ id, title, cost, files });
  }
  return edits;
}
