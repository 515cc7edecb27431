import { describe, expect, test } from "vitest";
import { alarms, check, reportOn } from "../../analysis/testing/check.ts";
import {
  configMap,
  crd,
  hook,
  namespace,
  operator,
  resource,
  webhook,
} from "../../deployment/testing/manifests.ts";
import { fixed, offered, repairOf } from "../../fixes/testing/fixing.ts";

const LAMP_CRD = "CustomResourceDefinition/lamps.acme.test";
const argo = (key, value) => ({ [`argocd.argoproj.io/${key}`]: String(value) });
const annotated = (object, annotations) => ({ ...object, metadata: { ...object.metadata, annotations } });
const chartOf = (...objects) => ({ "templates/all.yaml": objects.flat(2) });
const options = ({ flags = "", ...rest } = {}) => ({ flags: `--deployer argocd ${flags}`, ...rest });
const sync = (objects, rest?) => reportOn(chartOf(objects), options(rest));
const stepsOf = ({ steps }) => steps.slice(1).map(({ label, objects }) => [label, ...objects]);
const job = (annotations, pod = {}, metadata = { name: "migrate" }) => ({
  apiVersion: "batch/v1",
  kind: "Job",
  metadata: { ...metadata, annotations },
  spec: {
    template: { spec: { restartPolicy: "Never", containers: [{ name: "main", image: "one" }], ...pod } },
  },
});
const account = (annotations?) => ({
  apiVersion: "v1",
  kind: "ServiceAccount",
  metadata: { name: "shop", annotations },
});
const large = (object) => ({
  ...object,
  spec: {
    ...object.spec,
    versions: [
      {
        ...object.spec.versions[0],
        deprecated: true,
        deprecationWarning: "old",
        schema: {
          openAPIV3Schema: {
            ...object.spec.versions[0].schema.openAPIV3Schema,
            description: "x".repeat(270_000),
          },
        },
      },
    ],
  },
});
const guarded = [
  crd("Lamp"),
  operator(),
  webhook(["lamps"]),
  { ...resource("Lamp"), metadata: { name: "zebra" } },
];

describe("order", () => {
  test("goes by phase, wave and kind, with Helm's hooks and weights as Argo CD's", async () => {
    const report = await sync([
      configMap("late", { annotations: argo("sync-wave", 2) }),
      configMap("plain"),
      account(),
      configMap("after", { annotations: hook("post-upgrade") }),
      configMap("second", { annotations: hook("pre-install", 1) }),
      configMap("first", { annotations: argo("hook", "PreSync") }),
      configMap("test", { annotations: hook("test") }),
      configMap("skipped", { annotations: argo("hook", "Skip") }),
    ]);
    expect(stepsOf(report)).toEqual([
      ["PreSync wave 0", "ConfigMap/first"],
      ["PreSync wave 1", "ConfigMap/second"],
      ["Sync wave 0", "ServiceAccount/shop", "ConfigMap/plain"],
      ["Sync wave 2", "ConfigMap/late"],
      ["PostSync", "ConfigMap/after"],
    ]);
    expect(report.outcome).toMatchObject({ verdict: "syncs", succeeds: true });
  });

  test("moves a CRD ahead of its resource, even into another phase", async () => {
    const report = await sync([crd("Lamp"), annotated(resource("Lamp"), hook("pre-install"))]);
    expect([stepsOf(report), alarms(report)]).toEqual([[["PreSync", LAMP_CRD, "Lamp/main"]], []]);
  });

  test("keeps a hook that is to be deleted until the whole sync is over", async () => {
    const tidied = { ...hook("pre-install"), "helm.sh/hook-delete-policy": "hook-succeeded" };
    const { report, trace } = await check(
      chartOf(account(tidied), job(hook("post-install"), { serviceAccountName: "shop" })),
      options(),
    );
    expect([alarms(report), trace.after.server.list("v1", "ServiceAccount", "demo")]).toEqual([[], []]);
  });
});

