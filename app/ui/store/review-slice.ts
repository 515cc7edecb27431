import type { Review } from "../../report/types.ts";
import type { Slice } from "./state.ts";

export interface ReviewSlice {
  review: Review;
  /** Of the other charts that have been open, by name, so that dropping a chart loses no notes. */
  shelvedReviews: Map<string, Review>;
  reviewFinding(findingId: string, change: Review[string]): void;
  switchReview(fromChart: string, toChart: string): void;
}

export const reviewSlice: Slice<ReviewSlice> = (set) => ({
  review: {},
  shelvedReviews: new Map(),

  reviewFinding: (findingId, change) =>
    set(({ review }) => ({ review: { ...review, [findingId]: { ...review[findingId], ...change } } })),

  switchReview: (fromChart, toChart) =>
    set((state) => {
      const shelvedReviews = new Map(state.shelvedReviews).set(fromChart, state.review);
      return { shelvedReviews, review: shelvedReviews.get(toChart) ?? {} };
    }),
});
