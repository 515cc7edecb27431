import { describe, expect, test } from "vitest";
import {
  configMap,
  crd,
  namespace,
  onlyIf,
  operator,
  resource,
  version,
  webhook,
} from "../deployment/testing/manifests.ts";
import { redactStack } from "../redact/stack.ts";
import { tokenReader, tokenSecret } from "../rules/manual-examples.ts";
import { STACK_RULES } from "../rules/stack/all.ts";
import { diagnoseStack } from "./stack.ts";
import { checkStack, summaryOf } from "./testing/stack.ts";

const CHARTS = {
  "operator/templates/crd.yaml": crd("Widget"),
  "shop/templates/widget.yaml": resource("Widget"),
};
const WEBHOOK = { "operator/templates/webhook.yaml": [...operator(), webhook(["widgets"])] };

/** Each release by its name, with its fields. */
function helmfile(releases: Record<string, object>): { "helmfile.yaml": string } {
  const list = Object.entries(releases).map(([name, rest]) => ({
    name,
    namespace: "demo",
    chart: `./${name}`,
    ...rest,
  }));
  return { "helmfile.yaml": JSON.stringify({ releases: list }) };
}

const AFTER = { needs: ["operator"] };

test.each(STACK_RULES)("the example of $name gives that finding first", async ({ name, manual }) => {
  expect((await checkStack(manual.example)).report.findings[0]).toMatchObject({
    rule: name,
    severity: "error",
  });
});

