import fc from "fast-check";
import { expect, test } from "vitest";
import { Graph } from "./graph.ts";

test("one node precedes another exactly where a path leads from it", () => {
  const node = fc.nat(7);
  fc.assert(
    fc.property(fc.array(fc.tuple(node, node), { maxLength: 14 }), node, node, (edges, from, to) => {
      const reached = new Set(edges.filter(([source]) => source === from).map(([, target]) => target));
      for (const each of reached)
        for (const [source, target] of edges) if (source === each) reached.add(target);
      expect(new Graph(edges).precedes(from, to)).toBe(reached.has(to));
    }),
    { seed: 1, numRuns: 500 },
  );
});

test("a long chain is sorted without recursion", () => {
  const chain = Array.from({ length: 20_000 }, (_, index) => [index, index + 1] as const);
  expect(new Graph(chain).sorted([20_000]).slice(0, 2)).toEqual([0, 1]);
});
