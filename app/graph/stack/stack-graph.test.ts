import { expect, test } from "vitest";
import { toMermaid } from "../draw/mermaid.ts";
import { toSvg } from "../draw/report-svg.ts";
import { layOutStages } from "../layout/stages.ts";
import { stackGraph } from "./stack-graph.ts";

/** `needs` are `[user, supply, declared]`. */
function reportOf(order, { needs = [], after = {}, tool = "helmfile", more = [] } = {}) {
  const part = (name) => ({
    name,
    kind: "helmfile",
    namespace: "",
    after: after[name] ?? [],
    verdict: "installs",
    unchecked: [],
    reports: [],
  });
  const stack = {
    tool,
    parts: [...order.flat().map(part), ...more.map((other) => ({ ...part(other.name), ...other }))],
    needs: needs.map(([from, to, declared]) => ({ from, to, declared, kind: "kind", objects: ["Widget/a"] })),
  };
  const [chart, outcome] = [{ name: "platform", version: "" }, { headline: "Installs" }];
  return { chart, outcome, order, findings: [], scenario: { operation: "install" }, stack };
}

const graphOf = (report) => stackGraph(report, report.stack);
const edgesOf = (report) =>
  graphOf(report).edges.map(
    ({ from, to, label, broken }) => `${from} ${broken ? "-x" : "->"} ${to} ${label}`,
  );

test("a need runs from its supply, and is broken where nothing declares it", () => {
  const needs = [
    ["b", "a", true],
    ["c", "a", false],
  ];
  expect(edgesOf(reportOf([["a"], ["b", "c"]], { needs }))).toEqual(["a -> b Widget", "a -x c Widget"]);
});

test("among charts with no file, no need is broken: the order is the answer", () => {
  const report = reportOf([["a"], ["b"]], { needs: [["b", "a", false]], tool: "charts" });
  expect(edgesOf(report)).toEqual(["a -> b Widget"]);
});

test("an order that a need or another order implies gets no edge of its own", () => {
  const report = reportOf([["a"], ["b"], ["c"]], {
    needs: [["b", "a", true]],
    after: { b: ["a"], c: ["a", "b"] },
  });
  expect(edgesOf(report)).toEqual(["a -> b Widget", "b -> c goes before"]);
});

test("removed and inactive parts stand before and after the stages", () => {
  const more = [
    { name: "old", verdict: "uninstalls" },
    { name: "off", verdict: "inactive" },
  ];
  const { columns } = graphOf(reportOf([["a"]], { more }));
  expect(columns.map(({ label }) => label)).toEqual(["Removed", "Stage 1", "Left alone"]);
});

test("a name stays text in SVG and Mermaid", () => {
  const report = reportOf([['<b>"]'], ["b"]], { needs: [["b", '<b>"]', false]] });
  expect(toSvg(report, { titled: false }).svg).not.toContain("<b>");
  expect(toMermaid(report)).not.toContain("<b>");
  expect(toMermaid(report)).toContain('n0 -.->|"Widget"| n1');
});

test.each([1, 2, 3, 4, 5, 6, 7, 8])(
  "no card overlaps another, and no edge runs under one: seed %i",
  (seed) => {
    let state = seed * 7919;
    const below = (limit) => (state = (state * 48_271) % 2_147_483_647) % limit;
    const order = Array.from({ length: 5 }, (_, stage) =>
      Array.from({ length: 1 + below(seed * 4) }, (__, index) => `part-${stage}-${index}`),
    );
    const names = order.flat();
    // Some run backwards or within a stage, as in a cycle.
    const needs = names
      .slice(0, 20)
      .map(() => [names[below(names.length)], names[below(names.length)], !below(2)]);
    const { nodes, edges, width, height } = layOutStages(graphOf(reportOf(order, { needs })));
    const meets = (a, b) =>
      a.x < b.x + b.width && b.x < a.x + a.width && a.y < b.y + b.height && b.y < a.y + a.height;
    const spans = edges.flatMap(({ points }) =>
      points.slice(1).map((end, index) => {
        const { x, y } = points[index];
        return {
          x: Math.min(x, end.x),
          y: Math.min(y, end.y),
          width: Math.abs(x - end.x),
          height: Math.abs(y - end.y),
        };
      }),
    );

    expect(nodes).toHaveLength(names.length);
    expect(spans.length).toBeGreaterThan(0);
    expect(nodes.filter((node) => nodes.some((other) => other !== node && meets(node, other)))).toEqual([]);
    expect(spans.filter((span) => nodes.some((node) => meets(span, node)))).toEqual([]);
    expect(
      [...nodes, ...spans].filter((box) => box.x + box.width > width || box.y + box.height > height),
    ).toEqual([]);
  },
);
