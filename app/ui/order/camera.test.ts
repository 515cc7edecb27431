import { expect, it } from "vitest";
import { centreOn, nudgeTo, openingZoom } from "./camera.ts";

const frame = { width: 800, height: 600 };
const graph = { width: 2000, height: 9000 };
const card = (x: number, y: number) => ({ x, y, width: 200, height: 40 });

it("never opens too small to read, or larger than life", () => {
  expect([100, 880, 50_000].map((width) => openingZoom({ width, height: 1 }, frame))).toEqual([
    1,
    800 / 880,
    0.85,
  ]);
});

it("centres a card with what fits beside it, and leaves out what does not", () => {
  expect(centreOn([card(1000, 4000), card(1000, 0), card(600, 4000)], 1, graph, frame)).toEqual({
    x: -500,
    y: -3720,
    zoom: 1,
  });
});

it("does not move for a card that is in sight", () => {
  const viewport = { x: -100, y: -100, zoom: 1 };
  expect(nudgeTo(card(300, 300), viewport, graph, frame)).toEqual(viewport);
  expect(nudgeTo(card(300, 700), viewport, graph, frame)).toEqual({ ...viewport, y: -154 });
});
