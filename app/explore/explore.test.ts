import { expect, test } from "vitest";
import { about, configMap, crd, hook, onlyIf, resource } from "../deployment/testing/manifests.ts";
import { explore, SWEEP_BUDGET, Sweeper } from "./explore.ts";
import { check } from "../analysis/testing/check.ts";

const invalid = crd("Lamp", { fields: { size: {} } });
const sweep = async (chart, options) => explore(await check(chart), options);

test("finds what is behind a switch, with the enclosing switch that it needs", async () => {
  const { findings } = await sweep({
    "values.yaml": "lights: {enabled: false, crds: false}\nunused: false\n",
    "templates/crd.yaml": onlyIf(".Values.lights.enabled", onlyIf(".Values.lights.crds", invalid)),
  });
  expect(findings).toMatchObject([
    { rule: "invalid-crd", when: ["lights.enabled=true", "lights.crds=true"] },
  ]);
});

test.each([
  ["its own value", ".Values.lit", "", "light.lit=true"],
  ["a global", ".Values.global.lit", "", "global.lit=true"],
  ["a condition outside its values", "true", ", condition: lit", "lit=true"],
])("finds a subchart's switch that %s uncovers", async (_, outer, condition, first) => {
  const { findings } = await sweep({
    "Chart.yaml": `apiVersion: v2\nname: shop\nversion: 1.0.0\ndependencies: [{name: light, version: 1.0.0${condition}}]\n`,
    "values.yaml": "lit: false\nglobal: {lit: false}\nlight: {lit: false, crds: false}\n",
    "charts/light/templates/crd.yaml": onlyIf(outer, onlyIf(".Values.crds", invalid)),
  });
  expect(findings).toMatchObject([{ rule: "invalid-crd", when: [first, "light.crds=true"] }]);
});

test("finds a switch that enabling a sibling uncovers", async () => {
  const { findings } = await sweep({
    "Chart.yaml":
      "apiVersion: v2\nname: shop\nversion: 1.0.0\ndependencies: [{name: op, version: 1.0.0, condition: op.enabled}]\n",
    "values.yaml": "op: {enabled: false}\nlight: {crds: false}\n",
    "charts/op/crds/fan.yaml": crd("Fan"),
    "charts/light/templates/crd.yaml": onlyIf(
      '.Capabilities.APIVersions.Has "acme.test/v1"',
      onlyIf(".Values.crds", invalid),
    ),
  });
  expect(findings).toMatchObject([{ rule: "invalid-crd", when: ["op.enabled=true", "light.crds=true"] }]);
});

test("flips a dependency's condition off", async () => {
  const { findings } = await sweep({
    "Chart.yaml":
      "apiVersion: v2\nname: shop\nversion: 1.0.0\ndependencies: [{name: light, version: 1.0.0, condition: light.enabled}]\n",
    "charts/light/crds/lamp.yaml": crd("Lamp"),
    "templates/lamp.yaml": resource("Lamp"),
  });
  expect(findings).toMatchObject([{ rule: "provider-disabled", when: ["light.enabled=false"] }]);
});

test("reports neither known findings, nor a chart that asks for a further value", async () => {
  const { findings, exploration } = await sweep({
    "values.yaml": "tls: false\nname: shop\n",
    "crds/lamp.yaml": invalid,
    "templates/tls.yaml": onlyIf(
      "and .Values.name .Values.tls",
      '# {{ required "give a certificate" .Values.certificate }}\n',
    ),
  });
  expect(findings).toEqual([]);
  expect(exploration.tried).toMatchObject([
    { set: ["tls=true"], verdict: "fails", headline: expect.stringContaining("give a certificate") },
  ]);
});

test("keeps to its budget, CRDs first, and says what it left", async () => {
  const names = Array.from({ length: SWEEP_BUDGET + 4 }, (_, index) => `s${index}`);
  const { findings, exploration } = await sweep({
    "values.yaml": [...names, "late"].map((name) => `${name}: false\n`).join(""),
    "templates/a.yaml": names.map((name) => `{{ if .Values.${name} }}{{ end }}`).join(""),
    "templates/z.yaml": onlyIf(".Values.late", invalid),
  });
  expect(exploration.tried).toHaveLength(SWEEP_BUDGET);
  expect(exploration.untried).toHaveLength(5);
  expect(findings).toMatchObject([{ when: ["late=true"] }]);
});

test("gives what it has when cancelled", async () => {
  const control = new AbortController();
  const { exploration } = await sweep(
    {
      "values.yaml": "a: false\nb: false\n",
      "templates/all.yaml": [onlyIf(".Values.a", configMap("a")), onlyIf(".Values.b", configMap("b"))],
    },
    { signal: control.signal, onProgress: () => control.abort() },
  );
  expect(exploration).toMatchObject({ tried: [{ set: ["a=true"] }], untried: ["b"] });
});

