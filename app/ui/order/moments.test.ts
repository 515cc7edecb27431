import { expect, it } from "vitest";
import { sketchReport } from "../../report/testing/sketch-report.ts";
import type { LedgerEntry, Report } from "../../report/types.ts";
import { kindsAt, momentsOf } from "./moments.ts";

const CRD = "CustomResourceDefinition/widgets.example.com";
const widgets = { name: "widgets.example.com", kind: "Widget", group: "example.com" } as LedgerEntry;
const story = (report: Report) =>
  momentsOf(report)
    .filter(({ step }) => report.steps[step]!.phase === "release")
    .map((moment) => [moment.text, moment.status, ...kindsAt(report, moment).map(({ state }) => state)]);

it("passes over ordinary objects at once, and tells when a kind arrives", () => {
  expect(story(sketchReport(["Secret/a", "ConfigMap/a", CRD, "Service/a"], { ledger: [widgets] }))).toEqual([
    ["Helm creates 2 objects (Secret, ConfigMap).", "done", "not yet"],
    ["Helm creates CRD widgets.example.com.", "done", "just added"],
    ["Helm creates Service a.", "done", "exists"],
  ]);
});

it("stops at the wave that is refused, and a refused CRD gives no kind", () => {
  const report = sketchReport(
    ["Secret/a", { id: CRD, status: "refused" }, { id: "Service/a", status: "unreached" }],
    {
      ledger: [widgets],
      stopsAt: "release",
    },
  );
  expect(story(report)).toEqual([
    ["Helm creates Secret a.", "done", "missing"],
    ["Helm sends CRD widgets.example.com.", "failed", "missing"],
    ["Helm creates Service a.", "unreached", "missing"],
  ]);
});

it("goes on to the end of a batch that Helm sends whole, though one object is refused", () => {
  const report = sketchReport([{ id: "Secret/a", status: "refused" }, "Service/a"], { stopsAt: "release" });
  expect(story(report)).toEqual([
    ["Helm sends Secret a.", "refused"],
    ["Helm creates Service a.", "failed"],
  ]);
});

it("takes a kind away when its CRD is deleted", () => {
  const objects = ["Service/a", CRD].map((id) => ({ id, effect: "delete" as const }));
  const report = sketchReport(objects, { ledger: [{ ...widgets, clusterOwner: "demo" }] });
  expect(story(report).map((line) => line[2])).toEqual(["exists", "deleted"]);
});
