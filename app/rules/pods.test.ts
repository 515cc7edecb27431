import { describe, expect, it } from "vitest";
import { alarms, reportOn } from "../analysis/testing/check.ts";
import { crd, hook, operator, resource } from "../deployment/testing/manifests.ts";
import {
  account,
  entitled,
  podSpec,
  READS_TOKEN,
  running,
  secret,
  task,
} from "../deployment/testing/pods.ts";
import { claim } from "../deployment/testing/workloads.ts";

const check = (objects, flags = "", options = {}) =>
  reportOn({ "templates/all.yaml": objects }, { flags, ...options });
const verdictOf = (report) => [report.outcome.succeeds, ...alarms(report)];
const mounting = (volume) =>
  podSpec({ volumeMounts: [{ name: "v", mountPath: "/v" }] }, { volumes: [{ name: "v", ...volume }] });
const readsKey = (key, spec?) =>
  podSpec({ env: [{ name: "A", valueFrom: { secretKeyRef: { name: "token", key } } }] }, spec);
const LATE = secret(hook("post-install"));

describe("a hook's pod", () => {
  const priority = {
    apiVersion: "scheduling.k8s.io/v1",
    kind: "PriorityClass",
    metadata: { name: "high" },
    value: 1,
  };
  it.each([
    ["envFrom", podSpec(READS_TOKEN), secret()],
    ["a key", readsKey("user"), secret()],
    ["a volume", mounting({ secret: { secretName: "token" } }), secret()],
    ["a projected volume", mounting({ projected: { sources: [{ secret: { name: "token" } }] } }), secret()],
    ["its account", podSpec({}, { serviceAccountName: "shop" }), account()],
    ["a claim", mounting({ persistentVolumeClaim: { claimName: "data" } }), claim()],
    ["its priority class", podSpec({}, { priorityClassName: "high" }), priority],
  ])("needs %s before the release, and has it after", async (_, pod, supplier) => {
    const early = await check([task("pre-install", pod), supplier]);
    expect(verdictOf(early)).toEqual([false, "hook-order"]);
    expect(early.objects.find(({ kind }) => kind === "Job")).toMatchObject({
      status: "refused",
      stuck: true,
    });
    expect(early.needs).toMatchObject([{ from: "Job/task", state: "late" }]);
    const late = await check([task("post-install", pod), supplier]);
    expect([late.findings, late.needs]).toMatchObject([[], [{ from: "Job/task", state: "met" }]]);
  });

  it.each([
    ["an optional Secret", podSpec({ envFrom: [{ secretRef: { name: "token", optional: true } }] })],
    ["an unmounted volume", podSpec({}, { volumes: [{ name: "v", secret: { secretName: "token" } }] })],
    ["an image pull Secret", podSpec({}, { imagePullSecrets: [{ name: "token" }] })],
    ["the cluster's CA", mounting({ configMap: { name: "kube-root-ca.crt" } })],
  ])("does not wait for %s", async (_, pod) => {
    expect((await check([task("pre-install", pod), secret()])).findings).toEqual([]);
  });

  it.each([
    ["is a hook that runs later", secret(hook("pre-install")), "pre-install"],
    [
      "its hook's delete policy has removed",
      secret(hook("pre-install", 0, "hook-succeeded")),
      "post-install",
    ],
    ["is a hook that does not run here", secret(hook("pre-upgrade")), "pre-install"],
  ])("is told that its Secret %s", async (words, supplier, event) => {
    expect((await check([task(event), supplier])).findings[0].message).toContain(words);
  });

  it("lacks a key that only this upgrade adds", async () => {
    const chart = [task("pre-upgrade", readsKey("host")), secret(undefined, { host: "db" })];
    const report = await check(chart, "", { previous: { "templates/all.yaml": secret() } });
    expect(report.findings[0].message).toContain("the key host of Secret/token");
  });

  it("finds what the cluster files hold, and nothing that an uninstall has deleted", async () => {
    const given = await check([task("pre-install")], "", { cluster: [secret()] });
    expect(given.findings).toEqual([]);
    const gone = await check([task("post-delete"), secret()], "", { uninstall: true });
    expect(verdictOf(gone)).toEqual([false, "hook-order"]);
  });

  it("never ends if it is a Pod that is restarted", async () => {
    const pod = { apiVersion: "v1", kind: "Pod", metadata: { name: "p", annotations: hook("pre-install") } };
    expect(verdictOf(await check([{ ...pod, spec: podSpec() }]))).toEqual([false, "never-ready"]);
  });

  it("takes the earlier hooks with it on failure, as their policy says", async () => {
    const report = await check([
      task("pre-install"),
      secret(),
      account(hook("pre-install", -1, "hook-succeeded")),
    ]);
    expect(report.objects.filter(({ leftBehind }) => leftBehind).map(({ id }) => id)).toEqual(["Job/task"]);
  });
});