describe("helmfile", () => {
  const other = { "other/templates/a.yaml": configMap() };
  test.each([
    ["needs put a kind in time", { shop: AFTER, operator: {} }, {}, "passes"],
    ["two releases of one round race", { operator: {}, shop: {} }, {}, "fails, error release-order"],
    [
      "needs may be the wrong way round",
      { operator: { needs: ["shop"] }, shop: {} },
      {},
      "fails, error release-order",
    ],
    [
      "a later round works by luck",
      { operator: {}, other: {}, shop: { needs: ["other"] } },
      other,
      "passes, warning release-order",
    ],
    [
      "needs do not wait for a webhook",
      { operator: {}, shop: AFTER },
      WEBHOOK,
      "fails, error webhook-not-ready",
    ],
    ["wait does", { operator: { wait: true }, shop: AFTER }, WEBHOOK, "passes"],
    [
      "needs may be a circle",
      { operator: { needs: ["shop"] }, shop: AFTER },
      {},
      "fails, error release-cycle",
    ],
    ["a kind that nothing supplies is missing", { shop: {} }, {}, "fails, error missing-api"],
    ["unless a chart was not found", { shop: {}, operator: { chart: "acme/operator" } }, {}, "passes"],
    [
      "a release that is not installed supplies nothing",
      { shop: {}, operator: { installed: false } },
      {},
      "fails, error missing-api",
    ],
  ])("%s", async (_, releases, files, expected) => {
    expect(await summaryOf({ ...CHARTS, ...files, ...helmfile(releases) })).toBe(expected);
  });

  test("the order and the needs are those of the objects, and the error is Helm's", async () => {
    const { order, stack, outcome, findings } = (
      await checkStack({ ...CHARTS, ...helmfile({ shop: {}, operator: {} }) })
    ).report;
    expect(order).toEqual([["operator"], ["shop"]]);
    expect(stack?.needs).toMatchObject([
      { from: "shop", to: "operator", objects: ["Widget/main"], declared: false, finding: findings[0]?.id },
    ]);
    expect(outcome.message).toContain('no matches for kind "Widget"');
  });

  test("where the cluster has the kind, only a rebuild is at stake", async () => {
    const files = { ...CHARTS, ...helmfile({ shop: {}, operator: {} }) };
    expect(await summaryOf(files, { apiVersions: ["acme.test/v1/Widget"] })).toBe(
      "passes, warning release-order",
    );
  });

  test("an object behind .Capabilities is a need, though nothing fails", async () => {
    const gated = {
      "shop/templates/widget.yaml": onlyIf(
        '.Capabilities.APIVersions.Has "acme.test/v1"',
        resource("Widget"),
      ),
    };
    const { report } = await checkStack({ ...CHARTS, ...gated, ...helmfile({ shop: {}, operator: {} }) });
    expect(report).toMatchObject({
      outcome: { succeeds: true },
      stack: { needs: [{ kind: "capability" }] },
      findings: [{ severity: "warning" }],
    });
  });

  test("a namespace of another release is a need", async () => {
    const files = {
      "base/templates/a.yaml": namespace("jobs"),
      "shop/templates/a.yaml": configMap("a", { namespace: "jobs" }),
    };
    expect(await summaryOf({ ...files, ...helmfile({ shop: {}, base: {} }) })).toBe(
      "fails, error release-order",
    );
    expect(await summaryOf({ ...files, ...helmfile({ shop: { needs: ["base"] }, base: {} }) })).toBe(
      "passes",
    );
  });

  test("a pod waits for another release's ConfigMap, unless that release waits for the pod", async () => {
    const containers = [{ name: "a", image: "a", envFrom: [{ configMapRef: { name: "settings" } }] }];
    const pod = { apiVersion: "v1", kind: "Pod", metadata: { name: "a" }, spec: { containers } };
    const files = { "base/templates/a.yaml": configMap(), "shop/templates/a.yaml": pod };
    expect(await summaryOf({ ...files, ...helmfile({ shop: { wait: true }, base: {} }) })).toBe(
      "passes, warning release-order",
    );
    expect(await summaryOf({ ...files, ...helmfile({ shop: {}, base: { needs: ["shop"] } }) })).toBe(
      "passes",
    );
    expect(
      await summaryOf({ ...files, ...helmfile({ shop: { wait: true }, base: { needs: ["shop"] } }) }),
    ).toBe("fails, error release-order");
  });

  test("equal copies in crds/ are harmless, different ones are not, and templates have one owner", async () => {
    const both = helmfile({ operator: {}, mesh: AFTER });
    const copies = (folder: string, second: object) =>
      summaryOf({ ...both, [`operator/${folder}/a.yaml`]: crd("Widget"), [`mesh/${folder}/a.yaml`]: second });
    const older = crd("Widget", { versions: [version("v1", { fields: {} })] });
    expect(await copies("crds", crd("Widget"))).toBe("passes");
    expect(await copies("crds", older)).toContain("warning duplicate-crd");
    expect(await copies("templates", crd("Widget"))).toBe("fails, error ownership-conflict");
  });

  test("a change that uninstalls a CRD takes another release's objects; one that strikes its release out does not", async () => {
    const earlier = { ...CHARTS, ...helmfile({ operator: {}, shop: AFTER }) };
    const { report } = await checkStack(
      { ...CHARTS, ...helmfile({ operator: { installed: false }, shop: {} }) },
      { earlier },
    );
    expect(report.lost).toEqual(["CustomResourceDefinition/widgets.acme.test", "Widget/main"]);
    expect(await summaryOf({ ...CHARTS, ...helmfile({ shop: {} }) }, { earlier })).toBe("passes");
  });

  test("a changed value renders one release again", async () => {
    const first = await checkStack({ ...CHARTS, ...helmfile({ operator: {}, shop: AFTER }) });
    const { stack } = (
      await checkStack({ ...CHARTS, ...helmfile({ operator: {}, shop: { ...AFTER, values: [{ a: 1 }] } }) })
    ).scenario;
    const second = await diagnoseStack({ ...first.scenario, stack });
    expect(
      second.parts.map(({ trace }, index) => trace.rendering === first.parts[index]?.trace.rendering),
    ).toEqual([true, false]);
  });

  test("a release sees with lookup what an earlier one wrote", async () => {
    const files = {
      "base/templates/a.yaml": configMap(),
      "shop/templates/a.yaml": onlyIf('lookup "v1" "ConfigMap" "demo" "settings"', configMap("seen")),
    };
    const { parts } = await checkStack({ ...files, ...helmfile({ base: {}, shop: { needs: ["base"] } }) });
    expect(parts[1]?.trace.objects).toHaveLength(1);
  });

  test("a shared report names the parts and hides their values", async () => {
    const values = [{ size: "hunter2-swordfish", peer: "operator" }];
    const widget = {
      "shop/templates/widget.yaml": resource("Widget", { spec: { size: "{{ .Values.size }}" } }),
    };
    const failing = { "shop/templates/fail.yaml": "{{ fail .Values.size }}" };
    const { report, rollout } = await checkStack({
      ...CHARTS,
      ...widget,
      ...failing,
      ...helmfile({ operator: {}, shop: { ...AFTER, values } }),
    });
    const shared = redactStack({ report, review: {}, omitted: [] }, rollout).report;
    expect(JSON.stringify(report)).toContain("swordfish");
    expect(JSON.stringify(shared)).not.toContain("swordfish");
    expect(shared.order).toEqual(report.order);
  });
});

