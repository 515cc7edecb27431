import { linkIn } from "../../link/fragment.ts";
import { readTab } from "../storage/tab.ts";
import type { State } from "../store/state.ts";
import { useStore } from "../store/store.ts";
import { originOf } from "../store/workspace.ts";
import { followAccepted } from "./accepted.ts";
import { followWork } from "./analysis.ts";
import { cannotKeep, keepWork } from "./keep.ts";
import { followReview } from "./minutes.ts";
import { followSweep } from "./sweep.ts";

const { getState, setState } = useStore;

/** Picks up where this tab left off, or opens the link in the address. */
export async function start(): Promise<void> {
  followWork();
  followSweep();
  followReview();
  followAccepted();
  const [open, behind] = (await readTab().catch(cannotKeep)) ?? [];
  keepWork();
  const link = linkIn(location.hash);
  const wasOnLink = open && originOf(open) === "link";
  // Following a link again shows what was sent; only a reload goes on with the chart that was dropped on it.
  const resumes = link ? open?.source === link && isReload() : !wasOnLink;
  // A file that was given before storage answered comes first.
  if (!getState().reading && !getState().work.charts.chart) {
    setState({ behind: resumes || open?.source ? behind : open });
    if (open && resumes) getState().enter(open);
    else if (link) await openLink(link);
    else if (behind) getState().goBack();
  }
  await openHandover();
  followAddress();
  setState({ starting: false });
}

function isReload(): boolean {
  const [navigation] = performance.getEntriesByType("navigation") as PerformanceNavigationTiming[];
  return navigation?.type !== "navigate";
}

function linkOf({ workspace, work }: State): string {
  return originOf({ ...workspace, work }) === "link" ? (workspace.source ?? "") : "";
}

function addressOf(link: string): string {
  return location.pathname + location.search + (link && `#${link}`);
}

async function openLink(link: string): Promise<void> {
  await getState().takeInput(async () => (await import("../intake/open-shared.ts")).openLink(link));
  const { alert, report, behind, goBack } = getState();
  if (linkOf(getState()) === link) return;
  // The link is damaged: its alert stays, over the work that was open.
  if (!report && behind) goBack();
  history.replaceState(null, "", addressOf(linkOf(getState())));
  setState({ alert });
}

/** The token of `stowage open` leaves the address at once, so that nobody copies it along. */
async function openHandover(): Promise<void> {
  const token = /^#open=([\da-f]+)$/.exec(location.hash)?.[1];
  if (!token) return;
  history.replaceState(null, "", addressOf(linkOf(getState())));
  await getState().takeInput(async () => (await import("../intake/open-handover.ts")).openHandover(token));
}

/** The address holds the link of the open workspace, if it has one. */
function followAddress(): void {
  addEventListener("hashchange", () => {
    void openHandover();
    const link = linkIn(location.hash);
    if (link === linkOf(getState())) return;
    if (link) void openLink(link);
    else getState().goBack();
  });
  useStore.subscribe((state, before) => {
    const link = linkOf(state);
    if (link !== linkOf(before) && link !== linkIn(location.hash))
      history.pushState(null, "", addressOf(link));
  });
}
