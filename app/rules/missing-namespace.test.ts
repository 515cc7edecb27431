import { expect, test } from "vitest";
import { alarms, reportOn } from "../analysis/testing/check.ts";
import { configMap, crd, namespace } from "../deployment/testing/manifests.ts";

const ALL = ["default", "kube-public", "kube-system"].map((name) => namespace(name));
const verdictOf = async (object, flags, cluster) => {
  const report = await reportOn({ "templates/all.yaml": object }, { flags, cluster });
  return [report.outcome.verdict, ...alarms(report)];
};

test.each(["helm", "argocd", "flux", "kubectl"])(
  "a list of all namespaces shows that the release's is missing: %s",
  async (deployer) => {
    const flags = `--deployer ${deployer}`;
    expect(await verdictOf(configMap(), flags, ALL)).toEqual(["needs", "missing-namespace"]);
    expect(await verdictOf(configMap(), `${flags} --create-namespace`, ALL)).toHaveLength(1);
    expect(await verdictOf(configMap(), flags, [...ALL, namespace("demo")])).toHaveLength(1);
    expect(await verdictOf(configMap(), flags, ALL.slice(1))).toHaveLength(1);
  },
);

test("only Helm needs it where nothing is namespaced, or the chart has it", async () => {
  for (const objects of [[crd("Lamp")], [namespace("demo"), configMap()]]) {
    expect(await verdictOf(objects, "", ALL)).toEqual(["needs", "missing-namespace"]);
    expect(await verdictOf(objects, "--deployer argocd", ALL)).toEqual(["syncs"]);
    expect(await verdictOf(objects, "--deployer flux", ALL)).toEqual(["installs"]);
  }
});