test("the order puts a Secret before the release that waits for it, whatever is declared", async () => {
  const { report } = await checkStack({
    ...helmfile({ shop: { wait: true }, vault: { needs: ["shop"] } }),
    "shop/templates/a.yaml": tokenReader(),
    "vault/templates/a.yaml": tokenSecret(),
  });
  expect(report.findings).toMatchObject([{ rule: "release-order", severity: "error" }]);
  expect(report.order).toEqual([["vault"], ["shop"]]);
});

describe("Flux", () => {
  const sourceRef = { kind: "GitRepository", name: "flux-system" };
  const flux = (group: string, kind: string, name: string, spec: object) => ({
    apiVersion: `${group}.toolkit.fluxcd.io/v1`,
    kind,
    metadata: { name, namespace: "demo" },
    spec,
  });
  const kustomization = (name: string, spec = {}) =>
    flux("kustomize", "Kustomization", name, {
      path: name,
      sourceRef,
      prune: true,
      targetNamespace: "demo",
      ...spec,
    });
  const release = (name: string, spec = {}) =>
    flux("helm", "HelmRelease", name, { chart: { spec: { chart: name, sourceRef } }, ...spec });
  const on = (name: string) => ({ dependsOn: [{ name }] });
  const files = { ...CHARTS, "base/a.yaml": release("operator"), "configs/a.yaml": resource("Widget") };
  const healthChecks = [{ kind: "HelmRelease", namespace: "demo", name: "operator" }];

  test.each([
    [
      "dependsOn with wait orders the two",
      [kustomization("base", { wait: true }), kustomization("configs", on("base"))],
      {},
      "passes",
    ],
    [
      "so does a health check",
      [kustomization("base", { healthChecks }), kustomization("configs", on("base"))],
      {},
      "passes",
    ],
    [
      "dependsOn alone only waits until the HelmRelease is written",
      [kustomization("base"), kustomization("configs", on("base"))],
      {},
      "retries, warning release-order",
    ],
    [
      "the wrong way round, nothing ever starts",
      [kustomization("base", on("configs")), kustomization("configs")],
      {},
      "fails, error release-order",
    ],
    [
      "a resource beside its release is a cycle",
      [kustomization("base")],
      { "base/b.yaml": resource("Widget") },
      "fails, error release-cycle",
    ],
    [
      "a resource beside its CRD is not",
      [kustomization("configs")],
      { "configs/b.yaml": crd("Widget") },
      "passes",
    ],
    [
      "a release that does not wait leaves its webhook down",
      [release("operator", { install: { disableWait: true } }), release("shop", on("operator"))],
      WEBHOOK,
      "fails, error webhook-not-ready",
    ],
    [
      "a child that depends on its waiting parent never starts",
      [kustomization("base", { wait: true })],
      { "base/a.yaml": kustomization("configs", on("base")), "configs/a.yaml": configMap() },
      "fails, error release-cycle",
    ],
  ])("%s", async (_, cluster, more, expected) => {
    expect(await summaryOf({ ...files, ...more, "cluster/a.yaml": cluster }, { path: "cluster" })).toBe(
      expected,
    );
  });

  test("a HelmRelease that leaves a pruning Kustomization is uninstalled", async () => {
    const both = (prune: boolean) => ({
      ...files,
      "cluster/a.yaml": [kustomization("base", { wait: true, prune }), kustomization("configs", on("base"))],
    });
    const lost = async (prune: boolean) =>
      (
        await checkStack(
          { ...both(prune), "base/a.yaml": configMap() },
          { path: "cluster", earlier: both(prune) },
        )
      ).report.lost;
    expect(await lost(true)).toContain("Widget/main");
    expect(await lost(false)).toEqual([]);
  });

  test("one that is marked as not to be pruned stays", async () => {
    const cluster = {
      ...files,
      "cluster/a.yaml": [kustomization("base"), kustomization("configs", on("base"))],
    };
    const marked = release("operator");
    Object.assign(marked.metadata, { annotations: { "kustomize.toolkit.fluxcd.io/prune": "disabled" } });
    const { report } = await checkStack(
      { ...cluster, "base/a.yaml": configMap() },
      { path: "cluster", earlier: { ...cluster, "base/a.yaml": marked } },
    );
    expect(report.lost).toEqual([]);
  });

  test("a new release name uninstalls the old release first", async () => {
    const stack = (spec = {}) => ({
      ...CHARTS,
      "cluster/a.yaml": [release("operator", spec), release("shop", on("operator"))],
    });
    const { report } = await checkStack(stack({ releaseName: "new" }), { path: "cluster", earlier: stack() });
    expect(report.findings).toMatchObject([{ rule: "crd-deleted", severity: "error" }]);
    expect(report.lost).toContain("Widget/main");
  });

  test.each([
    ["is emptied", {}, "# nothing\n"],
    ["moves to another namespace", { targetNamespace: "new" }, resource("Widget")],
  ])("a Kustomization that %s prunes what it held", async (_, spec, configs) => {
    const stack = (more = {}) => ({
      ...files,
      "cluster/a.yaml": [
        namespace("new"),
        kustomization("base", { wait: true }),
        kustomization("configs", { ...on("base"), ...more }),
      ],
    });
    const { report } = await checkStack(
      { ...stack(spec), "configs/a.yaml": configs },
      { path: "cluster", earlier: stack() },
    );
    expect(report.lost).toEqual(["Widget/main"]);
  });

  test("a helmfile that bootstraps the cluster supplies the CRDs of its releases", async () => {
    const beside = { ...files, "cluster/a.yaml": kustomization("base"), "base/b.yaml": resource("Widget") };
    const { report } = await checkStack(
      { ...beside, "bootstrap/crds.yaml": "releases:\n  - name: operator\n" },
      { path: "cluster" },
    );
    expect(report.findings).toEqual([]);
    expect(report.assumptions).toContain("that bootstrap/crds.yaml has installed the CRDs of operator");
  });

  test("scaling to zero is not checked, since the cluster may have its feature gate on", async () => {
    const external = { metric: { name: "queue" }, target: { type: "Value", value: "1" } };
    const scaleTargetRef = { apiVersion: "apps/v1", kind: "Deployment", name: "a" };
    const summary = (metrics: object[]) => {
      const spec = { minReplicas: 0, maxReplicas: 1, scaleTargetRef, metrics };
      const autoscaler = {
        apiVersion: "autoscaling/v2",
        kind: "HorizontalPodAutoscaler",
        metadata: { name: "a" },
        spec,
      };
      return summaryOf(
        { "cluster/a.yaml": kustomization("configs"), "configs/a.yaml": autoscaler },
        { path: "cluster" },
      );
    };
    expect(await summary([{ type: "External", external }])).toBe("passes");
    expect(await summary([])).toBe("fails, error invalid-object");
  });

  test("a post-renderer's patch is deployed", async () => {
    const patches = [
      { target: { kind: "Widget" }, patch: JSON.stringify({ ...resource("Widget"), $patch: "delete" }) },
    ];
    expect(
      await summaryOf(
        { ...CHARTS, "cluster/a.yaml": release("shop", { postRenderers: [{ kustomize: { patches } }] }) },
        { path: "cluster" },
      ),
    ).toBe("passes");
  });

  test("a refusal of a stand-in is not checked, and no error", async () => {
    const postBuild = { substituteFrom: [{ kind: "Secret", name: "private" }] };
    const configs = [crd("Widget"), resource("Widget", { spec: { size: "${WATTS}" } })];
    const { report } = await checkStack(
      { "cluster/a.yaml": kustomization("configs", { postBuild }), "configs/a.yaml": configs },
      { path: "cluster" },
    );
    expect(report).toMatchObject({ findings: [], outcome: { succeeds: true, partial: true } });
  });
});

