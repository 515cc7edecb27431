import { expect, it } from "vitest";
import { clusterRole, onlyIf, operator, resource } from "../../deployment/testing/manifests.ts";
import { fixed, repairOf } from "../testing/fixing.ts";

const registers = clusterRole(
  { apiGroups: ["apiextensions.k8s.io"], resources: ["customresourcedefinitions"], verbs: ["create"] },
  { apiGroups: ["acme.test"], resources: ["*"], verbs: ["*"] },
);
const OPERATOR = { "charts/op/templates/all.yaml": [operator(), registers] };

it("installs without the resource, waits for its kind, and upgrades with it", async () => {
  const chart = {
    ...OPERATOR,
    "values.yaml": "widget: true\n",
    "templates/a.yaml": onlyIf(".Values.widget", resource("Widget")),
  };
  const { commands, fix } = await fixed(repairOf(chart), "runtime-api", "two-phases");
  expect(fix.changes).toBe("commands");
  expect(commands.split("\n")).toEqual([
    expect.stringMatching(/^helm install .* --set widget=false$/),
    "kubectl rollout status --timeout=5m --namespace=demo Deployment.v1.apps/operator",
    expect.stringContaining("Widget.v1.acme.test"),
    expect.stringMatching(/^helm upgrade .* --set widget=true$/),
  ]);
});

it("adds a switch where the chart has none", async () => {
  const { files } = await fixed(
    repairOf({ ...OPERATOR, "templates/a.yaml": resource("Widget") }),
    "runtime-api",
    "two-phases",
  );
  expect(files["templates/a.yaml"]).toBe(onlyIf("$.Values.installCustomResources", resource("Widget")));
});