test("reports a known warning that a switch turns into an error", async () => {
  const diagnosis = await check({
    "values.yaml": "lit: false\n",
    "templates/crd.yaml": crd("Lamp", { annotations: hook("crd-install") }),
    "templates/lamp.yaml": onlyIf(".Values.lit", resource("Lamp")),
  });
  const { findings, exploration } = await explore(diagnosis);
  expect(findings).toMatchObject([{ rule: "crd-install-hook", severity: "error", when: ["lit=true"] }]);
  expect(exploration.tried[0].findingIds).toEqual([findings[0].id]);
  expect(diagnosis.report.findings.map(({ id }) => id)).not.toContain(findings[0].id);
});

test("an optional integration's prerequisite is a note", async () => {
  const monitor = {
    apiVersion: "monitoring.coreos.com/v1",
    kind: "ServiceMonitor",
    metadata: { name: "shop" },
  };
  const { findings } = await sweep({
    "templates/monitor.yaml": onlyIf(".Values.metrics.enabled", monitor),
    "values.yaml": "metrics: {}\n",
  });
  expect(findings).toMatchObject([{ rule: "missing-api", severity: "note", when: ["metrics.enabled=true"] }]);
});

test("leaves alone a library's tag, and values that only look like switches", async () => {
  const { findings, exploration } = await sweep({
    "Chart.yaml": about("shop", { dependencies: [{ name: "common", version: "1.0.0", tags: ["common"] }] }),
    "charts/common/Chart.yaml": about("common", { type: "library" }),
    "values.yaml": "size: false\n",
    "crds/lamp.yaml": crd("Lamp"),
    "templates/lamp.yaml": onlyIf(
      "or .Values.size .Values.userVolumes .Values.useExistingRole",
      resource("Lamp", { spec: { size: true } }),
    ),
  });
  expect(exploration).toMatchObject({ tried: [], leftOut: [{ path: "size" }] });
  expect(findings).toEqual([]);
});

test("a number that is off by default is no switch, whatever its field is called", async () => {
  const { exploration } = await sweep({
    "values.yaml": "limit: false\n",
    "crds/lamp.yaml": crd("Lamp", { fields: { watts: { type: "integer" } } }),
    "templates/lamp.yaml": onlyIf(".Values.limit", resource("Lamp", { spec: { watts: true } })),
  });
  expect(exploration).toMatchObject({ tried: [], leftOut: [{ path: "limit" }] });
});

test("a real switch is reported though the field at fault has its name", async () => {
  const { findings } = await sweep({
    "values.yaml": "watts: false\n",
    "crds/lamp.yaml": crd("Lamp", { fields: { watts: { type: "integer" } } }),
    "templates/lamp.yaml": onlyIf(".Values.watts", resource("Lamp", { spec: { watts: "many" } })),
  });
  expect(findings).toMatchObject([{ rule: "invalid-cr", when: ["watts=true"] }]);
});

test("goes on from where it stopped", async () => {
  const sweeper = new Sweeper(
    await check({
      "values.yaml": "a: false\nb: false\n",
      "templates/all.yaml": [onlyIf(".Values.a", configMap("a")), onlyIf(".Values.b", configMap("b"))],
    }),
  );
  expect((await sweeper.run({ most: 1 })).exploration.untried).toEqual(["b"]);
  expect((await sweeper.run({ most: Infinity })).exploration).toMatchObject({
    tried: [{ set: ["a=true"] }, { set: ["b=true"] }],
    untried: [],
  });
});

test.each([
  ["string", 3],
  ["string", 4],
  ["object", 3],
  ["object", 4],
  ["integer", 3],
])("a value of type %s that is off by default is no switch under Helm %i", async (type, helm) => {
  const chart = {
    "values.yaml": "log: false\n",
    "crds/lamp.yaml": crd("Lamp", { fields: { log: { type } } }),
    "templates/lamp.yaml": onlyIf(".Values.log", resource("Lamp", { spec: { log: true } })),
  };
  const { findings, exploration } = await explore(await check(chart, { flags: `--helm ${helm}` }));
  expect(findings).toEqual([]);
  expect(exploration.leftOut).toMatchObject([{ path: "log" }]);
});

test("a flip that brings a finding already found says what happens in its own words", async () => {
  const { findings, exploration } = await sweep({
    "values.yaml": "a: false\nb: false\n",
    "templates/all.yaml": [onlyIf(".Values.a", resource("Lamp")), onlyIf(".Values.b", resource("Lamp"))],
  });
  expect(findings).toHaveLength(1);
  expect(exploration.tried.map(({ headline }) => headline)).toEqual([
    undefined,
    expect.stringMatching(/^Needs/),
  ]);
});

test("when its time is up it says so and can go on, unless nothing is left", async () => {
  const sweeper = new Sweeper(
    await check({
      "values.yaml": "a: false\nb: false\n",
      "templates/all.yaml": [onlyIf(".Values.a", configMap("a")), onlyIf(".Values.b", configMap("b"))],
    }),
  );
  expect((await sweeper.run({ seconds: 0 })).exploration).toMatchObject({ untried: ["b"], outOfTime: 0 });
  const { exploration } = await sweeper.run({ seconds: 0 });
  expect(exploration.tried).toHaveLength(2);
  expect(exploration).not.toHaveProperty("outOfTime");
});
