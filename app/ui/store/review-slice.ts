import type { Review } from "../../report/types.ts";
import type { Slice } from "./slice.ts";

export interface ReviewSlice {
  review: Review;
  /** The name of the chart that `review` is about; none for the review that came with a shared report. */
  reviewedChart?: string;
  /** Of the other charts that have been open, by name, so that dropping a chart loses no notes. */
  shelvedReviews: Map<string, Review>;
  reviewFinding(findingId: string, change: Review[string]): void;
  /** Shelves the review at hand and takes up that of `chart`, with `brought` on top of it. */
  turnReviewTo(chart: string | undefined, brought?: Review): void;
}

export const reviewSlice: Slice<ReviewSlice> = (set, get) => ({
  review: {},
  shelvedReviews: new Map(),

  reviewFinding: (findingId, change) =>
    set(({ review }) => ({ review: { ...review, [findingId]: { ...review[findingId], ...change } } })),

  turnReviewTo(chart, brought) {
    const { review, reviewedChart } = get();
    if (chart === reviewedChart && !brought) return;
    const shelvedReviews = new Map(get().shelvedReviews);
    if (reviewedChart !== undefined) shelvedReviews.set(reviewedChart, review);
    const shelved = chart === undefined ? {} : shelvedReviews.get(chart);
    set({ review: { ...shelved, ...brought }, reviewedChart: chart, shelvedReviews });
  },
});
