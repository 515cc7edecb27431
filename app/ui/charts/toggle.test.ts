import { expect, it } from "vitest";
import { sketchChart } from "../../report/testing/sketch-report.ts";
import { togglingSets } from "./toggle.ts";

const by = (path: string, on: boolean) => ({
  path,
  on,
  holds: "boolean" as const,
  testedAt: { file: "Chart.yaml", line: 1 },
});

it("switches a chart off by the condition that decides", () => {
  const chart = sketchChart("shop/db", {
    condition: "db.enabled",
    tags: ["data"],
    enabledBy: by("db.enabled", true),
  });
  expect(togglingSets(chart, [chart])).toEqual(["db.enabled=false"]);
});

it("clears every tag, since any one keeps a chart on", () => {
  const chart = sketchChart("shop/db", { tags: ["data", "v1.2"], enabledBy: by("tags.data", true) });
  expect(togglingSets(chart, [chart])).toEqual(["tags.data=false", "tags.v1\\.2=false"]);
});

it("switches on the charts above a nested one", () => {
  const parent = sketchChart("shop/db", { enabled: false, enabledBy: by("db.enabled", false) });
  const chart = sketchChart("shop/db/backup", { enabled: false, enabledBy: by("db.backup.enabled", false) });
  expect(togglingSets(chart, [sketchChart("shop"), parent, chart])).toEqual([
    "db.enabled=true",
    "db.backup.enabled=true",
  ]);
});
