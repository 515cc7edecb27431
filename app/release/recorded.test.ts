import { describe, expect, it } from "vitest";
import { completeReport } from "../analysis/complete.ts";
import { alarms, check } from "../analysis/testing/check.ts";
import { textReport } from "../cli/text-report.ts";
import {
  configMap,
  crd,
  hook,
  list,
  onlyIf,
  ownedBy,
  resource,
  webhook,
  yamlOf,
} from "../deployment/testing/manifests.ts";
import { toMarkdown } from "../exports/markdown.ts";
import { packed, releaseSecret } from "./testing/secrets.ts";

const LAMPS = crd("Lamp");
const LIVE_LAMPS = [crd("Lamp", ownedBy("demo")), resource("Lamp", { name: "mine", namespace: "demo" })];
const LOST = [`CustomResourceDefinition/${LAMPS.metadata.name}`, "Lamp/mine"];
const CHART = {
  "values.yaml": "crds: false\nreplicas: 1\n",
  "templates/settings.yaml": configMap(),
  "templates/crd.yaml": onlyIf(".Values.crds", LAMPS),
};
const WITH_CRDS = { config: { crds: true } };

const plain = (revision, status, options) => releaseSecret(revision, status, [configMap()], options);
const withLamps = (revision, status) => releaseSecret(revision, status, [LAMPS, configMap()], WITH_CRDS);

async function on(cluster, flags, chart = CHART) {
  const needsChart = !/rollback|uninstall/.test(flags);
  return completeReport(await check(needsChart ? chart : undefined, { flags, cluster: [cluster] }));
}

const firstFix = ({ findings }) => findings[0].fixes.find(({ tried }) => tried);

