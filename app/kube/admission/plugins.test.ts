import { describe, expect, test } from "vitest";
import { cluster } from "../testing/widgets.ts";

const core = (kind, name, more = {}, metadata = {}) => ({
  apiVersion: "v1",
  kind,
  metadata: { name, ...metadata },
  ...more,
});
const podSpec = (container = {}, more = {}) => ({
  containers: [{ name: "app", image: "app:1", ...container }],
  ...more,
});
const pod = (container, more, name = "p") => core("Pod", name, { spec: podSpec(container, more) });
const deployment = (container = {}, more = {}, name = "web") => ({
  apiVersion: "apps/v1",
  kind: "Deployment",
  metadata: { name },
  spec: {
    selector: { matchLabels: { app: name } },
    template: { metadata: { labels: { app: name } }, spec: podSpec(container) },
    ...more,
  },
});
const WEB = { apiVersion: "apps/v1", kind: "Deployment", namespace: "default", name: "web" };
const said = async (write) => (await write).refusal?.message ?? "passes";

describe("Pod Security", () => {
  const enforcing = (level, version = "latest") =>
    core(
      "Namespace",
      "default",
      {},
      {
        labels: {
          "pod-security.kubernetes.io/enforce": level,
          "pod-security.kubernetes.io/enforce-version": version,
        },
      },
    );
  const HARDENED = {
    allowPrivilegeEscalation: false,
    runAsNonRoot: true,
    capabilities: { drop: ["ALL"] },
    seccompProfile: { type: "RuntimeDefault" },
  };
  const SYSCTL = { securityContext: { sysctls: [{ name: "net.ipv4.tcp_rmem", value: "1" }] } };

  test.each([
    ["baseline", "latest", pod(), "passes"],
    [
      "baseline",
      "latest",
      pod({ securityContext: { privileged: true } }),
      'privileged (container "app" must not set securityContext.privileged=true)',
    ],
    [
      "baseline",
      "latest",
      pod({ ports: [{ containerPort: 80 }] }, { hostNetwork: true }),
      'host namespaces (hostNetwork=true), hostPort (container "app" uses hostPort 80)',
    ],
    ["baseline", "v1.31", pod({}, SYSCTL), "forbidden sysctls (net.ipv4.tcp_rmem)"],
    ["baseline", "v1.32", pod({}, SYSCTL), "passes"],
    ["restricted", "latest", pod({ securityContext: HARDENED }), "passes"],
    [
      "restricted",
      "latest",
      pod(),
      'violates PodSecurity "restricted:latest": allowPrivilegeEscalation != false',
    ],
    [
      "restricted",
      "latest",
      pod({ securityContext: { ...HARDENED, runAsUser: 0 } }),
      "must not set runAsUser=0",
    ],
    ["restricted", "v1.22", pod({ securityContext: { ...HARDENED, runAsUser: 0 } }), "passes"],
    [
      "restricted",
      "latest",
      pod({ securityContext: HARDENED }, { volumes: [{ name: "v", hostPath: { path: "/" } }] }),
      'volume "v" uses restricted volume type "hostPath"',
    ],
  ])("%s at %s, case %#", async (level, version, sent, words) => {
    expect(await said(cluster([enforcing(level, version)]).create(sent))).toContain(words);
  });

  test("a Deployment passes, and its pods are refused", async () => {
    const { server, create } = cluster([enforcing("restricted")]);
    expect(await said(create(deployment()))).toBe("passes");
    expect(await server.refusalOfPods(WEB)).toMatchObject({ ofPods: true, blocker: { kind: "Namespace" } });
  });

  test("the labels mean nothing before 1.23", async () => {
    expect(await said(cluster([enforcing("restricted")], "1.22").create(pod()))).toBe("passes");
  });

  test("a namespace with an unknown level is refused", async () => {
    expect(await said(cluster().apply(enforcing("strict")))).toContain(
      "must be one of privileged, baseline, restricted",
    );
  });
});

describe("a LimitRange", () => {
  test.each([
    [{ max: { cpu: "1" } }, {}, "passes"],
    [{ max: { cpu: "1" } }, { limits: { cpu: 2 } }, "maximum cpu usage per Container is 1, but limit is 2"],
    [
      { min: { memory: "1Gi" } },
      { requests: { memory: "64Mi" } },
      "minimum memory usage per Container is 1Gi, but request is 64Mi",
    ],
    [
      { default: { cpu: "500m" } },
      { requests: { cpu: "1" } },
      "must be less than or equal to cpu limit of 500m",
    ],
    [
      { maxLimitRequestRatio: { cpu: 2 } },
      { requests: { cpu: 1 }, limits: { cpu: 3 } },
      "provided ratio is 3.000000",
    ],
  ])("of %j, with %j: %s", async (limit, resources, words) => {
    const range = core("LimitRange", "range", { spec: { limits: [{ type: "Container", ...limit }] } });
    expect(await said(cluster([range]).create(pod({ resources })))).toContain(words);
  });
});

