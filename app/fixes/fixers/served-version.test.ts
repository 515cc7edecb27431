import { expect, it } from "vitest";
import { crd, onlyIf, resource, version } from "../../deployment/testing/manifests.ts";
import { fixed, repairOf } from "../testing/fixing.ts";

const at = (served) =>
  crd("Widget", { versions: [version("v1"), version("v1beta1", { served, storage: false })] });
const OLD = { "templates/widget.yaml": resource("Widget", { at: "v1beta1" }) };

it("moves a resource to the version that is served", async () => {
  const { files } = await fixed(
    repairOf(OLD, { cluster: at(false) }),
    "version-not-served",
    "use-served-version",
  );
  expect(files["templates/widget.yaml"]).toContain("apiVersion: acme.test/v1\n");
});

it("serves the stored release's version for the upgrade, and no longer", async () => {
  const previous = { ...OLD, "crds/crd.yaml": at(true) };
  const repair = repairOf({ "templates/widget.yaml": resource("Widget") }, { previous, cluster: at(false) });
  const { commands } = await fixed(repair, "version-not-served", "serve-version");
  expect(commands).toMatch(/"value":true[^]*helm upgrade[^]*"value":false/);
});

it("carries the fields of built-in kinds over to their new versions", async () => {
  const paths = [{ path: "/", backend: { serviceName: "web", servicePort: 80 } }];
  const template = {
    metadata: { labels: { app: "web" } },
    spec: { containers: [{ name: "web", image: "web" }] },
  };
  const old = (kind, spec) => ({ apiVersion: "extensions/v1beta1", kind, metadata: { name: "web" }, spec });
  const migrated = async (kind, spec) =>
    (await fixed(repairOf({ "templates/a.yaml": old(kind, spec) }), "removed-api", "migrate-api")).live(kind)
      .spec;
  expect((await migrated("Ingress", { rules: [{ http: { paths } }] })).rules[0].http.paths).toEqual([
    {
      path: "/",
      pathType: "ImplementationSpecific",
      backend: { service: { name: "web", port: { number: 80 } } },
    },
  ]);
  expect((await migrated("Deployment", { template })).selector).toEqual({ matchLabels: { app: "web" } });
});

it("migrates an autoscaler's object metric, whose target has changed its meaning", async () => {
  const ref = { apiVersion: "apps/v1", kind: "Deployment", name: "web" };
  const metrics = [{ type: "Object", object: { target: ref, metricName: "hits", targetValue: "2k" } }];
  const kind = "HorizontalPodAutoscaler";
  const spec = { scaleTargetRef: ref, maxReplicas: 2, metrics };
  const chart = {
    "templates/a.yaml": { apiVersion: "autoscaling/v2beta1", kind, metadata: { name: "a" }, spec },
  };
  expect(
    (await fixed(repairOf(chart), "removed-api", "migrate-api")).live(kind).spec.metrics[0].object,
  ).toEqual({
    describedObject: ref,
    metric: { name: "hits" },
    target: { type: "Value", value: "2k" },
  });
});

it("switches off a kind that has no successor", async () => {
  const policy = { apiVersion: "policy/v1beta1", kind: "PodSecurityPolicy", metadata: { name: "a" } };
  const chart = { "values.yaml": "psp: true\n", "templates/psp.yaml": onlyIf(".Values.psp", policy) };
  expect((await fixed(repairOf(chart), "removed-api", "switch-removed-kind-off")).commands).toMatch(
    /--set psp=false$/,
  );
});
