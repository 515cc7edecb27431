import { getMany } from "idb-keyval";
import type { Workspace } from "../store/workspace.ts";
import { database, takeWorkspace } from "./database.ts";

/** In sessionStorage, which each tab has for itself. */
const KEY = "stowage-workspaces";

export function rememberTab(open: string, behind: string | undefined): void {
  sessionStorage.setItem(KEY, behind ? `${open} ${behind}` : open);
}

/** The workspace that this tab had open, and the one behind it. */
export async function readTab(): Promise<(Workspace | undefined)[]> {
  const stamps = await getMany(["own/stamp", "link/stamp"], database);
  const migrated = stamps.some(Boolean) ? await (await import("./version-1.ts")).migrate() : [];
  const ids = sessionStorage.getItem(KEY)?.split(" ") ?? [];
  return Promise.all((migrated.length ? migrated : ids).map(takeWorkspace));
}
