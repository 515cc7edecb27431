import fc from "fast-check";
import { describe, expect, it } from "vitest";
import { edgePath } from "./layout-edges.ts";
import type { Box, Layout } from "./layout-types.ts";
import { layoutReport } from "./layout.ts";
import { sketchChart, sketchFinding, sketchReport } from "./testing/sketch-report.ts";
import type { Need } from "./types.ts";

const CRD = "CustomResourceDefinition/widgets.example.com";
const many = (kind: string, count: number) =>
  Array.from({ length: count }, (_, index) => `${kind}/n${index}`);
const cards = (layout: Layout) => layout.nodes.filter((node) => node.type !== "gate");
const titles = (layout: Layout) => cards(layout).map((node) => node.title);
const need = (from: string, to: string | undefined, state: Need["state"]): Need => ({
  from,
  to,
  state,
  api: "example.com/v1/Widget",
});

describe("folding", () => {
  it("folds ordinary objects on either side of a CRD, so the order stays true", () => {
    const layout = layoutReport(
      sketchReport(["Secret/a", "ConfigMap/a", CRD, "Service/a", "Deployment/a", "Widget/a"]),
    );
    expect(cards(layout).map(({ title, turn }) => [title, turn])).toEqual([
      ["2 others", "1–2"],
      ["CRD", "3"],
      ["2 others", "4–5"],
      ["Widget", "6"],
    ]);
  });

  it("spells out a small chart that has only ordinary objects", () => {
    const small = sketchReport(["Secret/a", ...many("ConfigMap", 5), "Service/a"]);
    expect(titles(layoutReport(small))).toEqual(["Secret", "5 × ConfigMap", "Service"]);
    expect(titles(layoutReport(sketchReport(["Secret/a", ...many("ConfigMap", 30)])))).toEqual(["31 others"]);
  });

  it("gives hooks and objects with a finding a node of their own", () => {
    const objects = [
      { id: "Job/a", phase: "pre-hooks" as const },
      { id: "Pod/a", phase: "pre-hooks" as const },
      "Service/a",
      "Ingress/a",
    ];
    const layout = layoutReport(sketchReport(objects, { findings: [sketchFinding(["Ingress/a"])] }));
    expect(titles(layout)).toEqual(["Job", "Pod", "Service", "Ingress"]);
  });

  it("folds a long run of one kind, and shows the findings inside", () => {
    const widgets = many("Widget", 30);
    const [fold, ...rest] = cards(
      layoutReport(sketchReport(widgets, { findings: [sketchFinding(widgets)] })),
    );
    expect(fold).toMatchObject({ title: "30 × Widget", severity: "error" });
    expect(fold!.findings).toHaveLength(1);
    expect(rest).toEqual([]);
  });

  it("takes the one bad object out of its run", () => {
    const layout = layoutReport(
      sketchReport(many("Widget", 30), { findings: [sketchFinding(["Widget/n10"])] }),
    );
    expect(titles(layout)).toEqual(["10 × Widget", "Widget", "19 × Widget"]);
  });

  it("names the folds that reveal an object", () => {
    const report = sketchReport([...many("ConfigMap", 50), "Service/a"]);
    const folds = layoutReport(report).foldsOf.get("ConfigMap/n7")!;
    expect(titles(layoutReport(report, new Set(folds.slice(0, 1))))).toEqual([
      "51 others",
      "50 × ConfigMap",
      "Service",
    ]);
    expect(layoutReport(report, new Set(folds)).nodeOf.get("ConfigMap/n7")).toMatchObject({
      type: "object",
      caption: "n7",
    });
  });

  it("does not mark the graph with a finding from another scenario", () => {
    const findings = [sketchFinding(["Widget/a"], { when: ["a=true"] })];
    expect(cards(layoutReport(sketchReport(["Widget/a"], { findings })))[0]!.severity).toBeUndefined();
  });
});

