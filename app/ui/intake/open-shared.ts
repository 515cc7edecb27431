import { sha256 } from "@noble/hashes/sha2.js";
import { bytesToHex } from "@noble/hashes/utils.js";
import { toBytes } from "../../text/encoding.ts";
import { decodeLink } from "../../link/link.ts";
import { readSavedReport } from "../../report/saved.ts";
import type { SharedReport } from "../../report/shared.ts";
import { cannotKeep } from "../effects/keep.ts";
import { listWorkspaces, takeWorkspace } from "../storage/database.ts";
import { useStore } from "../store/store.ts";
import { newWorkspace, type Workspace } from "../store/workspace.ts";

export async function openLink(link: string): Promise<void> {
  await show(await decodeLink(link), link);
}

export async function openSaved(text: string): Promise<void> {
  await show(readSavedReport(text), bytesToHex(sha256(toBytes(text))));
}

/** As it was sent, on its own view and selection, with all that was decided on it and tried with it before. */
async function show(sent: SharedReport, source: string): Promise<void> {
  const { report, review, view, selection, part } = sent;
  const earlier = await earlierWorkspace(source).catch(cannotKeep);
  useStore.getState().enter({
    ...(earlier ?? newWorkspace({ review })),
    chartName: report.chart.name,
    seen: { version: report.chart.version, verdict: report.outcome.verdict },
    source,
    sent: earlier?.sent ?? sent,
    showsSent: true,
    view,
    selection,
    part,
  });
}

async function earlierWorkspace(source: string): Promise<Workspace | undefined> {
  const summary = (await listWorkspaces()).find((each) => each.source === source);
  return summary && takeWorkspace(summary.id);
}
