// The workspaces in IndexedDB. Several tabs share it, so each write first checks what it would replace.
import { clear, createStore, delMany, getMany, promisifyRequest } from "idb-keyval";
import { shallow } from "zustand/shallow";
import { newId } from "../store/work.ts";
import { isEmpty, type Workspace } from "../store/workspace.ts";
import { keyOf, PARTS, type Parts, partsOf, type Summary, summaryOf, workspaceFrom } from "./records.ts";

export const database = createStore("stowage", "work");

/** What this tab last read or wrote of a workspace. */
interface Known {
  id: string;
  /** 0 while it is not stored. */
  revision: number;
  parts?: Parts;
}

/** `forgotten`: in another tab, so nothing was written. `copy`: another tab changed it, so it has a new id. */
export type Kept = { outcome: "kept" | "forgotten" } | { outcome: "copy"; id: string };

const WRITER = newId();
const known = new Map<string, Known>();
let queue: Promise<unknown> = Promise.resolve();

/** One at a time, so that each sees what the one before has left. */
function inTurn<Result>(task: () => Promise<Result>): Promise<Result> {
  const result = queue.then(task);
  queue = result.catch(() => undefined);
  return result;
}

function keysOf(id: string): string[] {
  return ["summary" as const, ...PARTS].map((part) => keyOf(part, id));
}

/** The last changed first. */
export async function listWorkspaces(): Promise<Summary[]> {
  const range = IDBKeyRange.bound(keyOf("summary", ""), keyOf("summary", "\uffff"));
  const all = await inTurn(() =>
    database("readonly", (store) => promisifyRequest<Summary[]>(store.getAll(range))),
  );
  return all.toSorted((a, b) => b.changedAt - a.changedAt);
}

async function read(id: string): Promise<{ workspace: Workspace; revision: number } | undefined> {
  const [summary, ...values] = await getMany(keysOf(id), database);
  const parts = Object.fromEntries(PARTS.map((part, index) => [part, values[index]])) as Parts;
  return summary && { workspace: workspaceFrom(summary, parts), revision: summary.revision };
}

export function peekAtWorkspace(id: string): Promise<Workspace | undefined> {
  return inTurn(async () => (await read(id))?.workspace);
}

/** To work on: `keepWorkspace` goes on from this revision. */
export function takeWorkspace(id: string): Promise<Workspace | undefined> {
  return inTurn(async () => {
    const found = await read(id);
    if (found) known.set(id, { id, revision: found.revision, parts: partsOf(found.workspace) });
    return found?.workspace;
  });
}

/** Writes the parts that have changed. */
export function keepWorkspace(workspace: Workspace): Promise<Kept> {
  return inTurn(async () => {
    const mine = known.get(workspace.id) ?? { id: workspace.id, revision: 0 };
    known.set(workspace.id, mine);
    const parts = partsOf(workspace);
    const changed = PARTS.filter((part) => !shallow(parts[part], mine.parts?.[part]));
    if (!changed.length || (!mine.revision && isEmpty(workspace))) return { outcome: "kept" };
    const isEdit = changed.some((part) => part !== "place");

    return database("readwrite", async (store): Promise<Kept> => {
      const stored = await promisifyRequest<Summary | undefined>(store.get(keyOf("summary", mine.id)));
      if (!stored && mine.revision) return { outcome: "forgotten" };
      const isStale = stored !== undefined && stored.revision !== mine.revision;
      if (isStale && !isEdit) return { outcome: "kept" };
      if (isStale) known.set((mine.id = newId()), mine);
      const { id } = mine;
      const revision = isEmpty(workspace) ? 0 : mine.revision + Number(isEdit);
      if (revision) {
        store.put({ ...summaryOf({ ...workspace, id }, revision), writer: WRITER }, keyOf("summary", id));
        for (const part of isStale ? PARTS : changed) store.put(parts[part], keyOf(part, id));
      } else for (const key of keysOf(id)) store.delete(key);
      // At once, so that closing the tab does not undo it.
      store.transaction.commit();
      await promisifyRequest(store.transaction);
      Object.assign(mine, { revision, parts: revision ? parts : undefined });
      return isStale ? { outcome: "copy", id } : { outcome: "kept" };
    });
  });
}

/** How far this load of the page has got with a workspace. */
export type Mark = Pick<Summary, "id" | "revision" | "writer">;

export function markOf(id: string): Mark {
  return { id, revision: known.get(id)?.revision ?? 0, writer: WRITER };
}

/** Whether it is still stored, and no other tab has changed it since. */
export async function standsAt({ id, revision, writer }: Mark): Promise<boolean> {
  const [summary] = await getMany<Summary | undefined>([keyOf("summary", id)], database);
  return summary?.revision === revision || summary?.writer === writer;
}

export function forgetWorkspace(id: string): Promise<void> {
  return inTurn(() => delMany(keysOf(id), database));
}

/** Unless it has changed since it was first stored. */
export function forgetIfUntouched(id: string): Promise<void> {
  return inTurn(async () => {
    const [summary] = await getMany<Summary | undefined>([keyOf("summary", id)], database);
    if (summary?.revision === 1) await delMany(keysOf(id), database);
  });
}

export function forgetAll(): Promise<void> {
  return inTurn(() => clear(database));
}
