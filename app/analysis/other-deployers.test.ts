import { expect, it } from "vitest";
import { textReport } from "../cli/text-report.ts";
import { configMap, crd, resource } from "../deployment/testing/manifests.ts";
import { toMarkdown } from "../exports/markdown.ts";
import { redact } from "../redact/redact.ts";
import { cellsOf } from "../report/deployers.ts";
import { completeReport } from "./complete.ts";
import { check } from "./testing/check.ts";

const together = { "templates/all.yaml": [crd("Lamp"), resource("Lamp")] };
const completed = async (chart, options) => completeReport(await check(chart, options));
const table = (report) => cellsOf(report).map(({ title, verdict }) => `${title} ${verdict}`);
const TABLE = ["Helm 3 fails", "Helm 4 fails", "Argo CD syncs", "Flux fails", "kubectl fails"];

it.each(["helm", "argocd", "flux", "kubectl"])(
  "gives the same table whichever deployer is asked for: %s",
  async (deployer) => {
    const report = await completed(together, { flags: `--deployer ${deployer}` });
    expect(table(report)).toEqual(TABLE);
    expect(cellsOf(report).filter(({ isOwn }) => isOwn)).toMatchObject([{ deployer, ...report.outcome }]);
  },
);

it("gives each deployer only the options that it has a place for", async () => {
  const chart = { "templates/large.yaml": { ...configMap(), data: { text: "x".repeat(300_000) } } };
  const report = await completed(chart, { flags: "--deployer argocd --sync-option ServerSideApply=true" });
  expect(table(report).slice(2)).toEqual(["Argo CD syncs", "Flux installs", "kubectl fails"]);
});

it("compares only the Helms on a dry run", async () => {
  expect(table(await completed(together, { flags: "--dry-run" }))).toHaveLength(2);
});

it("has the table in the text, in an export and in what is shared", async () => {
  const diagnosis = await check(together, { flags: "--deployer flux --crds CreateReplace --retries 2" });
  const report = await completeReport(diagnosis);
  expect(textReport(report, { paint: (_, text) => text, width: 100 })).toContain(
    "Helm 3 ✖ fails   Helm 4 ✖ fails   Argo CD ✔ syncs   Flux ✖ fails   kubectl ✖ fails",
  );
  const shared = redact({ report, review: {}, omitted: [] }, diagnosis).shared.report;
  expect(shared.deployers).toEqual(report.deployers);
  expect(shared.scenario).toEqual(report.scenario);
  expect(toMarkdown(shared)).toMatch(/Argo CD \S+ syncs/);
});
