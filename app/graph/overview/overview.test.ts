import fc from "fast-check";
import { expect, test } from "vitest";
import { sketchChart, sketchFinding, sketchReport } from "../../report/testing/sketch-report.ts";
import { markChanges } from "../changes.ts";
import { layOut } from "../layout/layout.ts";
import { overviewOf } from "./overview.ts";

const CRD = "CustomResourceDefinition/widgets.example.com";
const API = "example.com/v1/Widget";
const widget = (name, rest = {}) => ({ id: `Widget/${name}`, apiVersion: "example.com/v1", ...rest });
const need = (name, state = "met", to = CRD) => ({ from: `Widget/${name}`, to, api: API, state });
const titles = ({ cards }) => cards.filter(({ sort }) => sort !== "gate").map(({ title }) => title);
const marksOf = ({ cards }) => cards.flatMap(({ marks }) => marks.map(({ text }) => text));

function sentences({ cards, edges }) {
  const title = (id) => cards.find((card) => card.id === id).title;
  return edges.map(({ from, label, to }) => `${title(from)} ${label} ${title(to)}`);
}

const stack = (...more) =>
  sketchReport(
    [
      { id: CRD, phase: "crds", chart: "shop/crds" },
      "ConfigMap/a",
      "Secret/a",
      { id: "Deployment/demo-shop-manager", operates: ["example.com"] },
      { id: "ValidatingWebhookConfiguration/guard", backend: "Deployment/demo-shop-manager", admits: [API] },
      widget("a"),
      widget("b"),
      ...more,
    ],
    { needs: [need("a"), need("b")], charts: [sketchChart("shop"), sketchChart("shop/crds")] },
  );

test("the CRDs, their users and the operator between them are a card each", () => {
  const overview = overviewOf(stack());
  expect(titles(overview)).toEqual(["CRD", "2 × Widget", "manager", "2 other objects"]);
  expect(sentences(overview)).toEqual(["CRD defines 2 × Widget", "manager admits 2 × Widget"]);
});

test("a report that names no operator still shows its webhook and its needs", () => {
  const report = stack();
  report.objects = report.objects.map((object) => ({
    ...object,
    operates: undefined,
    admits: undefined,
    backend: undefined,
  }));
  expect(titles(overviewOf(report))).toContain("Validating webhook");
  expect(sentences(overviewOf(report))).toEqual(["CRD defines 2 × Widget"]);
});

test("an object with a finding has a card of its own", () => {
  const report = { ...stack(), findings: [sketchFinding(["Secret/a"])] };
  expect(overviewOf(report).cards.filter(({ trouble }) => trouble)).toMatchObject([{ items: ["Secret/a"] }]);
});

test("a kind that nothing supplies stands outside the chart, at the start of a broken edge", () => {
  const overview = overviewOf(
    sketchReport([widget("a")], { needs: [{ ...need("a", "missing"), to: undefined }] }),
  );
  expect(overview.columns[0].role).toBe("given");
  expect(overview.edges).toMatchObject([{ label: "missing", broken: true }]);
});

test("among many subcharts, the one that brings the CRDs keeps its lane and their users share one", () => {
  const names = Array.from({ length: 30 }, (_, n) => `app${n}`);
  const report = sketchReport(
    [
      { id: CRD, phase: "crds", chart: "shop/crds" },
      ...names.map((name) => widget(name, { chart: `shop/${name}` })),
    ],
    {
      needs: names.map((name) => need(name)),
      charts: ["shop", ...["crds", ...names].map((name) => `shop/${name}`)].map((id) => sketchChart(id)),
    },
  );
  const overview = overviewOf(report);
  expect(overview.lanes.map(({ title }) => title)).toEqual(["shop", "crds", "30 subcharts"]);
  expect(sentences(overview)).toEqual(["CRD defines 30 × Widget"]);
});

test("a hook of two events is drawn at both", () => {
  const hook = { events: ["pre-install", "post-install"], weight: 0 };
  const report = sketchReport([{ id: "Job/twice", phase: "pre-hooks", hook }]);
  report.steps.at(-1).objects = ["Job/twice"];
  expect(titles(overviewOf(report))).toEqual(["twice", "twice"]);
  expect(marksOf(overviewOf(report))).toEqual(["run again"]);
});