describe("applying", () => {
  test("an unknown kind fails the dry run, or with SkipDryRunOnMissingResource its own wave", async () => {
    const failedAt = async (flags) =>
      (await sync([configMap(), resource("Lamp")], { flags })).steps.find(({ status }) => status === "failed")
        .label;
    expect([await failedAt(""), await failedAt("--sync-option SkipDryRunOnMissingResource=true")]).toEqual([
      "Dry run",
      "Sync",
    ]);
  });

  test.each([
    ["", ["too-large-to-apply"]],
    ["--sync-option ServerSideApply=true", []],
    ["--sync-option Replace=true", []],
  ])("a large CRD and its resource, with '%s'", async (flags, rules) => {
    expect(alarms(await sync([large(crd("Lamp")), resource("Lamp")], { flags }))).toEqual(rules);
  });

  test("only a hook may have just a generateName", async () => {
    const unnamed = { generateName: "migrate-" };
    expect(alarms(await sync([job(hook("pre-install"), {}, unnamed)]))).toEqual([]);
    expect(alarms(await sync([job(undefined, {}, unnamed)]))).toEqual(["cannot-apply"]);
  });

  test.each([
    ["", "warning"],
    ["--sync-option Replace=true", "warning"],
    ["--sync-option ServerSideApply=true", "error"],
    ["--sync-option ServerSideApply=true --sync-option Validate=false", "error"],
  ])("an unknown field in a custom resource, with '%s', is of severity %s", async (flags, severity) => {
    const { findings } = await sync([crd("Lamp"), resource("Lamp", { spec: { hue: "red" } })], { flags });
    expect(findings).toMatchObject([{ rule: "unknown-field", severity }]);
  });

  test.each([
    ["", true],
    ["--sync-option ServerSideApply=true", true],
    ["--sync-option Replace=true", false],
  ])("a binding's role can change, with '%s': %s", async (flags, succeeds) => {
    const binding = (name) => ({
      apiVersion: "rbac.authorization.k8s.io/v1",
      kind: "RoleBinding",
      metadata: { name: "shop" },
      roleRef: { apiGroup: "rbac.authorization.k8s.io", kind: "ClusterRole", name },
    });
    const { outcome } = await sync([binding("edit")], { flags, previous: chartOf(binding("view")) });
    expect(outcome.succeeds).toBe(succeeds);
  });

  test.each([
    ["", "", "objects failed to apply, reason: Job.batch"],
    ["", "Force=true", "successfully synced"],
    ["", "Force=true,Replace=true", "successfully synced"],
    ["--sync-option Force=true --sync-option Replace=true", "", "spec.selector: Required value"],
    ["--sync-option ServerSideApply=true", "Force=true", "--force cannot be used with --server-side"],
  ])("a changed Job, with '%s' and the annotation '%s': %s", async (flags, own, message) => {
    const changed = job(argo("sync-options", own), { hostname: "other" });
    expect((await sync([changed], { flags, previous: chartOf(job()) })).outcome.message).toContain(message);
  });

  test("a resource that its own webhook refuses passes on a retry", async () => {
    const { outcome, findings } = await sync(guarded);
    expect(outcome).toMatchObject({ succeeds: true, retries: true, verdict: "syncs" });
    expect(findings[0]).toMatchObject({ rule: "webhook-not-ready", severity: "warning" });
  });

  test("no retry helps where the webhook's pod is in a later wave", async () => {
    const late = operator().map((object) => annotated(object, argo("sync-wave", 1)));
    expect((await sync([guarded[0], late, ...guarded.slice(2)])).outcome.succeeds).toBe(false);
  });

  test("a sync option that Argo CD does not have is refused", () => {
    expect(() => check({}, options({ flags: "--sync-option ServerSideApply=yes" }))).toThrow(
      "--sync-option is one of",
    );
  });
});

describe("rendering", () => {
  const secret = (password) =>
    `apiVersion: v1\nkind: Secret\nmetadata: { name: login }\nstringData:\n  password: x${password}\n`;

  test("never says that it is an upgrade", async () => {
    const chart = ['{{ if .Release.IsUpgrade }}{{ fail "upgrade" }}{{ end }}\n', configMap()];
    expect(alarms(await sync(chart, { previous: chartOf(configMap()) }))).toEqual([]);
  });

  test.each(["{{ randAlphaNum 9 }}", '{{ now | date "20060102" }}'])(
    "%s never stays in sync",
    async (password) => {
      const [finding] = (await sync([secret(password)])).findings;
      expect(finding).toMatchObject({
        rule: "never-in-sync",
        source: { file: "templates/all.yaml", line: 5 },
      });
    },
  );

  test("a random value that is drawn and not used is no drift", async () => {
    expect(alarms(await sync([secret('{{ "given" | default (randAlphaNum 9) }}')]))).toEqual([]);
  });
});

