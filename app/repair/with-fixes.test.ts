import { describe, expect, it } from "vitest";
import { offered, repairOf } from "../fixes/testing/fixing.ts";
import { about, configMap, crd, resource } from "../deployment/testing/manifests.ts";
import { toHtml } from "../exports/html.ts";
import { decodeLink, encodeLink } from "../link/link.ts";
import { toMarkdown } from "../exports/markdown.ts";
import { toSarif } from "../exports/sarif.ts";
import { readSavedReport, toSavedReport } from "../report/saved.ts";
import { toSvg } from "../graph/draw/report-svg.ts";
import { repairContents } from "./contents.ts";
import { applyFix, diagnoseRepair, fixAll } from "./repair.ts";
import { reportWithFixes } from "./with-fixes.ts";

const LATE = { "templates/crd.yaml": crd("Widget"), "templates/widget.yaml": resource("Widget") };
const dropsItsCrd = () =>
  repairOf({ "templates/a.yaml": configMap() }, { previous: { "templates/crd.yaml": crd("Widget") } });

describe("a report with fixes", async () => {
  const start = dropsItsCrd();
  const repair = await fixAll(start);
  const report = await reportWithFixes(
    await diagnoseRepair(start),
    repair,
    (await diagnoseRepair(repair)).report,
  );
  const shared = { report, review: {}, omitted: [] };

  it("is about the chart as it stands, for a reader that knows nothing of fixes", () => {
    expect(report.outcome.verdict).toBe("loses-data");
    expect(report.helms.map(({ verdict }) => verdict)).toEqual(["loses-data", "loses-data"]);
    expect(report.lost).toHaveLength(1);
    expect(report.withFixes.outcome.verdict).toBe("upgrades");
    expect(report.withFixes.commands.join()).toContain("kubectl annotate");
  });

  it("keeps them in a link and a file", async () => {
    const linked = await decodeLink((await encodeLink(shared)).fragment);
    expect(linked.report.withFixes).toEqual(report.withFixes);
    expect(readSavedReport(toSavedReport(shared)).report.withFixes).toEqual(report.withFixes);
  });

  it.each([
    ["HTML", () => toHtml(shared)],
    ["Markdown", () => toMarkdown(report)],
    ["SVG", () => toSvg(report).svg],
  ])("gives both verdicts and the fix in %s", (_, write) => {
    const [word] = repair.applied[0].title.split(" ");
    expect(write()).toMatch(new RegExp(`As it stands: Loses data.*With 1 fix: Upgrades.*${word}`, "s"));
  });

  it("gives both verdicts in SARIF, and the error as a result", () => {
    const [{ properties, results }] = JSON.parse(toSarif(report)).runs;
    expect(properties).toMatchObject({
      verdict: "loses-data",
      withFixes: { verdict: "upgrades", fixes: [repair.applied[0].title] },
    });
    expect(results[0]).toMatchObject({ ruleId: "crd-deleted", level: "error" });
  });
});

describe("what a repair takes besides the chart", () => {
  async function contentsWith(start, rule, fixId) {
    return repairContents(await applyFix(start, (await offered(start, rule)).findingId, fixId));
  }

  it("is nothing for an edit", async () => {
    expect(await contentsWith(repairOf(LATE), "crd-too-late", "move-to-crds")).toEqual({
      editsChart: true,
      hasPatch: true,
      alsoNeeds: [],
      holdsValues: false,
      errors: 0,
    });
  });

  it("is a second chart where the CRDs get their own", async () => {
    const { alsoNeeds } = await contentsWith(repairOf(LATE), "crd-too-late", "crd-chart");
    expect(alsoNeeds).toContain("a second chart");
  });

  it("is commands where the cluster must be prepared", async () => {
    expect((await repairContents(await fixAll(dropsItsCrd()))).alsoNeeds).toEqual(["more commands"]);
  });

  it("is values where a switch is the fix", async () => {
    const chart = {
      "Chart.yaml": about("shop", {
        dependencies: [{ name: "op", version: "1.0.0", condition: "op.enabled" }],
      }),
      "charts/op/crds/widget.yaml": crd("Widget"),
      "templates/all.yaml": [resource("Widget"), resource("Unknown", { apiVersion: "other.io/v1" })],
    };
    expect(await repairContents(await fixAll(repairOf(chart, { set: ["op.enabled=false"] })))).toMatchObject({
      alsoNeeds: ["other flags or values"],
      holdsValues: true,
      errors: 1,
    });
  });
});
