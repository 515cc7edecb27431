import { getMany } from "idb-keyval";
import type { Workspace } from "../store/workspace.ts";
import { database, keepWorkspace, type Mark, markOf, standsAt, takeWorkspace } from "./database.ts";

/** In sessionStorage, which each tab has for itself. */
const KEY = "stowage-workspaces";
const LAST_EDITS = "stowage-last-edits";

export function rememberTab(open: string, behind: string | undefined): void {
  sessionStorage.setItem(KEY, behind ? `${open} ${behind}` : open);
}

/** A write to IndexedDB ends with the page, so the last keystrokes wait here for the tab's next load. */
export function rememberLastEdits({ id, work, review, valuesDraft, view, selection, part }: Workspace): void {
  const { charts: _charts, givenCharts: _given, valuesFiles: _values, cluster: _cluster, ...typed } = work;
  const edits = { work: typed, review, valuesDraft, view, selection, part };
  sessionStorage.setItem(LAST_EDITS, JSON.stringify([markOf(id), edits]));
}

async function keepLastEdits(): Promise<void> {
  const json = sessionStorage.getItem(LAST_EDITS);
  if (!json) return;
  const [mark, edits] = JSON.parse(json) as [Mark, Partial<Workspace>];
  const stored = (await standsAt(mark)) && (await takeWorkspace(mark.id));
  if (stored) await keepWorkspace({ ...stored, ...edits, work: { ...stored.work, ...edits.work } });
  sessionStorage.removeItem(LAST_EDITS);
}

/** The workspace that this tab had open, and the one behind it. */
export async function readTab(): Promise<(Workspace | undefined)[]> {
  await keepLastEdits();
  const stamps = await getMany(["own/stamp", "link/stamp"], database);
  const migrated = stamps.some(Boolean) ? await (await import("./version-1.ts")).migrate() : [];
  const ids = sessionStorage.getItem(KEY)?.split(" ") ?? [];
  return Promise.all((migrated.length ? migrated : ids).map(takeWorkspace));
}
