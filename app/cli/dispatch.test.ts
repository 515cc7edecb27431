import { chmodSync, readdirSync, readFileSync, symlinkSync, truncateSync, writeFileSync } from "node:fs";
import { afterEach, beforeEach, describe, expect, it, vi } from "vitest";
import { version } from "../../package.json";
import { readYaml } from "../goyaml/read.ts";
import { decodeLink } from "../link/link.ts";
import { folderWith, stowage } from "./testing/run.ts";

const CRD = `apiVersion: apiextensions.k8s.io/v1
kind: CustomResourceDefinition
metadata: {name: widgets.example.org}
spec:
  group: example.org
  scope: Namespaced
  names: {kind: Widget, plural: widgets}
  versions:
    - {name: v1, served: true, storage: true, schema: {openAPIV3Schema: {type: object}}}
`;
const BARE = { "Chart.yaml": "apiVersion: v2\nname: shop\nversion: 1.0.0\n" };
const WIDGET = {
  ...BARE,
  "templates/widget.yaml": "apiVersion: example.org/v1\nkind: Widget\nmetadata:\n  name: main\n",
};
const HEALTHY = { ...WIDGET, "crds/widget.yaml": CRD };
const LATE = { ...WIDGET, "templates/crd.yaml": CRD };
const printing = (template) => folderWith({ ...BARE, "templates/a.yaml": template });

beforeEach(() =>
  ["FORCE_COLOR", "NO_COLOR", "HELM_NAMESPACE", "HELM_PLUGIN_NAME"].forEach((name) => vi.stubEnv(name, "")),
);
afterEach(() => vi.unstubAllEnvs());

it("prints its help, and the version that the Helm plugin also has", async () => {
  expect(await stowage("--help")).toMatchObject({
    status: 0,
    stdout: expect.stringContaining("check CHART"),
  });
  expect((await stowage("check", "-h")).stdout).toContain("--upgrade-from CHART");
  expect((await stowage("--version")).stdout).toBe(`${version}\n`);
  expect(readYaml(readFileSync("plugin.yaml", "utf8")).version).toBe(version);
});

it.each([
  ["chek", 'unknown command "chek"'],
  ["check", "check needs a chart"],
  ["link a b", 'unexpected argument "b"'],
  ["check a --sett x", "unknown flag --sett"],
  ["check a --format xml", "--format is one of text, json"],
  ["check a --ignore crd-too-early", 'no rule is called "crd-too-early"'],
  ["check a --uninstall --upgrade-from b", "cannot be given together"],
  ["check a --release My_App", "refuses the release name"],
  ["check absent.tgz", "cannot read absent.tgz: no such file"],
  ["check oci://example.org/shop", "helm pull"],
  ["link a --base example.org", "--base is the page's address"],
  ["fix a", "--out DIR"],
  ["serve --port http", "--port is a number"],
])("stowage %s exits with 2 and one line", async (line, cause) => {
  const { status, stdout, stderr } = await stowage(...line.split(" "));
  expect({ status, stdout }).toEqual({ status: 2, stdout: "" });
  expect(stderr.trimEnd().split("\n")).toEqual([expect.stringContaining(cause)]);
});

it("as a plugin, predicts for the Helm that runs it unless told otherwise", async () => {
  const helm = `${folderWith({ helm: "#!/bin/sh\necho v3.19.0+g1234567\n" })}/helm`;
  chmodSync(helm, 0o755);
  const predicted = async (...flags) =>
    JSON.parse((await stowage("check", folderWith(BARE), "--format", "json", ...flags)).stdout).scenario.helm;
  vi.stubEnv("HELM_BIN", helm);
  expect(await predicted()).toBe(4);
  vi.stubEnv("HELM_PLUGIN_NAME", "stowage");
  expect([await predicted(), await predicted("--helm", "4")]).toEqual([3, 4]);
  vi.stubEnv("HELM_BIN", `${helm}-absent`);
  expect(await predicted()).toBe(4);
});

