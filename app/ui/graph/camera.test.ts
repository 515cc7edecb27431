import { expect, it } from "vitest";
import { LEAST_ZOOM, clamp, fitted, showing } from "./camera.ts";

const frame = { width: 1000, height: 600 };

it("opens on the whole graph, unless that is too small to read", () => {
  const { x, zoom } = fitted({ width: 1200, height: 500 }, frame);
  expect(x + 1200 * zoom).toBeLessThan(1000);
  expect(fitted({ width: 4000, height: 500 }, frame)).toMatchObject({ x: 0, zoom: 0.72 });
  expect(fitted({ width: 4000, height: 500 }, frame, LEAST_ZOOM).zoom).toBeLessThan(0.25);
});

it("stays where it is for a card in sight, and prefers the first of two that are far apart", () => {
  const here = { x: 0, y: 0, zoom: 1 };
  const card = (y) => ({ x: 100, y, width: 100, height: 50 });
  expect(showing([card(100)], here, frame)).toEqual(here);
  const { y } = showing([card(2000), card(100)], here, frame);
  expect(2050 + y).toBeLessThan(600);
});

it("comes back when a tall group closes", () => {
  const graph = { width: 800, height: 300 };
  const home = fitted(graph, frame);
  expect(clamp({ ...home, y: -2000 }, graph, frame, home)).toEqual(home);
});