describe("--wait", () => {
  const tolerant = { strategy: { rollingUpdate: { maxUnavailable: 1 } } };
  it.each([
    ["a Deployment", running("Deployment"), "", false, false],
    ["one that may be unavailable", running("Deployment", undefined, tolerant), "", true, false],
    ["a paused one", running("Deployment", undefined, { paused: true }), "", true, true],
    ["one with no replicas", running("Deployment", undefined, { replicas: 0 }), "", true, true],
    ["a DaemonSet", running("DaemonSet"), "", true, false],
    ["a StatefulSet", running("StatefulSet"), "", false, false],
    [
      "one updated on delete",
      running("StatefulSet", undefined, { updateStrategy: { type: "OnDelete" } }),
      "",
      true,
      true,
    ],
    ["a Job", task(), "", true, true],
    ["a suspended Job", task("", podSpec(), { suspend: true }), "", true, false],
    ["a Job, with --wait-for-jobs,", task(), "--wait-for-jobs", false, false],
  ])("for %s that cannot start yet", async (_, workload, flags, passes3, passes4) => {
    const reports = await Promise.all(
      [3, 4].map((helm) => check([workload, LATE], `--helm ${helm} --wait ${flags}`)),
    );
    expect(reports.map(verdictOf)).toEqual(
      [passes3, passes4].map((ok) => (ok ? [true] : [false, "never-ready"])),
    );
  });

  it("is not needed for a pod that never starts to be told of", async () => {
    expect(verdictOf(await check([running("Deployment"), LATE]))).toEqual([true]);
    const report = await check([running("Deployment", readsKey("host")), secret()]);
    expect(verdictOf(report)).toEqual([true, "never-ready"]);
  });

  it("leaves running pods alone when an upgrade deletes their Secret, and not new ones", async () => {
    const previous = { "templates/all.yaml": [running("Deployment"), secret()] };
    expect(verdictOf(await check([running("Deployment")], "--wait", { previous }))).toEqual([true]);
    const changed = running("Deployment", podSpec({ ...READS_TOKEN, image: "acme.test/main:2" }));
    expect(verdictOf(await check([changed], "--wait", { previous }))).toEqual([false, "never-ready"]);
  });
});

describe("what no template holds", () => {
  const certificate = {
    apiVersion: "cert-manager.io/v1",
    kind: "Certificate",
    metadata: { name: "tls" },
    spec: { secretName: "token" },
  };

  it("is a stated assumption", async () => {
    const report = await check([running("Deployment")], "--wait");
    expect(verdictOf(report)).toEqual([true]);
    expect(report.assumptions).toContain("that pods find Secret/token");
  });

  it("comes from a Certificate, once that is written", async () => {
    const flags = "--wait -a cert-manager.io/v1";
    expect(verdictOf(await check([running("Deployment"), certificate], flags))).toEqual([true]);
    expect(verdictOf(await check([task("pre-install"), certificate], flags))).toEqual([false, "hook-order"]);
  });

  it("is no second error where the Certificate's kind is missing", async () => {
    expect(alarms(await check([running("Deployment"), certificate], "--wait"))).toEqual(["missing-api"]);
  });

  it("may be a key that the token controller, or an entitled pod, adds", async () => {
    const token = {
      ...secret({ "kubernetes.io/service-account.name": "shop" }),
      type: "kubernetes.io/service-account-token",
    };
    expect(verdictOf(await check([running("Deployment", readsKey("ca.crt")), token], "--wait"))).toEqual([
      true,
    ]);
    const filler = [
      task("", podSpec({}, { serviceAccountName: "shop" })),
      ...entitled("", "secrets", ["patch"]),
    ];
    expect(
      verdictOf(await check([running("Deployment", readsKey("host")), secret(), filler], "--wait")),
    ).toEqual([true]);
  });
});