describe("an upgrade", () => {
  const running = [withLamps(1, "deployed"), ...LIVE_LAMPS];

  it.each([
    ["", []],
    ["--set replicas=2", LOST],
    ["--reset-values", LOST],
    ["--set replicas=2 --reuse-values", []],
    ["--set replicas=2 --reset-then-reuse-values", []],
  ])("with '%s' loses %j", async (flags, lost) => {
    expect((await on(running, `--upgrade ${flags}`)).lost).toEqual(lost);
  });

  it("names the values that it forgets, and is fixed by keeping them", async () => {
    const report = await on(running, "--upgrade --set replicas=2");
    expect(report.findings.map(({ message }) => message)).toContain(
      "The upgrade forgets 1 value of the running release: crds",
    );
    expect(firstFix(report).commands.at(-1)).toContain("--reset-then-reuse-values");
  });

  it("takes the stored defaults only with --reuse-values", async () => {
    const cluster = [releaseSecret(1, "deployed", [LAMPS], { defaults: { crds: true } }), ...LIVE_LAMPS];
    expect((await on(cluster, "--upgrade --reuse-values")).lost).toEqual([]);
    expect((await on(cluster, "--upgrade --reset-then-reuse-values")).lost).toEqual(LOST);
  });

  it("starts from the deployed revision after a failed one, and takes the next number", async () => {
    const chart = { ...CHART, "templates/n.yaml": configMap("r{{ .Release.Revision }}") };
    const report = await on([...running, plain(2, "failed")], "--upgrade", chart);
    expect(report).toMatchObject({ lost: [], scenario: { fromRevision: 1 } });
    expect(report.comparison.objects.added).toEqual(["ConfigMap/r3"]);
  });

  it("writes client-side unless the last revision was applied server-side", async () => {
    const flags = "--upgrade --force-conflicts";
    expect(alarms(await on([plain(1, "deployed")], flags))).toEqual(["invalid-flags"]);
    expect(alarms(await on([plain(1, "deployed", { apply_method: "ssa" })], flags))).toEqual([]);
  });

  it("fails on a stored resource whose CRD is gone, but only where the files list CRDs", async () => {
    const secret = releaseSecret(1, "deployed", [resource("Lamp")]);
    expect((await on([list(), secret], "--upgrade")).outcome.message).toContain("current release manifest");
    expect((await on([secret], "--upgrade")).outcome.succeeds).toBe(true);
  });

  it("fails on a stored object of an API that Kubernetes has removed", async () => {
    const budget = { apiVersion: "policy/v1beta1", kind: "PodDisruptionBudget", metadata: { name: "shop" } };
    const report = await on([releaseSecret(1, "deployed", [budget])], "--upgrade");
    expect(report.outcome.message).toContain("current release manifest");
    expect(alarms(report)).toEqual(["removed-api"]);
  });

  it.each([
    [["Succeeded", "Failed"], false],
    [["Failed", "Succeeded"], true],
  ])("after hook runs %j, passes with a hook that is deleted only on success: %s", async (phases, passes) => {
    const job = configMap("migrate", { annotations: hook("pre-upgrade", 0, "hook-succeeded") });
    const stored = { manifest: yamlOf(job), events: ["pre-upgrade"], delete_policies: ["hook-succeeded"] };
    const cluster = phases.map((phase, index) =>
      plain(index + 1, index ? "deployed" : "superseded", { hooks: [{ ...stored, last_run: { phase } }] }),
    );
    expect((await on(cluster, "--upgrade", { "templates/job.yaml": job })).outcome.succeeds).toBe(passes);
  });

  it("does not take the server's defaults in a live object for a change", async () => {
    const written = webhook(["lamps"]);
    const webhooks = written.webhooks.map((each) => ({
      ...each,
      rules: each.rules.map((rule) => ({ ...rule, scope: "*" })),
    }));
    const live = { ...written, metadata: { ...written.metadata, ...ownedBy("demo"), uid: "1" }, webhooks };
    const { comparison } = await on([releaseSecret(1, "deployed", [written]), live], "--upgrade", {
      "templates/w.yaml": written,
    });
    expect(comparison.diffs).toEqual([]);
  });

  it("meets the objects of another release", async () => {
    const report = await on([plain(1, "deployed", { name: "other" })], "");
    expect(alarms(report)).toEqual(["ownership-conflict"]);
  });

  it("shows each object's diff, and of a Secret only which keys change", async () => {
    const login = (password) => ({
      apiVersion: "v1",
      kind: "Secret",
      metadata: { name: "login" },
      stringData: { password, user: "zaphod" },
    });
    const chart = { "templates/all.yaml": [configMap("fresh"), login("trillian")] };
    const report = await on(
      [releaseSecret(1, "deployed", [configMap("stale"), login("marvin")])],
      "--upgrade",
      chart,
    );
    const text = textReport(report, { paint: (_, words) => words, width: 100 });
    for (const form of [text, toMarkdown(report)]) {
      expect(form).toMatch(/-  password: \(hidden, old\)\s+\+  password: \(hidden, new\)\s+user: \(hidden\)/);
      expect(form).toMatch(/ConfigMap\/fresh in demo is added[^]*\+  mode: calm/);
      expect(form).toMatch(/ConfigMap\/stale in demo is deleted[^]*-  mode: calm/);
    }
    expect(JSON.stringify(report)).not.toMatch(/zaphod|marvin|trillian/);
  });
});

describe("a rollback", () => {
  const history = [plain(1, "superseded"), withLamps(2, "deployed"), ...LIVE_LAMPS];

  it.each(["--rollback", "--rollback=1", "helm rollback demo 1 -n demo"])(
    "by %s deletes what the last revision added",
    async (flags) => {
      const report = await on(history, flags);
      expect(report).toMatchObject({
        lost: LOST,
        chart: { version: "0.1.0" },
        scenario: { fromRevision: 2, toRevision: 1 },
      });
      expect(firstFix(report).commands).toEqual([
        expect.stringContaining("resource-policy=keep"),
        "helm rollback demo 1 --namespace demo",
      ]);
    },
  );

  it("starts from a failed revision too", async () => {
    const report = await on([plain(1, "deployed"), withLamps(2, "failed"), ...LIVE_LAMPS], "--rollback");
    expect(report.lost).toEqual(LOST);
  });

  it("runs the hooks of the revision that it goes back to", async () => {
    const hooks = [
      { path: "shop/templates/h.yaml", manifest: yamlOf(configMap("hook")), events: ["pre-rollback"] },
    ];
    const { outcome, steps } = await on(
      [plain(1, "superseded", { hooks }), plain(2, "deployed")],
      "--rollback",
    );
    expect(outcome.headline).toBe("Rolls back cleanly, and changes 1 object");
    expect(steps.find(({ phase }) => phase === "pre-hooks").objects).toEqual(["ConfigMap/hook"]);
  });
});

