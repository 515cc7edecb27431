import { expect, test } from "vitest";
import { diagnose } from "../analysis/diagnose.ts";
import { alarms } from "../analysis/testing/check.ts";
import { chartFromFiles } from "../archive/source.ts";
import { deploy } from "../deployer/all.ts";
import { chartFiles, configMap, crd, hook, resource } from "../deployment/testing/manifests.ts";
import { DEFAULT_SETTINGS, toScenario } from "../flags/settings.ts";
import { lastDeployment, startingCluster } from "./scenario.ts";
import { deploying, runSequence } from "./sequence.ts";

function deploymentOf(release, content, settings = {}) {
  const chart = chartFromFiles(release, chartFiles({ "templates/all.yaml": content }));
  return lastDeployment(toScenario({ chart }, { ...DEFAULT_SETTINGS, release, ...settings }));
}

const cluster = { kubeVersion: "1.34", apiVersions: [], files: [] };
const operator = deploymentOf("operator", crd("Lamp"));
const shop = deploymentOf("shop", resource("Lamp"));

test("a deployment finds the kinds that those before it have brought", async () => {
  const alarmsOf = async (...deployments) => alarms((await diagnose({ cluster, deployments })).report);
  expect(await alarmsOf(shop)).toEqual(["missing-api"]);
  expect(await alarmsOf(operator, shop)).toEqual([]);
});

test("a sequence carries on past a failure, and names the command that failed", async () => {
  const commands = [shop, operator].map(deploying);
  const { traces, errors } = await runSequence(
    await startingCluster({ cluster, deployments: [shop] }),
    commands,
  );
  expect(traces.map(({ failures }) => failures.length)).toEqual([1, 0]);
  expect(errors.map(({ command }) => command)).toEqual([commands[0]]);
});

test("manifests are sent along with what the chart renders", async () => {
  const { trace } = await diagnose({ cluster, deployments: [operator] });
  const manifests = trace.objects.map(({ document }) => document);
  const { report } = await diagnose({
    cluster,
    deployments: [{ ...deploymentOf("shop", configMap("a")), manifests }],
  });
  expect(report.steps.at(-1).objects).toEqual(["ConfigMap/a", "CustomResourceDefinition/lamps.acme.test"]);
});

test("a step has its deployer's label", async () => {
  const hooked = deploymentOf("shop", configMap("a", { annotations: hook("pre-install") }));
  const { report } = await diagnose({ cluster, deployments: [hooked] });
  expect([report.deployerName, ...report.steps.map(({ label }) => label)]).toEqual([
    "Helm",
    "Check",
    "Pre-install hooks",
    "Release",
  ]);
});

/** The operator's release as its Secret would tell it: without the chart's files. */
async function knownByRecord() {
  const { trace } = await diagnose({ cluster, deployments: [operator] });
  const records = [...trace.after.releases].map(([key, release]) => [key, { ...release, origin: undefined }]);
  return { ...trace.after, releases: new Map(records) };
}

test.each(["upgrade", "uninstall"])("an %s needs only the release's record", async (operation) => {
  const next = deploymentOf("operator", configMap("a"), { operation });
  const { report } = await diagnose({ cluster, deployments: [next] }, knownByRecord);
  expect(report.lost).toEqual(["CustomResourceDefinition/lamps.acme.test"]);
});

test("an upgrade supersedes the revision before it", async () => {
  const { after } = await deploy(await knownByRecord(), { ...operator, operation: "upgrade" });
  expect(after.releases.get("default/operator")).toMatchObject({
    revision: 2,
    status: "deployed",
    history: [{ revision: 1, status: "superseded" }],
  });
});
