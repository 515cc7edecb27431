// The first release kept one piece of own work and one link, each in five records.
import { promisifyRequest } from "idb-keyval";
import { linkIn } from "../../link/fragment.ts";
import type { SharedReport, SharedSelection } from "../../report/shared.ts";
import type { Review } from "../../report/types.ts";
import { NO_WORK, type Work } from "../store/work.ts";
import { isEmpty, newWorkspace, type Workspace } from "../store/workspace.ts";
import { database } from "./database.ts";
import { keyOf, PARTS, partsOf, summaryOf } from "./records.ts";

const RECORDS = ["stamp", "charts", "scenario", "shared", "progress"];

/** The records of one place, merged. A tab that still runs that release may have written only some. */
interface Place extends Partial<Work> {
  version?: number;
  link?: string;
  shared?: SharedReport;
  review?: Review;
  /** Missing while `review` is about `shared`. */
  reviewedChart?: string;
  shelvedReviews?: Map<string, Review>;
  valuesDraft?: string;
  view?: string;
  selection?: SharedSelection;
}

/** The one that was on show comes first. */
function workspacesOf(place: Place): Workspace[] {
  const { version: _version, link, shared, reviewedChart, shelvedReviews, view, selection, ...rest } = place;
  const { review = {}, valuesDraft = "", ...given } = rest;
  const edited = { work: { ...NO_WORK, ...given }, valuesDraft };
  const shown = { review, view, selection, chartName: reviewedChart };
  const sent = shared && {
    sent: shared,
    showsSent: true,
    chartName: shared.report.chart.name,
    seen: { version: shared.report.chart.version, verdict: shared.report.outcome.verdict },
  };
  // Behind a saved report the chart's name is not stored, and its review is among the shelved ones.
  const open = link
    ? [{ ...edited, ...shown, ...sent, source: linkIn(link) }]
    : sent
      ? [{ ...shown, ...sent }, edited]
      : [{ ...edited, ...shown }];
  const shelved = [...(shelvedReviews ?? [])]
    .filter(([chartName]) => chartName !== reviewedChart)
    .map(([chartName, decided]) => ({ chartName, review: decided }));
  return [...open, ...shelved].map(newWorkspace);
}

/** In one transaction, so it happens whole and once. Gives the ids of the own work: on show, then behind it. */
export function migrate(): Promise<string[]> {
  return database("readwrite", async (store) => {
    async function takeOut(place: string): Promise<Place> {
      const keys = RECORDS.map((record) => `${place}/${record}`);
      const records = await Promise.all(
        keys.map((key) => promisifyRequest<Place | undefined>(store.get(key))),
      );
      for (const key of keys) store.delete(key);
      return Object.assign({}, ...records);
    }
    const [own, link] = await Promise.all([takeOut("own"), takeOut("link")]);
    const owned = workspacesOf(own);
    const all = [...owned, ...workspacesOf(link)].filter((workspace) => !isEmpty(workspace));
    for (const [index, workspace] of all.entries()) {
      // Past the first revision, which would mark an example as untouched.
      const summary = summaryOf(workspace, 2);
      store.put({ ...summary, changedAt: summary.changedAt - index }, keyOf("summary", workspace.id));
      const parts = partsOf(workspace);
      for (const part of PARTS) store.put(parts[part], keyOf(part, workspace.id));
    }
    await promisifyRequest(store.transaction);
    return owned
      .slice(0, own.shared ? 2 : 1)
      .flatMap(({ id, sent, work }) => (sent || work.charts.chart || !own.reviewedChart ? id : []));
  });
}
