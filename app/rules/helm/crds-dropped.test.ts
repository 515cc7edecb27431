import { expect, test } from "vitest";
import { completeReport } from "../../analysis/complete.ts";
import { diagnose } from "../../analysis/diagnose.ts";
import { check, reportOn } from "../../analysis/testing/check.ts";
import { chartFromFiles } from "../../archive/source.ts";
import {
  chartFiles,
  clusterRole,
  crd,
  GROUP,
  hook,
  operator,
  resource,
  yamlOf,
} from "../../deployment/testing/manifests.ts";
import { toScenario } from "../../flags/settings.ts";
import { comparisonLines } from "../../report/wording.ts";
import { onlyIf } from "../manual-examples.ts";

const base = { "templates/operator.yaml": operator() };
const found = async (files, options) =>
  (await reportOn({ ...base, ...files }, options)).findings.map(
    ({ rule, severity }) => `${severity} ${rule}`,
  );

test.each(["crd/lamp.yaml", "CRDs/lamp.yaml", "crds/lamp.yaml.tpl", "charts/light/crd/lamp.yml"])(
  "%s is a warning, and an error once needed",
  async (path) => {
    expect(await found({ [path]: crd("Lamp") })).toEqual(["warning crds-dropped"]);
    expect(await found({ [path]: crd("Lamp"), "templates/lamp.yaml": resource("Lamp") })).toEqual([
      "error crds-dropped",
    ]);
  },
);

test.each(["examples/lamp.yaml", "docs/lamp.yaml", "README.md"])(
  "a sample in %s is no alarm",
  async (path) => {
    expect(await found({ [path]: crd("Lamp") })).toEqual([]);
  },
);

test("an unseen file is no alarm when the cluster has the CRD", async () => {
  expect(await found({ "crd/lamp.yaml": crd("Lamp") }, { cluster: [crd("Lamp")] })).toEqual([]);
});

test("the source chart shows what the build lost", async () => {
  const builtFrom = { ...base, "crds/lamp.yaml": crd("Lamp") };
  expect(await found({}, { builtFrom })).toEqual(["warning crds-dropped"]);
  expect(await found({ "templates/lamp.yaml": resource("Lamp") }, { builtFrom })).toEqual([
    "error crds-dropped",
  ]);
  expect(await found(builtFrom, { builtFrom })).toEqual([]);
});

test("RBAC for kinds that nothing defines is a note, unless they are plainly another project's", async () => {
  const role = (apiGroups, resources) => ({
    "templates/role.yaml": clusterRole({ apiGroups, resources, verbs: ["get", "update"] }),
  });
  const withCrd = { "crds/lamp.yaml": crd("Lamp") };
  expect(await found(role([GROUP], ["lamps"]))).toEqual(["note crds-dropped"]);
  expect(await found(role(["cert-manager.io"], ["*"]))).toEqual([]);
  expect(await found({ ...withCrd, ...role(["other.test"], ["desks"]) })).toEqual([]);
  expect(await found({ ...withCrd, ...role(["other.test"], ["desks/status"]) })).toEqual([
    "note crds-dropped",
  ]);
});

test(".helmignore drops the CRDs of a folder, and only threatens those of an archive", async () => {
  const files = { ".helmignore": "crds/\n", "crds/lamp.yaml": crd("Lamp") };
  expect(await found(files)).toEqual(["warning crds-dropped"]);
  const chart = { ...chartFromFiles("shop.tgz", chartFiles(files)), form: "archive" };
  const { report } = await diagnose(toScenario({ chart }));
  expect(report.findings).toMatchObject([{ rule: "crds-dropped", severity: "note" }]);
  expect(report.steps[0]).toMatchObject({ phase: "crds", action: "apply" });
});

test("a misspelt hook drops the CRD", async () => {
  expect(await found({ "templates/crd.yaml": crd("Lamp", { annotations: hook("preinstall") }) })).toEqual([
    "warning crds-dropped",
  ]);
});

const reader = (group) => clusterRole({ apiGroups: [group], resources: ["lamps"], verbs: ["get"] });

test("the note names the value that switches the CRDs on", async () => {
  const { findings } = await reportOn({
    ...base,
    "values.yaml": "installCRDs: false\n",
    "templates/role.yaml": reader(GROUP),
    "templates/crd.yaml": onlyIf(".Values.installCRDs", yamlOf(crd("Lamp")).trimEnd() + "\n"),
  });
  expect(findings).toMatchObject([{ id: "crds-dropped:named", severity: "note" }]);
  expect(findings[0].advice).toContain("--set installCRDs=true");
});

test("CRDs that an upgrade keeps give one line, and no note on other projects' kinds", async () => {
  const files = { ...base, "templates/role.yaml": reader("other.test") };
  const annotations = { "helm.sh/resource-policy": "keep" };
  const crds = ["Lamp", "Desk"].map((kind) => crd(kind, { annotations }));
  const report = await completeReport(
    await check(files, { previous: { ...files, "templates/crds.yaml": crds } }),
  );
  expect(report.findings).toEqual([]);
  expect(comparisonLines(report).slice(1)).toEqual([expect.stringContaining("does not delete 2 CRDs")]);
});
