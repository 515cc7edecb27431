// What a case cannot record: a flag that only one Helm has, a dump, or Helm 2.
import { describe, expect, test } from "vitest";
import { alarms, reportOn } from "../../analysis/testing/check.ts";
import {
  configMap,
  crd,
  namespace,
  operator,
  ownedBy,
  resource,
  version,
} from "../../deployment/testing/manifests.ts";

const lamp = crd("Lamp");
const widerLamp = crd("Lamp", { fields: { hue: { type: "string" } } });
const filler = { "templates/settings.yaml": configMap() };
const [deployment] = operator();
const withSpec = (spec) => ({ ...deployment, spec: { ...deployment.spec, ...spec } });
const scaledTo = (replicas) => ({ "templates/all.yaml": withSpec({ replicas }) });
const dumped = (object, metadata = {}) => ({
  ...object,
  metadata: { ...object.metadata, uid: "7", ...metadata },
});
const manager = (name, fieldsV1, rest = {}) => ({
  manager: name,
  operation: "Update",
  apiVersion: "apps/v1",
  fieldsV1,
  ...rest,
});
const REPLICAS = { "f:spec": { "f:replicas": {} } };
const liveDeployment = (replicas, managedFields?) =>
  dumped(withSpec({ replicas }), { ...ownedBy("demo"), namespace: "demo", managedFields });

describe("--server-side=false --force-conflicts", () => {
  const flags = "--server-side=false --force-conflicts";

  test("is refused on an upgrade, and by crds/", async () => {
    const { outcome } = await reportOn(filler, { flags, previous: filler });
    expect(outcome.message).toBe(
      "Error: UPGRADE FAILED: invalid client update option(s): forceConflicts enabled when serverSideApply disabled",
    );
    expect(alarms(await reportOn({ "crds/a.yaml": lamp }, { flags }))).toEqual(["invalid-flags"]);
  });

  test("passes on an install that only creates", async () => {
    expect((await reportOn(filler, { flags })).outcome.succeeds).toBe(true);
  });
});

describe("a release that Helm 3 wrote", () => {
  const byHelm3 = { previous: scaledTo(1), cluster: [liveDeployment(1, [manager("helm", REPLICAS)])] };

  test("stays client-side under Helm 4, with no conflict", async () => {
    const report = await reportOn(scaledTo(2), byHelm3);
    expect(alarms(report)).toEqual([]);
    expect(report.assumptions).toContain("a release written client-side, as by Helm 3");
  });

  test("cannot take --force-conflicts", async () => {
    const report = await reportOn(scaledTo(2), { ...byHelm3, flags: "--force-conflicts" });
    expect(alarms(report)).toEqual(["invalid-flags"]);
  });

  test("is taken over with --server-side=true, defaults and all", async () => {
    expect(alarms(await reportOn(scaledTo(2), { ...byHelm3, flags: "--server-side=true" }))).toEqual([]);
    const recreated = { "templates/all.yaml": withSpec({ strategy: { type: "Recreate" } }) };
    const flags = "--upgrade-from-helm 3 --server-side=true";
    expect(alarms(await reportOn(recreated, { previous: scaledTo(1), flags }))).toEqual([]);
  });

  test("leaves objects that an install adopts with no conflict", async () => {
    expect(alarms(await reportOn(scaledTo(2), { cluster: byHelm3.cluster }))).toEqual([]);
  });

  test("leaves CRDs that crds/ does conflict with", async () => {
    const managedFields = [manager("helm", { "f:spec": { "f:versions": {} } })];
    const report = await reportOn(
      { "crds/a.yaml": widerLamp },
      { cluster: [dumped(lamp, { managedFields })] },
    );
    expect(report.outcome.message).toContain('conflict with "helm"');
  });
});

test("replicas that were scaled belong to whoever scaled them", async () => {
  const cluster = [liveDeployment(5, [manager("kubectl", REPLICAS, { subresource: "scale" })])];
  const { outcome } = await reportOn(scaledTo(1), { previous: scaledTo(1), cluster });
  expect(outcome.message).toContain(
    'conflict with "kubectl" with subresource "scale" using apps/v1: .spec.replicas',
  );
});

describe("a dump without field managers", () => {
  const cluster = [dumped(lamp)];

  test("gives a warning with the right command where a field differs", async () => {
    const { outcome, findings } = await reportOn({ "crds/a.yaml": widerLamp }, { cluster });
    expect(outcome.succeeds).toBe(true);
    expect(findings.find(({ rule }) => rule === "ownership-conflict")).toMatchObject({
      severity: "warning",
      advice: expect.stringContaining("kubectl get crds -o yaml --show-managed-fields"),
    });
  });

  test.each([
    ["nothing differs", lamp, ""],
    ["conflicts are forced", widerLamp, "--force-conflicts"],
    ["Helm writes client-side", widerLamp, "--helm 3"],
  ])("gives none where %s", async (_, copy, flags) => {
    const report = await reportOn({ "crds/a.yaml": copy }, { cluster, flags });
    expect(alarms(report)).not.toContain("ownership-conflict");
  });

  test("takes no default that a server added to a list for another's change", async () => {
    const withTolerations = (toleration) =>
      withSpec({
        template: {
          ...deployment.spec.template,
          spec: { ...deployment.spec.template.spec, tolerations: [toleration] },
        },
      });
    const chart = { "templates/all.yaml": withTolerations({ key: "spot" }) };
    const live = dumped(withTolerations({ key: "spot", operator: "Equal" }), ownedBy("demo"));
    expect(alarms(await reportOn(chart, { previous: chart, cluster: [live] }))).toEqual([]);
  });

  test("takes no quantity that a server respelt for another's change", async () => {
    const quota = (hard) => ({
      apiVersion: "v1",
      kind: "ResourceQuota",
      metadata: { name: "cap" },
      spec: { hard },
    });
    const chart = { "templates/all.yaml": quota({ cpu: 0.5, memory: "1024Mi" }) };
    const live = dumped(quota({ cpu: "500m", memory: "1Gi" }), ownedBy("demo"));
    expect(alarms(await reportOn(chart, { previous: chart, cluster: [live] }))).toEqual([]);
  });

  test("warns on an upgrade only of what is not as the release left it", async () => {
    const upgrade = async (replicas) =>
      alarms(await reportOn(scaledTo(2), { previous: scaledTo(1), cluster: [liveDeployment(replicas)] }));
    expect(await upgrade(1)).toEqual([]);
    expect(await upgrade(5)).toEqual(["ownership-conflict"]);
  });
});