describe("template", () => {
  it("takes the namespace that Helm hands to a plugin, and names the flags that it ignores", async () => {
    vi.stubEnv("HELM_NAMESPACE", "store");
    const chart = printing("a: {{ .Release.Name }} {{ .Release.Namespace }} {{ .Values.b }}");
    expect(await stowage("template", "web", chart, "--set", "b=1", "--timeout", "5m")).toEqual({
      status: 0,
      stdout: "---\n# Source: shop/templates/a.yaml\na: web store 1\n",
      stderr: "stowage: ignored --timeout\n",
    });
  });

  it("prints no Secret with --hide-secret", async () => {
    const chart = printing("apiVersion: v1\nkind: Secret\nstringData: {a: swordfish}");
    expect((await stowage("template", chart, "--hide-secret")).stdout).toBe(
      "---\n# Source: shop/templates/a.yaml\n# HIDDEN: The Secret output has been suppressed\n",
    );
  });

  it("exits with 1 where Helm fails", async () => {
    const result = await stowage("template", printing('{{ fail "no" }}'));
    expect(result).toMatchObject({ status: 1, stderr: expect.stringMatching(/^Error: .*: no\n/) });
  });

  it("exits with 1 for --show-only of a template that is not there", async () => {
    const result = await stowage("template", printing("a: 1"), "-s", "templates/b.yaml");
    expect(result).toMatchObject({
      status: 1,
      stderr: "Error: could not find template templates/b.yaml in chart\n",
    });
  });

  it("follows links in a folder, and names a loop of them", async () => {
    const chart = folderWith(BARE);
    symlinkSync(folderWith({ "a.yaml": "a: linked" }), `${chart}/templates`);
    expect((await stowage("template", chart)).stdout).toContain("a: linked");
    symlinkSync(chart, `${chart}/again`);
    expect(await stowage("template", chart)).toMatchObject({
      status: 2,
      stderr: expect.stringContaining("leads back"),
    });
  });

  it.each([
    ["a link to nothing", (chart) => symlinkSync("absent", `${chart}/tools/gone`)],
    ["a loop of links", (chart) => symlinkSync(chart, `${chart}/tools/again`)],
    ["a file past the limit", (chart) => truncateSync(`${chart}/tools/notes`, 101 * 2 ** 20)],
    ["a broken subchart", (chart) => writeFileSync(`${chart}/charts/old.tgz`, "broken")],
  ])("passes over %s only where .helmignore hides it", async (_, spoil) => {
    const chart = folderWith({ ...WIDGET, "tools/notes": "", "charts/.keep": "" });
    spoil(chart);
    expect((await stowage("template", chart)).status).toBe(2);
    writeFileSync(`${chart}/.helmignore`, "tools/\nold.tgz\n");
    expect((await stowage("template", chart)).stdout).toContain("kind: Widget");
  });
});

