import { shallow } from "zustand/shallow";
import { messageOf } from "../../worker/failure.ts";
import {
  forgetAll,
  forgetIfUntouched,
  keepWorkspace,
  type Kept,
  listWorkspaces,
  peekAtWorkspace,
} from "../storage/database.ts";
import { rememberLastEdits, rememberTab } from "../storage/tab.ts";
import { withFates } from "../store/review-slice.ts";
import type { State } from "../store/state.ts";
import { useStore } from "../store/store.ts";
import { workspaceOf } from "../store/workspace-slice.ts";
import type { Workspace } from "../store/workspace.ts";

const { getState, setState } = useStore;

let stopKeeping = (): void => undefined;
let writing = 0;
/** The workspaces of which the user has been told that they are not kept. */
const told = new Set<string>();

/** Stores each change from now on. */
export function keepWork(): void {
  stopKeeping = useStore.subscribe((state, before) => {
    if (shallow(workspaceOf(state), workspaceOf(before)) && state.behind === before.behind) return;
    writing++;
    void keep(state, before).finally(() => writing--);
  });
  addEventListener("pagehide", () => writing && rememberLastEdits(workspaceOf(getState())));
}

async function keep(state: State, before: State): Promise<void> {
  const workspace = workspaceOf(state);
  try {
    rememberTab(workspace.id, state.behind?.id);
    const left = before.workspace.id;
    const leavesExample = before.goodWork.example && left !== workspace.id && left !== state.behind?.id;
    const [kept] = await Promise.all([keepWorkspace(workspace), leavesExample && forgetIfUntouched(left)]);
    if (getState().workspace.id === workspace.id) tell(kept, workspace);
  } catch (error) {
    cannotKeep(error);
  }
}

function tell(kept: Kept, { id }: Workspace): void {
  if (kept.outcome === "copy")
    setState(({ workspace }) => ({
      workspace: { ...workspace, id: kept.id },
      notice:
        "Another tab has changed this workspace, so this tab goes on in a copy. The start page lists both.",
    }));
  if (kept.outcome === "forgotten")
    warnOnce(id, "This workspace was forgotten in another tab. It will be gone when you close or reload it.");
}

function warnOnce(id: string, notice: string): void {
  if (!told.has(id)) setState({ notice });
  told.add(id);
}

export function cannotKeep(error: unknown): undefined {
  warnOnce(
    getState().workspace.id,
    `This browser will not keep your work over a reload: ${messageOf(error)}`,
  );
}

/** Brings what was last decided on this chart into its new workspace. */
export async function recallDecisions({ id, chartName, work }: Workspace): Promise<void> {
  const last = (await listWorkspaces()).find(
    (other) =>
      other.id !== id &&
      other.origin === "own" &&
      other.chartName === chartName &&
      other.holds.decisions > 0 &&
      // An example only shares its name with the user's chart.
      !(work.example && other.upload),
  );
  const earlier = last && (await peekAtWorkspace(last.id));
  if (earlier && getState().workspace.id === id)
    setState(({ review, report }) => ({
      review: withFates({ ...earlier.review, ...review }, report?.findings ?? [], []),
    }));
}

export async function forgetEverything(): Promise<void> {
  stopKeeping();
  await forgetAll().catch(cannotKeep);
  location.replace(location.pathname + location.search);
}