test("--create-namespace does not help where the cluster shows the namespace", async () => {
  const chart = { "templates/namespace.yaml": namespace("demo") };
  const report = await reportOn(chart, { flags: "--create-namespace", cluster: [namespace("demo")] });
  expect(alarms(report)).toEqual(["ownership-conflict"]);
});

describe("what is not checked", () => {
  const claim = {
    apiVersion: "v1",
    kind: "PersistentVolumeClaim",
    metadata: { name: "data" },
    spec: { accessModes: ["ReadWriteOnce"], resources: { requests: { storage: "1Gi" } } },
  };
  const withClaim = { "templates/claim.yaml": claim };
  const lacking = {
    "Chart.yaml": "{apiVersion: v2, name: shop, version: 1.0.0, dependencies: [{name: db}]}",
  };

  test.each([
    ["--post-renderer ./patch.sh", filler, undefined, "what --post-renderer changes"],
    ["--dependency-update", lacking, undefined, "what --dependency-update downloads"],
    [
      "--enable-dns",
      { "templates/a.yaml": '# {{ getHostByName "a" }}\n' },
      undefined,
      "what --enable-dns looks up",
    ],
    ["--generate-name", filler, undefined, "the release name that Helm makes up"],
    ["--helm 3 --force", withClaim, withClaim, "whether PersistentVolumeClaim/data is bound"],
  ])("%s is no plain pass", async (flags, chart, previous, what) => {
    const { outcome, unchecked } = await reportOn(chart, { flags, previous });
    expect(outcome).toMatchObject({ succeeds: true, partial: true });
    expect(outcome.headline).toContain(`as far as checked. Not checked: ${what}`);
    expect(unchecked).toEqual([{ what, why: expect.any(String) }]);
  });

  test("a CEL rule that cannot be evaluated is no plain pass", async () => {
    const spec = { "x-kubernetes-validations": [{ rule: "isSemver('1.0.0')" }] };
    const chart = {
      "crds/a.yaml": crd("Lamp", { versions: [version("v1", { spec })] }),
      "templates/lamp.yaml": resource("Lamp"),
    };
    expect((await reportOn(chart)).outcome.headline).toBe(
      "Installs as far as checked. Not checked: some CEL rules",
    );
  });

  test("a flag with nothing to act on leaves a plain pass", async () => {
    const report = await reportOn(filler, {
      flags: "--enable-dns --dependency-update --wait --wait-for-jobs",
    });
    expect(report.outcome.headline).toBe("Installs cleanly: 1 object");
    expect(report.unchecked).toBeUndefined();
  });
});

describe("Helm 2", () => {
  const cluster = [resource("Lamp", { name: "users", namespace: "default" })];

  test.each([
    ["retain", 0],
    ["delete", 2],
  ])(
    "with the resource policy %s loses %i objects, on an upgrade as on an uninstall",
    async (policy, count) => {
      const chart = {
        "templates/crd.yaml": crd("Lamp", { annotations: { "helm.sh/resource-policy": policy } }),
      };
      const given = { flags: "--helm 2", cluster };
      expect((await reportOn(filler, { ...given, previous: chart })).lost).toHaveLength(count);
      expect((await reportOn(chart, { ...given, uninstall: true })).lost).toHaveLength(count);
    },
  );

  test("--force deletes a CRD that it cannot patch", async () => {
    const chart = { "templates/crd.yaml": crd("Lamp", { spec: { scope: "Cluster" } }) };
    const previous = { "templates/crd.yaml": lamp };
    const report = await reportOn(chart, { flags: "--helm 2 --force", previous, cluster });
    expect(report.outcome.verdict).toBe("loses-data");
    expect(report.lost).toEqual(["Lamp/users"]);
  });
});

test("--force cannot replace a Job, whose selector the server made", async () => {
  const job = {
    apiVersion: "batch/v1",
    kind: "Job",
    metadata: { name: "seed" },
    spec: { template: { spec: { restartPolicy: "Never", containers: [{ name: "main", image: "seed:1" }] } } },
  };
  const chart = { "templates/job.yaml": job };
  const { outcome } = await reportOn(chart, { flags: "--helm 3 --force", previous: chart });
  expect(outcome.message).toContain(
    'failed to replace object: Job.batch "seed" is invalid: [spec.selector: Required value',
  );
});