describe("a finalizer", () => {
  const held = resource("Widget", { finalizers: ["acme.test/cleanup"] });
  const uninstall = (templates, flags) =>
    reportOn({ "crds/crd.yaml": crd("Widget"), "templates/all.yaml": templates }, { flags, uninstall: true });

  it("keeps its object when the operator goes first, which fails a wait", async () => {
    const [waited, unwaited] = [
      await uninstall([held, operator()], "--wait"),
      await uninstall([held, operator()], ""),
    ];
    expect([verdictOf(waited), verdictOf(unwaited)]).toEqual([
      [false, "stuck-finalizer"],
      [true, "stuck-finalizer"],
    ]);
    expect(unwaited.lost).toEqual([]);
  });

  it("keeps the CRD of its object too", async () => {
    const report = await check([crd("Widget"), operator()], "--wait", { uninstall: true, cluster: [held] });
    expect(report.outcome.message).toContain("CustomResourceDefinition//widgets.acme.test still exists");
  });

  it("is removed by an operator that stays", async () => {
    const outside = [
      running("Deployment", podSpec({}, { serviceAccountName: "shop" })),
      entitled("acme.test", "widgets", ["update"]),
    ];
    const chart = { "crds/crd.yaml": crd("Widget"), "templates/all.yaml": [held, operator()] };
    const report = await reportOn(chart, { flags: "--wait", uninstall: true, cluster: [outside] });
    expect([verdictOf(report), report.unchecked, report.lost]).toEqual([[true], undefined, ["Widget/main"]]);
  });

  it("is out of the way once a pre-delete Job has deleted its object", async () => {
    const cleanup = task("pre-delete", podSpec({ command: ["kubectl", "delete", "widgets", "--all"] }));
    expect(verdictOf(await uninstall([held, operator(), cleanup], "--wait"))).toEqual([true]);
  });

  it("of no known operator is not checked", async () => {
    expect((await uninstall([held], "--wait")).outcome).toMatchObject({ succeeds: true, partial: true });
  });
});

describe("a bare Pod", () => {
  const pod = (spec, annotations?) => ({
    apiVersion: "v1",
    kind: "Pod",
    metadata: { name: "once", annotations },
    spec: podSpec({}, { restartPolicy: "Never", ...spec }),
  });
  const runtime = {
    apiVersion: "node.k8s.io/v1",
    kind: "RuntimeClass",
    metadata: { name: "safe" },
    handler: "runc",
  };
  const NO_ACCOUNT =
    'pods "once" is forbidden: error looking up service account demo/shop: serviceaccount "shop" not found';

  it.each([
    ["never-ready", NO_ACCOUNT, [pod({ serviceAccountName: "shop" }), account(hook("post-install"))]],
    ["hook-order", NO_ACCOUNT, [pod({ serviceAccountName: "shop" }, hook("pre-install")), account()]],
    [
      "never-ready",
      'pod rejected: RuntimeClass "safe" not found',
      [pod({ runtimeClassName: "safe" }), runtime],
    ],
  ])("is refused at once, without any wait: %s, %s", async (rule, error, objects) => {
    const report = await check(objects);
    expect(verdictOf(report)).toEqual([false, rule]);
    expect(report.outcome.message).toContain(error);
  });

  it("is created if its account comes first or from outside, and waits for a Secret", async () => {
    const named = pod({ serviceAccountName: "shop" });
    const reading = { ...named, spec: podSpec(READS_TOKEN) };
    for (const objects of [[named, account()], [named], [reading, LATE]])
      expect(verdictOf(await check(objects))).toEqual([true]);
  });
});
