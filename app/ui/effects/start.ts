import { LINK_PREFIX } from "../../report/shared.ts";
import { useStore } from "../store/store.ts";
import { followWork } from "./analysis.ts";
import { giveUp, keepWork, readStored, type Stored } from "./storage.ts";
import { followSweep } from "./sweep.ts";

const { getState, setState } = useStore;

export function linkInAddress(): string {
  return location.hash.startsWith(`#${LINK_PREFIX}`) ? location.hash : "";
}

export function leaveLink(): void {
  location.assign(location.pathname + location.search);
}

/** Picks up where the user left off, or opens the link in the address. */
export async function start(): Promise<void> {
  followWork();
  followSweep();
  const link = linkInAddress();
  // Another link is another piece of work, with its own place in storage.
  addEventListener("hashchange", () => {
    if (linkInAddress() !== link) location.reload();
  });
  const kept = await readStored(link).catch(giveUp);
  // Following a link again shows what was sent; only a reload goes on with the chart that was dropped on it.
  const stored = link && !kept?.shared.shared && !isReload() ? undefined : kept;
  if (stored) restore(stored);
  else if (link) await getState().takeInput(() => openLink(link));
  if (link && !stored && !getState().shared) return startWithoutLink();
  keepWork(link);
  setState({ starting: false });
}

function isReload(): boolean {
  const [navigation] = performance.getEntriesByType("navigation") as PerformanceNavigationTiming[];
  return navigation?.type !== "navigate";
}

async function openLink(link: string): Promise<void> {
  const { decodeLink } = await import("../../report/link.ts");
  getState().openShared(await decodeLink(link));
}

/** The link is damaged: its alert stays, over the user's own work. */
async function startWithoutLink(): Promise<void> {
  const { alert } = getState();
  history.replaceState(null, "", location.pathname + location.search);
  const stored = await readStored("").catch(giveUp);
  if (stored) restore(stored);
  keepWork("");
  setState({ alert, starting: false });
}

function restore({ charts, scenario, shared: { shared }, progress }: Stored): void {
  // A file that was given before storage answered comes first.
  if (getState().reading || getState().work.charts.chart) return;
  if (shared) getState().openShared(shared);
  const work = { ...scenario, ...charts };
  setState({ ...progress, goodWork: work });
  getState().changeWork(work);
}