describe("lanes and columns", () => {
  const enabledBy = {
    path: "db.enabled",
    on: false,
    holds: "boolean" as const,
    testedAt: { file: "Chart.yaml", line: 1 },
  };
  const charts = [
    sketchChart("shop"),
    sketchChart("shop/db", { enabled: false, enabledBy }),
    sketchChart("shop/common", { library: true }),
  ];

  it("keeps a disabled chart as a lane that says what switches it on", () => {
    expect(layoutReport(sketchReport([], { charts })).lanes).toMatchObject([
      { title: "shop", depth: 0 },
      { title: "db", depth: 1, enabled: false, note: "off: db.enabled" },
    ]);
  });

  it("has a node even for a chart with no objects and no steps", () => {
    expect(titles(layoutReport(sketchReport([], { steps: [], charts: [] })))).toEqual(["No objects"]);
  });

  it("leaves nodes where they were when a value adds objects after them", () => {
    const place = (ids: string[]) => layoutReport(sketchReport(ids)).nodeOf.get(CRD)!;
    const { x, y } = place(["Secret/a", CRD]);
    expect(place(["Secret/a", "ConfigMap/a", CRD, "Service/a", "Widget/a"])).toMatchObject({ x, y });
  });

  it("marks the failed gate level with the object at fault", () => {
    const objects = ["Gadget/a", { id: "Widget/a", status: "refused" as const }];
    const layout = layoutReport(
      sketchReport(objects, { stopsAt: "check", findings: [sketchFinding(["Widget/a"])] }),
    );
    const mark = layout.nodes.find((node) => node.type === "gate" && node.status === "refused")!;
    const widget = layout.nodeOf.get("Widget/a")!;
    expect(mark.y + mark.height / 2).toBe(widget.y + widget.height / 2);
    expect(layout.nodeOf.get("Gadget/a")!.status).toBe("unreached");
  });

  it("keeps the turns of the whole step when a filter hides objects", () => {
    const report = sketchReport(["Secret/a", "Service/a", "Deployment/a"]);
    const layout = layoutReport(report, new Set(), {
      shows: ({ kind }) => kind !== "Secret",
      spellOut: true,
    });
    expect(cards(layout).map((node) => node.turn)).toEqual(["2", "3"]);
  });
});

describe("edges", () => {
  it("draws one broken edge for a whole fold, and calls the supply too late", () => {
    const widgets = many("Widget", 30);
    const layout = layoutReport(
      sketchReport([CRD, ...widgets], { needs: widgets.map((id) => need(id, CRD, "late")) }),
    );
    expect(layout.edges).toMatchObject([{ to: `object:${CRD}`, broken: true, quiet: false }]);
    expect(layout.nodeOf.get(CRD)!.tag).toEqual({ text: "too late", alarming: true });
  });

  it("shows a kind that nothing supplies, outside the chart", () => {
    const layout = layoutReport(
      sketchReport(["Widget/a"], { needs: [need("Widget/a", undefined, "missing")] }),
    );
    const outside = layout.nodes.find((node) => node.id === layout.edges[0]!.to);
    expect(outside).toMatchObject({ title: "Widget", caption: "example.com/v1", tag: { text: "missing" } });
    expect(layout.lanes.at(-1)!.title).toBe("Outside the chart");
  });

  it("quietens sound edges when they are many, and keeps the broken one", () => {
    const users = Array.from({ length: 150 }, (_, index) => `Widget${index}/a`);
    const needs = users.map((id, index) => need(id, CRD, index === 15 ? "late" : "met"));
    const { edges } = layoutReport(sketchReport([CRD, ...users], { needs }));
    expect(edges.filter((edge) => !edge.quiet).map((edge) => edge.from)).toEqual(["object:Widget15/a"]);
  });

  it("rounds corners", () => {
    expect(
      edgePath([
        { x: 0, y: 0 },
        { x: 20, y: 0 },
        { x: 20, y: 4 },
      ]),
    ).toBe("M0 0L14 0Q20 0 20 2L20 4");
  });
});

it("places every object once, with no card under another or under an edge", () => {
  const meet = (a: Box, b: Box) =>
    a.x < b.x + b.width && b.x < a.x + a.width && a.y < b.y + b.height && b.y < a.y + a.height;
  const object = fc.record({
    kind: fc.constantFrom("ConfigMap", "Service", "CustomResourceDefinition", "Widget"),
    phase: fc.constantFrom("crds" as const, "pre-hooks" as const, "release" as const, "post-hooks" as const),
    chart: fc.constantFrom("shop", "shop/db", "gone"),
    needs: fc.nat(60),
    open: fc.boolean(),
  });
  const property = fc.property(fc.array(object, { maxLength: 50, size: "max" }), (drawn) => {
    const objects = drawn.map(({ kind, phase, chart }, index) => ({ id: `${kind}/n${index}`, phase, chart }));
    const needs = drawn.map((one, index) => need(objects[index]!.id, objects[one.needs]?.id, "missing"));
    const report = sketchReport(objects, { needs, charts: [sketchChart("shop"), sketchChart("shop/db")] });
    const { foldsOf } = layoutReport(report);
    const layout = layoutReport(
      report,
      new Set(objects.flatMap(({ id }, index) => (drawn[index]!.open && foldsOf.get(id)) || [])),
    );
    const lines = layout.edges.flatMap(({ points }) =>
      points.slice(1).map((to, index) => {
        const from = points[index]!;
        return {
          x: Math.min(from.x, to.x),
          y: Math.min(from.y, to.y),
          width: Math.abs(from.x - to.x),
          height: Math.abs(from.y - to.y),
        };
      }),
    );
    expect(layout.nodeOf.size).toBe(objects.length);
    expect(new Set(layout.nodes.map((node) => node.id)).size).toBe(layout.nodes.length);
    expect(
      layout.nodes.filter((a) => [...layout.nodes, ...lines].some((b) => a !== b && meet(a, b))),
    ).toEqual([]);
  });
  fc.assert(property, { seed: 1, numRuns: 100 });
});
