import { expect, it } from "vitest";
import { diagnose } from "../analysis/diagnose.ts";
import { chartFromFiles } from "../archive/source.ts";
import { DEPLOYERS } from "../deployer/all.ts";
import { chartFiles, configMap, yamlOf } from "../deployment/testing/manifests.ts";
import { readDeclaration } from "./declaration.ts";
import { isDeclaration } from "../flags/is-declaration.ts";
import { declaredSettings, DEFAULT_SETTINGS, toScenario } from "../flags/settings.ts";

const helmRelease = (spec) => ({
  apiVersion: "helm.toolkit.fluxcd.io/v2",
  kind: "HelmRelease",
  metadata: { name: "web", namespace: "shop" },
  spec: { chart: { spec: { chart: "shop", sourceRef: { kind: "HelmRepository", name: "acme" } } }, ...spec },
});
const application = (source, syncPolicy?) => ({
  apiVersion: "argoproj.io/v1alpha1",
  kind: "Application",
  metadata: { name: "web" },
  spec: {
    destination: { namespace: "shop" },
    source: { repoURL: "https://acme.test", ...source },
    syncPolicy,
  },
});

const chart = chartFromFiles(
  "shop",
  chartFiles({
    "large.yaml": "size: large",
    "templates/a.yaml": configMap("{{ .Values.size }}-{{ .Values.colour }}"),
  }),
);

async function reportOn(content, settings = {}) {
  const declaration = await readDeclaration({ name: "web.yaml", text: yamlOf(content) });
  const scenario = toScenario({ chart }, { ...declaredSettings(DEFAULT_SETTINGS, declaration), ...settings });
  return (await diagnose(scenario)).report;
}

it("takes a HelmRelease's options for the operation, and its values from the same file", async () => {
  const values = { ...configMap("values", { namespace: "shop" }), data: { "values.yaml": "size: small" } };
  const release = helmRelease({
    upgrade: { crds: "CreateReplace", remediation: { retries: 3 } },
    valuesFrom: [{ kind: "ConfigMap", name: "values" }],
    values: { colour: "red" },
  });
  const report = await reportOn([values, release]);
  expect(report.scenario).toMatchObject({ deployer: "flux", release: "web", namespace: "shop" });
  expect(report.scenario.flags).toEqual({ crds: "Create" });
  expect(report.objects[0].name).toBe("small-red");
  expect((await reportOn([values, release], { operation: "upgrade" })).scenario.flags).toEqual({
    crds: "CreateReplace",
    retries: 3,
  });
});

it.each([
  [helmRelease({ targetNamespace: "store" }), "helmrelease web --namespace shop"],
  [application({ chart: "shop", helm: { releaseName: "store" } }), "argocd app sync web "],
])("commands name the object itself, not its release: %#", async (content, words) => {
  const declaration = await readDeclaration({ name: "web.yaml", text: yamlOf(content) });
  const [deployment] = toScenario({ chart }, declaredSettings(DEFAULT_SETTINGS, declaration)).deployments;
  const attach = { values: () => [], chart: () => "shop" };
  expect(DEPLOYERS[deployment.deployer].commands(deployment, attach).at(-1)).toContain(words);
});

it("takes an Application's sync options, parameters and files of the chart", async () => {
  const helm = { valueFiles: ["large.yaml"], parameters: [{ name: "colour", value: "blue" }] };
  const report = await reportOn(
    application({ chart: "shop", helm }, { syncOptions: ["ServerSideApply=true"] }),
  );
  expect(report.scenario).toMatchObject({
    deployer: "argocd",
    flags: { syncOptions: ["ServerSideApply=true"] },
  });
  expect(report.objects[0].name).toBe("large-blue");
});

it("takes an Application whose chart is a path in Git", async () => {
  const report = await reportOn(
    application({ path: "charts/shop", helm: { valuesObject: { size: "s", colour: "c" } } }),
  );
  expect(report.objects[0].name).toBe("s-c");
});

it("gives no plain pass where values are kept elsewhere", async () => {
  const report = await reportOn(
    helmRelease({ valuesFrom: [{ kind: "Secret", name: "keys" }], values: { size: "s", colour: "c" } }),
  );
  expect(report.outcome).toMatchObject({ succeeds: true, partial: true });
  expect(report.unchecked[0].what).toContain("Secret/keys");
});

it("refuses a file with none, or with several", async () => {
  await expect(reportOn(configMap())).rejects.toThrow("has no Argo CD Application and no Flux HelmRelease");
  await expect(reportOn([helmRelease(), application({ chart: "shop" })])).rejects.toThrow("as a stack");
});

it("tells one from a dump of a cluster", () => {
  expect(isDeclaration(yamlOf(helmRelease()).replaceAll("\n", "\r\n"))).toBe(true);
  expect(isDeclaration(JSON.stringify(application({}), null, 2))).toBe(true);
  expect(isDeclaration(yamlOf({ apiVersion: "v1", kind: "List", items: [helmRelease()] }))).toBe(false);
  expect(isDeclaration(yamlOf({ ...application({}), apiVersion: "acme.test/v1" }))).toBe(false);
});

it("names the way where one is given as values", async () => {
  const values = [{ kind: "file", name: "web.yaml", text: yamlOf(helmRelease()) }];
  await expect(diagnose(toScenario({ chart }, { ...DEFAULT_SETTINGS, values }))).rejects.toThrow(
    "--declared-in",
  );
});
