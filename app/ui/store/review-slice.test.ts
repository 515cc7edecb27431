import { expect, test } from "vitest";
import { createStore } from "zustand";
import { reviewSlice } from "./review-slice.ts";

function reviewing(chart: string) {
  const { getState } = createStore(reviewSlice);
  getState().turnReviewTo(chart);
  getState().reviewFinding("late", { note: "mine" });
  return getState;
}

test("each chart keeps its own notes", () => {
  const state = reviewing("shop");
  state().turnReviewTo("wiki");
  expect(state().review).toEqual({});
  state().turnReviewTo("shop");
  expect(state().review).toEqual({ late: { note: "mine" } });
});

test("a shared report of the same chart shows the sender's notes, and leaves the user's alone", () => {
  const state = reviewing("shop");
  state().turnReviewTo(undefined, { late: { note: "theirs" } });
  expect(state().review).toEqual({ late: { note: "theirs" } });
  state().turnReviewTo("shop");
  expect(state().review).toEqual({ late: { note: "mine" } });
});
