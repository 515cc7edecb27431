import type { Finding, Review } from "../../report/types.ts";
import type { Slice } from "./slice.ts";

export interface ReviewSlice {
  review: Review;
  reviewFinding(findingId: string, change: Review[string]): void;
}

export const reviewSlice: Slice<ReviewSlice> = (set) => ({
  review: {},
  reviewFinding: (findingId, change) =>
    set(({ review }) => ({ review: { ...review, [findingId]: { ...review[findingId], ...change } } })),
});

/** The review once the report has `findings`. `beforeFix` are those it had, if a fix has just been applied. */
export function withFates(review: Review, findings: Finding[], beforeFix: Finding[]): Review {
  const changed = Object.entries(review).flatMap(([id, entry]): [string, Review[string]][] => {
    const isIn = (list: Finding[]): boolean => list.some((finding) => finding.id === id);
    const fate = isIn(findings) ? undefined : isIn(beforeFix) ? "fixed" : entry.fate;
    return fate === entry.fate ? [] : [[id, { ...entry, fate }]];
  });
  return changed.length ? { ...review, ...Object.fromEntries(changed) } : review;
}