it("an uninstall needs no chart, and deletes nothing of a release that is uninstalled", async () => {
  expect((await on([withLamps(1, "deployed"), ...LIVE_LAMPS], "--uninstall")).lost).toEqual(LOST);
  expect((await on([withLamps(1, "uninstalled"), ...LIVE_LAMPS], "--uninstall")).lost).toEqual([]);
});

describe("the history", () => {
  const historyOf = (statuses) => [list(), ...statuses.map((status, index) => plain(index + 1, status))];

  it.each([
    [["deployed"], "", "name that is still in use", "helm upgrade demo"],
    [["deployed"], "--replace", "name that is still in use", "helm upgrade demo"],
    [["uninstalled"], "", "name that is still in use", "--replace"],
    [["uninstalled"], "--upgrade", '"demo" has no deployed releases', "--replace"],
    [[], "--upgrade", '"demo" has no deployed releases', "helm install demo"],
    [["deployed", "pending-upgrade"], "--upgrade", "is in progress", "helm rollback demo 1"],
    [["pending-install"], "--install", "is in progress", "helm rollback demo 1"],
    [["superseded", "deployed"], "--rollback=7", "release has no 7 version", "helm rollback demo 1"],
    [["uninstalled"], "--uninstall --keep-history", "already deleted", "helm uninstall demo"],
  ])("%j refuses '%s'", async (statuses, flags, message, command) => {
    const report = await on(historyOf(statuses), flags);
    expect(report.outcome.message).toContain(message);
    expect(alarms(report)).toEqual(["release-state"]);
    expect(firstFix(report).commands[0]).toContain(command);
  });

  it.each([
    [["failed"], "--upgrade", "upgrades"],
    [["failed"], "--replace", "installs"],
    [["deployed"], "--dry-run=server", "installs"],
    [["deployed", "pending-upgrade"], "--uninstall", "uninstalls"],
    [[], "--uninstall --ignore-not-found", "uninstalls"],
    [[], "--uninstall", "fails"],
    [[], "--rollback", "fails"],
    [["deployed"], "--rollback", "fails"],
    [[], "helm upgrade --install demo shop", "installs"],
    [["deployed"], "helm upgrade --install demo shop", "upgrades"],
    [["uninstalled"], "helm upgrade -i demo shop", "installs"],
  ])("%j with '%s': %s", async (statuses, flags, verdict) => {
    expect((await on(historyOf(statuses), flags)).outcome.verdict).toBe(verdict);
  });

  it("is left by completing a pending revision where going back would lose data", async () => {
    const report = await on(
      [plain(1, "deployed"), withLamps(2, "pending-upgrade"), ...LIVE_LAMPS],
      "--upgrade --set crds=true",
    );
    expect(firstFix(report).commands[0]).toContain("helm rollback demo 2");
  });

  it("of another namespace does not count, and is pointed out", async () => {
    const { findings } = await on([plain(1, "deployed", { namespace: "shop" })], "--upgrade");
    expect(findings[0].advice).toContain("-n shop");
  });

  it("gives way to a chart that is named as the earlier one", async () => {
    const { report } = await check(CHART, { previous: CHART, cluster: [[plain(1, "pending-install")]] });
    expect(report.outcome.verdict).toBe("upgrades");
  });
});

it.each(
  [
    ["", "has no data.release"],
    ["%%%", "is not base64"],
    [btoa(atob(packed("{}".repeat(999))).slice(0, 24)), "cut short"],
    [packed("hunter2"), "holds no JSON"],
    [packed('{"info": {"status": "hunter2"}}'), "info.status is not as Helm writes it"],
    [releaseSecret(1, "deployed", ["a: [hunter2"]).data.release, "manifest is not YAML"],
    [packed(Buffer.alloc(33 * 2 ** 20)), "more than the limit of 32 MiB"],
  ].map(([release, fault]) => ({ release, fault })),
)("a release Secret that $fault is named, and not quoted", async ({ release, fault }) => {
  const { message } = await on([{ ...plain(1, "deployed"), data: { release } }], "--upgrade").catch(
    (error) => error,
  );
  expect(message).toMatch(new RegExp(`^The release Secret demo/sh.helm.release.v1.demo.v1 .*${fault}`));
  expect(message).not.toContain("hunter2");
});