describe("pruning and deletion", () => {
  const lostWith = async (annotations, uninstall) => {
    const before = [configMap(), crd("Lamp"), annotated(resource("Lamp"), annotations)];
    return (
      await (uninstall ? sync(before, { uninstall }) : sync([configMap()], { previous: chartOf(before) }))
    ).lost;
  };

  test.each([
    [undefined, ["Lamp/main"], ["Lamp/main"]],
    [argo("sync-options", "Prune=false"), [], ["Lamp/main"]],
    [argo("sync-options", "Delete=false"), ["Lamp/main"], []],
  ])("spare every CRD, and a resource by %j", async (annotations, pruned, deleted) => {
    expect([await lostWith(annotations, false), await lostWith(annotations, true)]).toEqual([
      pruned,
      deleted,
    ]);
  });

  test("what the cluster shows as the Application's is pruned, and a copy of its annotation is not", async () => {
    const tracked = (name) => ({
      ...resource("Lamp"),
      metadata: { name, annotations: argo("tracking-id", "demo:acme.test/Lamp:demo/old") },
    });
    const report = await sync([configMap()], { cluster: [[crd("Lamp"), tracked("old"), tracked("copy")]] });
    expect(report.lost).toEqual(["Lamp/old"]);
  });

  test("a CRD that is a hook is deleted before each sync", async () => {
    const chart = [annotated(crd("Lamp"), hook("pre-install")), configMap()];
    const report = await sync(chart, { previous: chartOf(chart), cluster: [resource("Lamp")] });
    expect([report.lost, report.outcome.verdict]).toEqual([["Lamp/main"], "loses-data"]);
  });
});

describe("fixes", () => {
  const repair = (objects, rest = {}) => repairOf(chartOf(objects), { deployer: "argocd", helm: 3, ...rest });

  test("a sync option goes on the Application", async () => {
    const { commands } = await fixed(repair([large(crd("Lamp"))]), "too-large-to-apply", "server-side-apply");
    expect(commands).toContain(
      "argocd app set demo --sync-option ServerSideApply=true\nargocd app sync demo --prune",
    );
  });

  test.each([
    [
      "too-large-to-apply",
      "annotate-server-side-apply",
      [large(crd("Lamp"))],
      'sync-options: "ServerSideApply=true"',
    ],
    ["webhook-not-ready", "later-wave", guarded, 'sync-wave: "1"'],
    [
      "hook-order",
      "sync-hook",
      [account(), job(hook("pre-upgrade"), { serviceAccountName: "shop" })],
      "hook: Sync",
    ],
    [
      "never-ready",
      "same-wave",
      [account(hook("post-install")), job(undefined, { serviceAccountName: "shop" })],
      "hook: Sync",
    ],
  ])("%s: %s annotates the chart", async (rule, id, objects, written) => {
    const { files } = await fixed(repair(objects), rule, id);
    expect(files["templates/all.yaml"]).toContain(`argocd.argoproj.io/${written}`);
  });

  test("the cost of a file in crds/ is Argo CD's, not Helm's", async () => {
    const misnamed = repairOf({ "crds/lamp.txt": crd("Lamp") }, { deployer: "argocd", helm: 3 });
    const { fixes } = await offered(misnamed, "crds-dropped");
    expect(fixes.find(({ id }) => id === "restore-crd-files").cost).toContain(
      "Argo CD applies crds/ on every sync",
    );
  });

  test("a changed Job is replaced", async () => {
    const changed = repair([job(undefined, { hostname: "other" })], { previous: chartOf(job()) });
    const { files } = await fixed(changed, "immutable-field", "force-replace");
    expect(files["templates/all.yaml"]).toContain("Force=true,Replace=true");
  });
});