describe("a ResourceQuota", () => {
  const quota = (hard, more = {}, metadata = {}) =>
    core("ResourceQuota", "team", { spec: { hard }, ...more }, metadata);
  const CPU = { resources: { requests: { cpu: "400m" } } };

  test("counts the objects before, and not one that is only changed", async () => {
    const { apply } = cluster([quota({ secrets: 1 })]);
    expect(await said(apply(core("Secret", "a")))).toBe("passes");
    expect(await said(apply(core("Secret", "a", { data: {} })))).toBe("passes");
    expect(await said(apply(core("Secret", "b")))).toContain(
      "exceeded quota: team, requested: secrets=1, used: secrets=1, limited: secrets=1",
    );
  });

  test("wants a request from every container, which a LimitRange may supply", async () => {
    const range = core("LimitRange", "range", {
      spec: { limits: [{ type: "Container", default: { cpu: "100m" } }] },
    });
    expect(await said(cluster([quota({ cpu: 1 })]).create(pod()))).toContain("must specify cpu for: app");
    expect(await said(cluster([quota({ cpu: 1 }), range]).create(pod()))).toBe("passes");
  });

  test.each([
    [2, undefined],
    [3, expect.stringContaining("requested: requests.cpu=400m, used: requests.cpu=800m")],
  ])("counts each of %i replicas", async (replicas, message) => {
    const { server, create } = cluster([quota({ "requests.cpu": 1 })]);
    await create(deployment(CPU, { replicas }));
    expect((await server.refusalOfPods(WEB))?.message).toEqual(message);
  });

  test("in a dump counts what the dump lacks, and only once what it holds", async () => {
    const dumped = quota({ secrets: 4 }, { status: { used: { secrets: "3" } } }, { uid: "1" });
    const { create } = cluster([dumped, core("Secret", "old")]);
    expect(await said(create(core("Secret", "a")))).toBe("passes");
    expect(await said(create(core("Secret", "b")))).toContain("used: secrets=4");
  });
});

describe("a ValidatingAdmissionPolicy", () => {
  const apiVersion = "admissionregistration.k8s.io/v1";
  const bound = (expression, spec = {}, binding = {}, operations = ["CREATE", "UPDATE"]) => [
    {
      apiVersion,
      kind: "ValidatingAdmissionPolicy",
      metadata: { name: "rule" },
      spec: {
        matchConstraints: {
          resourceRules: [
            { apiGroups: ["apps"], apiVersions: ["*"], operations, resources: ["deployments"] },
          ],
        },
        validations: [{ expression }],
        ...spec,
      },
    },
    {
      apiVersion,
      kind: "ValidatingAdmissionPolicyBinding",
      metadata: { name: "bind" },
      spec: { policyName: "rule", validationActions: ["Deny"], ...binding },
    },
  ];
  const PARAMS = { paramKind: { apiVersion: "v1", kind: "ConfigMap" } };
  const param = (name, parameterNotFoundAction = "Deny") => ({ paramRef: { name, parameterNotFoundAction } });
  const VARIABLES = {
    variables: [
      { name: "unused", expression: "object.absent" },
      { name: "count", expression: "object.spec.replicas" },
    ],
  };

  test.each([
    ["holds", bound("object.spec.replicas == 3"), "passes"],
    [
      "fails",
      bound("object.spec.replicas < 3"),
      "'rule' with binding 'bind' denied request: failed expression: object.spec.replicas < 3",
    ],
    [
      "sees defaults and empty structs",
      bound(
        "object.spec.template.spec.containers.all(c, c.imagePullPolicy != '' && !has(c.resources.limits))",
      ),
      "passes",
    ],
    ["only warns", bound("false", {}, { validationActions: ["Warn"] }), "passes"],
    ["has no binding", bound("false").slice(0, 1), "passes"],
    ["meets an error", bound("object.metadata.labels.team == 'a'"), "resulted in error: no such key: labels"],
    ["ignores an error", bound("object.metadata.labels.team == 'a'", { failurePolicy: "Ignore" }), "passes"],
    [
      "evaluates only the variables that it uses",
      bound("variables.count < 3", VARIABLES),
      "failed expression",
    ],
    [
      "reads parameters",
      bound("object.spec.replicas <= int(params.data.most)", PARAMS, param("limits")),
      "failed expression",
    ],
    ["lacks parameters", bound("true", PARAMS, param("absent")), "no params found"],
    ["may lack parameters", bound("false", PARAMS, param("absent", "Allow")), "passes"],
    [
      "has an unmet condition",
      bound("false", { matchConditions: [{ name: "a", expression: "request.name == 'db'" }] }),
      "passes",
    ],
    [
      "selects other namespaces",
      bound("false", {}, { matchResources: { namespaceSelector: { matchLabels: { a: "b" } } } }),
      "passes",
    ],
  ])("that %s", async (_, objects, words) => {
    const { create } = cluster([...objects, core("ConfigMap", "limits", { data: { most: "2" } })]);
    expect(await said(create(deployment({}, { replicas: 3 })))).toContain(words);
  });

  test("that asks who the user is counts as unchecked", async () => {
    const { refusal, unchecked } = await cluster(bound("request.userInfo.username == 'ci'")).create(
      deployment(),
    );
    expect([refusal, unchecked.length]).toEqual([undefined, 1]);
  });

  test("can refuse a deletion", async () => {
    const { server } = cluster([
      ...bound("oldObject.metadata.name != 'web'", {}, {}, ["DELETE"]),
      deployment(),
    ]);
    expect(await said(server.delete(WEB))).toContain("denied request");
  });

  test("that has just been created is a race, until time passes", async () => {
    const { server, create, apply } = cluster();
    for (const each of bound("false")) await create(each);
    const { refusal, race } = await create(deployment());
    expect([refusal, race.reason]).toEqual([undefined, "admission-policy"]);
    server.settle();
    expect(await said(apply(deployment()))).toContain("denied request");
  });
});
