import { describe, expect, test } from "vitest";
import { cluster, crd, STRING, version, WIDGET, widget } from "../testing/widgets.ts";

const service = { name: "operator", namespace: "default" };
const SERVICE = {
  apiVersion: "v1",
  kind: "Service",
  metadata: { name: "operator" },
  spec: { selector: { app: "operator" }, ports: [{ port: 443 }] },
};
const DEPLOYMENT = {
  apiVersion: "apps/v1",
  kind: "Deployment",
  metadata: { name: "operator" },
  spec: {
    selector: { matchLabels: { app: "operator" } },
    template: {
      metadata: { labels: { app: "operator", tier: "a" } },
      spec: { containers: [{ name: "a", image: "a" }] },
    },
  },
};

function configuration(webhook = {}, rule = {}) {
  const rules = [
    {
      apiGroups: ["example.com"],
      apiVersions: ["v1"],
      resources: ["widgets"],
      operations: ["CREATE"],
      ...rule,
    },
  ];
  const required = { name: "widgets.example.com", sideEffects: "None", admissionReviewVersions: ["v1"] };
  return {
    apiVersion: "admissionregistration.k8s.io/v1",
    kind: "ValidatingWebhookConfiguration",
    metadata: { name: "operator" },
    webhooks: [{ ...required, clientConfig: { service: { ...service, path: "/admit" } }, rules, ...webhook }],
  };
}

const TWO_VERSIONS = { versions: [version("v1"), version("v2", undefined, { storage: false })] };
const blocks = async (hook, kubeVersion = "1.34") =>
  (await cluster([crd(undefined, TWO_VERSIONS), hook], kubeVersion).create(widget())).refusal?.reason ===
  "admission-webhook";

describe("an admission webhook", () => {
  test("fails for want of a Service, then of a pod, and then answers", async () => {
    const { server, create } = cluster([crd(), configuration()]);
    expect((await create(widget())).refusal.message).toBe(
      'Internal error occurred: failed calling webhook "widgets.example.com": failed to call webhook: Post "https://operator.default.svc:443/admit?timeout=10s": service "operator" not found',
    );
    await create(SERVICE);
    server.settle();
    await create(DEPLOYMENT);
    expect((await create(widget())).refusal.message).toMatch(
      /no endpoints available for service "operator"$/,
    );
    server.settle();
    expect((await create(widget())).refusal).toBeUndefined();
  });

  test.each([
    [{}, { resources: ["widgets/*"] }, true],
    [{}, { apiVersions: ["v2"] }, true],
    [{ matchPolicy: "Exact" }, { apiVersions: ["v2"] }, false],
    [{}, { resources: ["widgets/status"] }, false],
    [{}, { operations: ["UPDATE"] }, false],
    [{}, { scope: "Cluster" }, false],
    [{ failurePolicy: "Ignore" }, {}, false],
    [{ objectSelector: { matchExpressions: [{ key: "a", operator: "Exists" }] } }, {}, false],
    [{ namespaceSelector: { matchLabels: { "kubernetes.io/metadata.name": "default" } } }, {}, true],
    [{ namespaceSelector: { matchLabels: { inject: "true" } } }, {}, false],
    [{ matchConditions: [{ expression: "object.metadata.name == 'main'" }] }, {}, true],
    [{ matchConditions: [{ expression: "request.operation != 'CREATE'" }] }, {}, false],
    [{ clientConfig: { url: "https://example.com/admit" } }, {}, false],
    [{ clientConfig: { url: "https://operator.default.svc/admit" } }, {}, true],
  ])("with %j and a rule with %j blocks: %s", async (webhook, rule, expected) => {
    expect(await blocks(configuration(webhook, rule))).toBe(expected);
  });

  test("of v1beta1 fails open by default", async () => {
    expect(
      await blocks({ ...configuration(), apiVersion: "admissionregistration.k8s.io/v1beta1" }, "1.21"),
    ).toBe(false);
  });

  test("from a running cluster answers", async () => {
    expect(await blocks({ ...configuration(), metadata: { name: "operator", uid: "1" } })).toBe(false);
  });

  test("never blocks a webhook configuration", async () => {
    const { create } = cluster([configuration({}, { apiGroups: ["*"], resources: ["*"] })]);
    expect((await create(SERVICE)).refusal.reason).toBe("admission-webhook");
    expect((await create({ ...configuration(), metadata: { name: "other" } })).refusal).toBeUndefined();
  });

  test("blocks a deletion once its Service is gone", async () => {
    const { server } = cluster([
      crd(),
      widget(),
      SERVICE,
      DEPLOYMENT,
      configuration({}, { operations: ["DELETE"] }),
    ]);
    server.settle();
    expect((await server.clone().delete(WIDGET)).removed).toHaveLength(1);
    await server.delete({ apiVersion: "v1", kind: "Service", ...service });
    expect((await server.delete(WIDGET)).refusal.reason).toBe("admission-webhook");
  });

  test("of v1 must state its side effects", async () => {
    const { refusal } = await cluster().create(configuration({ sideEffects: null }));
    expect(refusal.message).toContain("webhooks[0].sideEffects: Required value");
  });
});

test("a conversion webhook is called only between versions", async () => {
  const conversion = {
    strategy: "Webhook",
    webhook: { clientConfig: { service }, conversionReviewVersions: ["v1"] },
  };
  const { server, create } = cluster([crd(STRING, { ...TWO_VERSIONS, conversion })]);
  const inV2 = { ...WIDGET, apiVersion: "example.com/v2" };
  expect(server.checkRead(inV2)).toBeUndefined();
  expect((await create(widget({}, {}, "example.com/v2"))).refusal.message).toBe(
    'conversion webhook for example.com/v2, Kind=Widget failed: Post "https://operator.default.svc:443/?timeout=30s": service "operator" not found',
  );
  expect((await create(widget())).refusal).toBeUndefined();
  expect([server.checkRead(WIDGET), server.checkRead(inV2).reason]).toEqual([
    undefined,
    "conversion-webhook",
  ]);
});

test("an APIService serves nothing, and hides a CRD, until its pod is up", () => {
  const spec = { group: "example.com", version: "v1", service };
  const apiService = {
    apiVersion: "apiregistration.k8s.io/v1",
    kind: "APIService",
    metadata: { name: "v1.example.com" },
    spec,
  };
  const { server } = cluster([crd(), apiService, SERVICE, DEPLOYMENT]);
  expect(server.apiVersions()).not.toContain("example.com/v1");
  expect(server.checkRead(WIDGET).reason).toBe("api-unavailable");
  server.settle();
  expect(server.apiVersions()).toContain("example.com/v1");
  expect(server.resolve("example.com/v1", "Anything").by).toBe("api-service");
});
