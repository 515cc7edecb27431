import type { Review } from "../../report/types.ts";
import type { Slice } from "./state.ts";

export interface ReviewSlice {
  review: Review;
  reviewFinding(findingId: string, change: Review[string]): void;
}

export const reviewSlice: Slice<ReviewSlice> = (set) => ({
  review: {},
  reviewFinding: (findingId, change) =>
    set(({ review }) => ({ review: { ...review, [findingId]: { ...review[findingId], ...change } } })),
});