describe("the health of CRDs", () => {
  const crds = (count) => [..."ABCDEFGH"].slice(0, count).map((letter) => crd(`Lamp${letter}`));
  const later = configMap("later", { annotations: argo("sync-wave", 1) });

  test("many new ones fail the first try of a wave that is waited for", async () => {
    const report = await sync([crds(8), later]);
    expect([report.outcome, alarms(report)]).toMatchObject([
      { succeeds: true, retries: true },
      ["crd-not-established"],
    ]);
  });

  test.each([
    ["few", () => sync([crds(4), later])],
    ["not waited for", () => sync([crds(8)])],
    ["there already", () => sync([crds(8), later], { previous: chartOf(crds(8)) })],
  ])("no retry is needed if they are %s", async (_, run) => {
    const report = await run();
    expect([report.outcome.succeeds, report.outcome.retries, alarms(report)]).toEqual([true, undefined, []]);
  });

  test("one whose names are taken fails only a wave that is waited for", async () => {
    const clashing = ["Lamp", "Torch"].map((kind) =>
      crd(kind, { spec: { names: { kind, plural: `${kind.toLowerCase()}s`, shortNames: ["light"] } } }),
    );
    expect((await sync([clashing])).outcome.succeeds).toBe(true);
    const { outcome } = await sync([clashing, later]);
    expect([outcome.succeeds, outcome.message]).toEqual([
      false,
      expect.stringContaining("CRD names have not been accepted"),
    ]);
  });
});

test("a name that an established CRD cannot get fails a later sync too, as one finding", async () => {
  const named = (kind, shortNames) =>
    crd(kind, { spec: { names: { kind, plural: `${kind.toLowerCase()}s`, shortNames } } });
  const [before, after] = [[], ["light"]].map((names) => [named("Lamp", ["light"]), named("Torch", names)]);
  for (const previous of [before, after]) {
    const report = await sync([after, job(argo("hook", "PostSync"))], { previous: chartOf(previous) });
    expect([report.outcome.succeeds, alarms(report)]).toEqual([false, ["invalid-crd"]]);
  }
  const moved = await sync([named("Lamp", ["light"]), named("Torch", []), job(argo("hook", "PostSync"))], {
    previous: chartOf(named("Lamp", []), named("Torch", ["light"])),
  });
  expect(alarms(moved)).toEqual([]);
  expect((await sync([after], { previous: chartOf(before) })).outcome.headline).toContain(
    "does not get its new name",
  );
});

describe("Jobs", () => {
  const withSpec = (object, spec) => ({ ...object, spec: { ...object.spec, ...spec } });
  const changed = (annotations?) => job(annotations, { containers: [{ name: "main", image: "two" }] });
  const later = configMap("later", { annotations: argo("sync-wave", 1) });

  test.each([
    [37, true],
    [38, false],
  ])("a PreSync hook's generateName of %i characters fits a label: %s", async (length, fits) => {
    const report = await sync([job(argo("hook", "PreSync"), {}, { generateName: "a".repeat(length) })]);
    expect(report.outcome.succeeds).toBe(fits);
  });

  test.each([
    [60, []],
    [86_400, ["immutable-field"]],
  ])(
    "one that is kept for %i seconds, and then changes, gives %j",
    async (ttlSecondsAfterFinished, rules) => {
      const [before, after] = [job(), changed()].map((each) => withSpec(each, { ttlSecondsAfterFinished }));
      expect(alarms(await sync([after, later], { previous: chartOf(before, later) }))).toEqual(rules);
      // Nothing waited for it, so it may still be running.
      expect((await sync([after], { previous: chartOf(before) })).findings).toMatchObject([
        { rule: "immutable-field", assumes: expect.stringContaining("still there") },
      ]);
    },
  );

  test("a hook that is deleted when it fails is made anew by the retry", async () => {
    const annotations = { ...argo("hook", "PreSync"), ...argo("hook-delete-policy", "HookFailed") };
    const { outcome } = await sync([changed(annotations)], { previous: chartOf(job(annotations)) });
    expect(outcome).toMatchObject({ succeeds: true, retries: true });
  });

  test.each([
    ["a Job that is deleted as it ends", withSpec(job(), { ttlSecondsAfterFinished: 0 })],
    [
      "a paused Deployment",
      withSpec(
        operator().find(({ kind }) => kind === "Deployment"),
        { paused: true },
      ),
    ],
  ])("%s holds up only a later wave", async (_, object) => {
    expect([alarms(await sync([object])), alarms(await sync([object, later]))]).toEqual([
      [],
      ["never-ready"],
    ]);
  });
});

test("pruning a Namespace whose objects stay in the chart succeeds, and loses them", async () => {
  const inside = configMap("kept", { namespace: "side" });
  const { outcome } = await sync([inside], { previous: chartOf(namespace("side"), inside) });
  expect(outcome).toMatchObject({ succeeds: true, verdict: "loses-data" });
});