test("an upgrade marks what is left stale, added, changed and deleted", () => {
  const report = sketchReport(
    [
      { id: CRD, phase: "crds", effect: "skip" },
      "ConfigMap/a",
      { id: "ConfigMap/b", effect: "change" },
      { id: "ConfigMap/c", effect: "unchanged" },
      widget("a", { effect: "delete" }),
    ],
    { comparison: { crds: [{ name: "widgets.example.com", change: "changed", applied: false }] } },
  );
  report.scenario.operation = "upgrade";
  expect(marksOf(overviewOf(report))).toEqual(["left stale", "deleted", "1 added", "1 changed"]);
});

test("after a change the cards keep their places, and what came and went is marked", () => {
  const before = overviewOf(stack());
  const report = stack(widget("c"));
  report.objects = report.objects.filter(({ role }) => role !== "crd");
  const after = markChanges(overviewOf(report), before);
  expect(marksOf(after)).toEqual(["gone", "1 more"]);
  const places = (graph) => layOut(graph).nodes.map(({ id, stack: column, y }) => [id, column, y]);
  expect(places(after)).toEqual(places(before));
});

test("a group of thousands opens fifty cards at a time, down to each object", () => {
  const [card] = overviewOf(
    sketchReport(Array.from({ length: 3000 }, (_, n) => `ConfigMap/c${n}`)),
  ).cards.filter(({ members }) => members);
  const leaves = (each) => {
    const members = each.members?.();
    expect(members?.length ?? 0).toBeLessThanOrEqual(50);
    return members?.flatMap(leaves) ?? each.items;
  };
  expect(leaves(card)).toEqual(card.items);
});

const anyObject = fc.record({
  chart: fc.nat(20),
  group: fc.nat(12),
  kind: fc.constantFrom(
    "CustomResourceDefinition",
    "Widget",
    "Deployment",
    "ConfigMap",
    "ValidatingWebhookConfiguration",
  ),
  phase: fc.constantFrom("crds", "pre-hooks", "release", "release", "release", "post-hooks"),
  supply: fc.nat(),
  broken: fc.nat(12).map((n) => n === 0),
});

function reportOf(picks) {
  const charts = ["shop", ...Array.from({ length: 20 }, (_, n) => `shop/sub${n}`)];
  const sketches = picks.map(({ chart, group, kind, phase }, n) => ({
    id: `${kind}/o${n}.g${group}.test`,
    apiVersion: `g${group}.test/v1`,
    chart: charts[chart],
    phase: phase === "crds" && kind !== "CustomResourceDefinition" ? "release" : phase,
    ...(phase.endsWith("hooks") && { hook: { events: [phase], weight: 0 } }),
    ...(kind === "Deployment" && { operates: [`g${group}.test`] }),
  }));
  const needs = picks.flatMap(({ kind, supply, broken }, n) =>
    kind === "Widget"
      ? [
          {
            from: sketches[n].id,
            to: sketches[supply % picks.length].id,
            api: API,
            state: broken ? "late" : "met",
          },
        ]
      : [],
  );
  return sketchReport(sketches, { needs, charts: charts.map((id) => sketchChart(id)) });
}

test("any chart is a few dozen cards that hold each object once, and no edge runs through a card", () => {
  const meets = (a, b) =>
    a.x < b.x + b.width && b.x < a.x + a.width && a.y < b.y + b.height && b.y < a.y + a.height;
  const property = fc.property(
    fc.array(anyObject, { minLength: 1, maxLength: 150, size: "max" }),
    fc.boolean(),
    (picks, open) => {
      const report = reportOf(picks);
      const overview = overviewOf(report);
      expect(titles(overview).length).toBeLessThanOrEqual(30);
      expect(overview.cards.flatMap(({ items }) => items).sort()).toEqual(
        report.objects.map(({ id }) => id).sort(),
      );

      const { nodes, edges, width, height } = layOut(
        overview,
        new Set(open ? overview.cards.map(({ id }) => id) : []),
      );
      expect(nodes.filter((a) => nodes.some((b) => a !== b && meets(a, b)))).toEqual([]);
      const segments = edges.flatMap(({ points }) =>
        points.slice(1).map((b, index) => {
          const a = points[index];
          return {
            x: Math.min(a.x, b.x),
            y: Math.min(a.y, b.y),
            width: Math.abs(a.x - b.x),
            height: Math.abs(a.y - b.y),
          };
        }),
      );
      const outOfBounds = (box) => box.x + box.width > width || box.y + box.height > height;
      expect(
        segments.filter((segment) => outOfBounds(segment) || nodes.some((node) => meets(segment, node))),
      ).toEqual([]);
    },
  );
  fc.assert(property, { seed: 16, numRuns: 25, endOnFailure: true });
});