describe("check", () => {
  it("passes a healthy chart", async () => {
    expect(await stowage("check", folderWith(HEALTHY))).toMatchObject({
      status: 0,
      stdout: expect.stringContaining("✔ Installs"),
    });
  });

  it("tells the verdict, the place, Helm's error, a fix and where Helm stops", async () => {
    const chart = folderWith(LATE);
    const { status, stdout } = await stowage("check", chart);
    expect(status).toBe(1);
    for (const part of [
      "✖ Fails",
      "Helm 3 ✖",
      `crd-too-late  ${chart}/templates/widget.yaml:`,
      "Helm says",
      "✔ tried",
      "Helm fails here",
    ])
      expect(stdout).toContain(part);
  });

  it("remarks on a cluster file that is empty, and names one that is past a limit", async () => {
    const files = folderWith({ "empty.yaml": "", "deep.yaml": "[".repeat(600) });
    const given = (name) => stowage("check", folderWith(HEALTHY), "--cluster", `${files}/${name}`);
    expect(await given("empty.yaml")).toMatchObject({
      status: 0,
      stderr: expect.stringContaining("is empty"),
    });
    expect((await given("deep.yaml")).stderr).toContain("deep.yaml: YAML is nested deeper");
  });

  it("gives one finding for a file that is too large for Helm", async () => {
    const chart = folderWith({ ...BARE, "files/large": Buffer.alloc(6 * 2 ** 20) });
    const { findings } = JSON.parse((await stowage("check", chart, "--format", "json")).stdout);
    expect(findings.filter(({ message }) => message.includes("larger than"))).toHaveLength(1);
  });

  it("lets --ignore and --fail-on decide the exit status", async () => {
    expect((await stowage("check", folderWith(LATE), "--ignore", "crd-too-late")).status).toBe(0);
    const warned = [folderWith({ ...BARE, "templates/crd.yaml": CRD }), "--skip-crds"];
    expect((await stowage("check", ...warned)).status).toBe(0);
    expect((await stowage("check", ...warned, "--fail-on", "warning")).status).toBe(1);
  });

  it("says what it did not check, and counts that as a warning", async () => {
    const partly = [folderWith(BARE), "--post-renderer", "kustomize"];
    const { status, stdout } = await stowage("check", ...partly);
    expect([status, stdout]).toEqual([0, expect.stringContaining("▲ Installs as far as checked")]);
    expect((await stowage("check", ...partly, "--fail-on", "warning")).status).toBe(1);
  });

  it.each(["--explore", "--explore-all"])("finds what a switch hides with %s", async (flag) => {
    const chart = folderWith({
      ...BARE,
      "values.yaml": "extra: false",
      "templates/a.yaml": `{{ if .Values.extra }}\n${WIDGET["templates/widget.yaml"]}{{ end }}`,
    });
    const { findings } = JSON.parse((await stowage("check", chart, flag, "--format", "json")).stdout);
    expect(findings).toMatchObject([{ rule: "missing-api", when: ["extra=true"] }]);
  });

  it.each(["markdown", "sarif"])("keeps the user's values out of %s", async (format) => {
    const { stdout } = await stowage(
      "check",
      printing("{{ fail .Values.key }}"),
      "--set",
      "key=hunter2secret",
      "--format",
      format,
    );
    expect(stdout).toContain("render-error");
    expect(stdout).not.toContain("hunter2secret");
  });

  it("colours only when asked, and never lets a chart do so", async () => {
    const chart = printing('{{ fail "\\x1b[2J" }}');
    vi.stubEnv("FORCE_COLOR", "1");
    expect((await stowage("check", chart)).stdout).toContain("\x1b[31m");
    vi.stubEnv("NO_COLOR", "1");
    const { stdout } = await stowage("check", chart);
    expect(stdout).toContain("\\u001b[2J");
    expect(stdout).not.toContain("\x1b");
  });
});

it("link prints an address that holds the report", async () => {
  const { status, stdout } = await stowage("link", folderWith(LATE), "--base", "https://example.org/s/");
  const [base, fragment] = stdout.trim().split("#");
  expect([status, base]).toEqual([0, "https://example.org/s/"]);
  expect((await decodeLink(fragment)).report.findings[0].rule).toBe("crd-too-late");
});

describe("fix", () => {
  it("writes a chart that passes, and leaves its input alone", async () => {
    const [chart, out] = [folderWith(LATE), folderWith({})];
    expect(await stowage("fix", chart, "--out", out)).toMatchObject({
      status: 0,
      stdout: expect.stringContaining("fixed crd-too-late"),
    });
    expect(readdirSync(out)).toContain("apply.sh");
    expect((await stowage("check", `${out}/shop-1.0.0.tgz`)).status).toBe(0);
    expect((await stowage("check", chart)).status).toBe(1);
  });

  it("prints what remains", async () => {
    const result = await stowage("fix", printing('{{ fail "no" }}'), "--out", folderWith({}));
    expect(result).toMatchObject({
      status: 1,
      stdout: expect.stringMatching(/Not fixed\s+✖ error render-error/),
    });
  });

  it("refuses a folder that holds something, or that lies in the chart", async () => {
    const chart = folderWith(LATE);
    expect((await stowage("fix", chart, "--out", folderWith({ a: "" }))).stderr).toContain("not empty");
    expect((await stowage("fix", chart, "--out", `${chart}/new/out`)).stderr).toContain("is inside");
  });
});