describe("Argo CD", () => {
  const inWave = (wave: number, more = {}) => ({
    annotations: { "argocd.argoproj.io/sync-wave": String(wave), ...more },
  });
  const application = (name: string, wave = 0) => ({
    apiVersion: "argoproj.io/v1alpha1",
    kind: "Application",
    metadata: { name, namespace: "argocd", ...inWave(wave) },
    spec: {
      source: { repoURL: "https://example.com/a", path: name },
      destination: { namespace: "demo" },
      syncPolicy: { automated: {} },
    },
  });
  const skipping = { "argocd.argoproj.io/sync-options": "SkipDryRunOnMissingResource=true" };
  const check = { "argo.yaml": "resource.customizations.health.argoproj.io_Application: x" };

  test.each([
    [
      "waves between Applications do not wait",
      [application("operator"), application("shop", 1)],
      {},
      "retries, warning release-order",
    ],
    ["with a health check they do", [application("operator"), application("shop", 1)], check, "passes"],
    [
      "and then the wrong order never ends",
      [application("operator", 1), application("shop")],
      check,
      "fails, error release-order",
    ],
    [
      "the dry run fails before the operator is created",
      [application("operator"), resource("Widget", inWave(1))],
      {},
      "fails, error release-cycle",
    ],
    [
      "unless it is skipped",
      [application("operator"), resource("Widget", inWave(1, skipping))],
      {},
      "retries, note release-order",
    ],
    [
      "with a health check, a later wave then finds the kind",
      [application("operator"), resource("Widget", inWave(1, skipping))],
      check,
      "passes",
    ],
    [
      "an earlier wave never does",
      [application("operator", 2), resource("Widget", inWave(1, skipping))],
      {},
      "fails, error release-cycle",
    ],
  ])("%s", async (_, apps, more, expected) => {
    expect(
      await summaryOf(
        { ...CHARTS, ...more, "root.yaml": application("apps"), "apps/a.yaml": apps },
        { path: "root.yaml" },
      ),
    ).toBe(expected);
  });

  test("objects that are in a later wave already are not told to move", async () => {
    const apps = [application("operator"), resource("Widget", inWave(1, skipping))];
    const files = { ...CHARTS, "root.yaml": application("apps"), "apps/a.yaml": apps };
    const [finding] = (await checkStack(files, { path: "root.yaml" })).report.findings;
    expect(JSON.stringify(finding)).toContain("To do without the retry, add a health check");
  });

  test.each([
    ["Prune=true", ["Application/shop", "Widget/main"]],
    ["Prune=false", []],
  ])("an Application with %s that leaves the repository loses %j", async (option, lost) => {
    const [root, shop] = [application("apps"), application("shop")];
    root.spec.syncPolicy.automated = { prune: true };
    Object.assign(shop.metadata, inWave(0, { "argocd.argoproj.io/sync-options": option }), {
      finalizers: ["resources-finalizer.argocd.argoproj.io"],
    });
    const files = { ...CHARTS, "root.yaml": root, "apps/a.yaml": application("operator") };
    const earlier = { ...files, "apps/b.yaml": shop };
    expect((await checkStack(files, { path: "root.yaml", earlier })).report.lost).toEqual(lost);
  });

  describe("objects are tracked by their Application", () => {
    const charts = {
      "shop/templates/a.yaml": [crd("Widget"), resource("Widget")],
      "other/templates/a.yaml": configMap(),
    };
    const stack = (paths: string[], namespace = "demo", helm = {}) => {
      const sources = paths.map((path) => ({ repoURL: "https://example.com/a", path, helm }));
      const spec = { sources, destination: { namespace }, syncPolicy: { automated: { prune: true } } };
      return { ...charts, "root.yaml": { ...application("shop"), spec } };
    };
    const both = stack(["shop", "other"]);

    test.each([
      ["one source does not prune another's", both, undefined, []],
      ["nor on the next sync", both, both, []],
      ["nor when they change places", stack(["other", "shop"]), both, []],
      ["a source that leaves is pruned", stack(["other"]), both, ["Widget/main"]],
      [
        "under a new release name too",
        stack(["other"], "demo", { releaseName: "new" }),
        both,
        ["Widget/main"],
      ],
      ["and so is the old namespace", stack(["shop"], "new"), stack(["shop"]), ["Widget/main"]],
    ])("%s", async (_, files, earlier, lost) => {
      const { report } = await checkStack(files, { path: "root.yaml", earlier });
      expect(report).toMatchObject({ lost, outcome: { succeeds: true } });
    });

    test("an Application with two charts is deleted whole", async () => {
      const shop = structuredClone(both["root.yaml"]);
      Object.assign(shop.metadata, { finalizers: ["resources-finalizer.argocd.argoproj.io"] });
      const files = { ...charts, "root.yaml": application("other") };
      const earlier = { ...charts, "root.yaml": [application("other"), shop] };
      expect((await checkStack(files, { path: "root.yaml", earlier })).report.lost).toEqual(["Widget/main"]);
    });
  });

  test("the Applications of a chart are parts too", async () => {
    const files = {
      ...CHARTS,
      "root.yaml": application("apps"),
      "apps/templates/a.yaml": [application("shop"), application("operator")],
    };
    expect((await checkStack(files, { path: "root.yaml" })).report.order).toEqual([
      ["apps"],
      ["operator"],
      ["shop"],
    ]);
  });
});

test("charts with no file get an order, and no blame for lacking one", async () => {
  const { order, findings } = (await checkStack({ ...CHARTS }, { path: "" })).report;
  expect({ order, findings }).toEqual({ order: [["operator"], ["shop"]], findings: [] });
});
