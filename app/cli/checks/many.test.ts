import { execFileSync } from "node:child_process";
import { mkdirSync, readFileSync, rmSync, symlinkSync, writeFileSync } from "node:fs";
import path from "node:path";
import { describe, expect, onTestFinished, test } from "vitest";
import { packChart } from "../../archive/pack.ts";
import { chartFromFiles } from "../../archive/source.ts";
import { lamp, lampCrd } from "../../rules/manual-examples.ts";
import { folderWith, stowage } from "../testing/run.ts";

const chart = (folder, files = {}, more = "") =>
  Object.fromEntries(
    Object.entries({
      "Chart.yaml": `apiVersion: v2\nname: ${path.basename(folder)}\nversion: 1.0.0\n${more}`,
      ...files,
    }).map(([name, text]) => [`${folder}/${name}`, text]),
  );
const map = (data = "a: b") =>
  `apiVersion: v1\nkind: ConfigMap\nmetadata: { name: shop }\ndata: { ${data} }\n`;
const HEALTHY = { "templates/map.yaml": map() };
const LATE = { "templates/crd.yaml": lampCrd(), "templates/lamp.yaml": lamp() };
const needs = (name) =>
  `dependencies:\n  - name: ${name}\n    version: 1.0.0\n    repository: file://../${name}\n`;

const git = (...words) =>
  execFileSync("git", ["-c", "user.name=t", "-c", "user.email=t@example.org", ...words]);

function write(files) {
  for (const [name, text] of Object.entries(files)) {
    mkdirSync(path.dirname(name), { recursive: true });
    writeFileSync(name, text);
  }
}

function commit(files = {}) {
  write(files);
  git("add", "--all");
  git("commit", "--quiet", "--no-gpg-sign", "--message", "change");
}

/** Works in a new Git repository with these files, on the branch main. */
function repository(files) {
  const before = process.cwd();
  process.chdir(folderWith({}));
  onTestFinished(() => process.chdir(before));
  git("init", "--quiet", "--initial-branch", "main");
  commit(files);
}

async function json(...words) {
  const { stdout, ...rest } = await stowage("check", ...words, "--format", "json");
  return { ...JSON.parse(stdout || "{}"), exit: rest.status, stderr: rest.stderr };
}
const checksOf = ({ reports }) =>
  reports.map(({ check, status }) => [...Object.values(check), status].join(" "));
const rulesOf = ({ findings }) =>
  findings.filter(({ severity }) => severity !== "note").map(({ rule }) => rule);

describe("several charts", () => {
  test("each is checked alone, in the order given, as it is by itself", async () => {
    repository({
      ...chart("crds", { "crds/a.yaml": lampCrd() }),
      ...chart("app", { "templates/a.yaml": lamp() }),
    });
    const run = await json("crds", "app");
    expect([run.exit, checksOf(run)]).toEqual([1, ["crds passed", "app failed"]]);
    const { exit: _, stderr: __, ...alone } = await json("app");
    expect(run.reports[1]).toEqual({ check: { path: "app" }, status: "failed", ...alone });
  });

  test("one that cannot be read keeps its place, and the others go on", async () => {
    repository({ "bad.tgz": "no archive", ...chart("good", HEALTHY) });
    const run = await json("bad.tgz", "missing", "good");
    expect([run.exit, checksOf(run)]).toEqual([
      2,
      ["bad.tgz unreadable", "missing unreadable", "good passed"],
    ]);
    expect(run.reports[1].error).toContain("no such file");
  });

  test("--all-deployers names those that fail", async () => {
    repository(chart("shop", LATE));
    const { stdout } = await stowage("check", "--all", ".", "--deployer", "argocd", "--all-deployers");
    expect(stdout).toContain("does not pass under Helm 3, Helm 4, Flux, kubectl");
  });

  test("a wrong flag is one error", async () => {
    repository({ ...chart("a"), ...chart("b") });
    const { status, stdout, stderr } = await stowage("check", "a", "b", "-f", "absent.yaml");
    expect([status, stdout, stderr.trim().split("\n").length]).toEqual([2, "", 1]);
  });

  test("--all runs each ci/*-values.yaml, and passes over subcharts, libraries and what is excluded", async () => {
    repository({
      ...chart("charts/a", {
        "templates/a.yaml": `{{ if .Values.lamp }}\n${lamp()}{{ end }}`,
        "ci/lamp-values.yaml": "lamp: true",
        "ci/plain-values.yaml": "",
        "ci/notes.yaml": "",
      }),
      ...chart("charts/deep/b", HEALTHY),
      ...chart("charts/deep/b/charts/sub"),
      ...chart("charts/common", {}, "type: library\n"),
      ...chart("charts/old", LATE),
      ".stowage.yaml": "exclude: [charts/old]",
    });
    expect(checksOf(await json("--all", "charts"))).toEqual([
      "charts/a ci/lamp-values.yaml failed",
      "charts/a ci/plain-values.yaml passed",
      "charts/deep/b passed",
    ]);
  });

  test("one run writes each format, and no posted one holds the user's value", async () => {
    const fails = { "templates/a.yaml": '{{ fail (printf "<b> bad %s" .Values.token) }}' };
    repository({ ...chart("a", fails), ...chart("b", HEALTHY) });
    const formats = ["markdown", "junit", "sarif"];
    const files = formats.flatMap((format) => ["--write", `${format}=${format}`]);
    const { stdout } = await stowage("check", "a", "b", "c", "--set", "token=hunter2xyz", ...files);
    expect(stdout).toMatch(
      /hunter2xyz[^]*✖ a {2}1 error\n[^]*✔ b.*\n✖ c\n[^]*3 charts: 1 failed, 1 unreadable, 1 passed\n$/,
    );
    const [markdown, junit, sarif] = formats.map((format) => readFileSync(format, "utf8"));
    expect(markdown).toMatch(/^## ❌ 3 charts: [^]*Clean \(1\)[^]*`render-error`/);
    expect(junit).toContain('<testsuites name="Stowage" tests="3" failures="1" errors="1" skipped="0">');
    expect(junit).toContain("&#60;b&#62; bad");
    expect(JSON.parse(sarif).runs).toMatchObject([{ invocations: [{ executionSuccessful: false }] }]);
    expect(markdown + junit + sarif).not.toContain("hunter2xyz");
  });

  test("the Markdown of very many findings fits one comment", async () => {
    repository(
      Object.assign(
        {},
        ...Array.from({ length: 130 }, (_, index) => chart(`c${index}`, { "templates/a.yaml": lamp() })),
      ),
    );
    const { stdout } = await stowage("check", "--all", ".", "--format", "markdown");
    expect(stdout.length).toBeLessThan(65_536);
    expect(stdout).toContain("Left out to fit a comment");
  });
});

describe("--since", () => {
  test("keeps to what changed and what depends on it, and checks each as an upgrade too", async () => {
    repository({
      ...chart("lib", {}, "type: library\n"),
      ...chart("mid", {}, needs("lib")),
      ...chart("top", {}, needs("mid")),
      ...chart("other", LATE),
    });
    write({ "lib/templates/_a.tpl": "", ...chart("new") });
    expect(checksOf(await json("--since", "main"))).toEqual([
      "mid passed",
      "mid main passed",
      "new passed",
      "top passed",
      "top main passed",
    ]);
  });

  test("finds what only the upgrade breaks, with the values file as it was", async () => {
    const frozen = `${map("a: {{ .Values.a }}")}immutable: true\n`;
    repository({
      ...chart("a", { "templates/a.yaml": frozen, "ci/x-values.yaml": "a: one" }),
      ".gitattributes": "ci export-ignore",
    });
    commit({ "a/ci/x-values.yaml": "a: two" });
    const { reports } = await json("--all", ".", "--since", "HEAD~");
    expect(reports.map(rulesOf)).toEqual([[], ["immutable-field"]]);
    expect(String(git("status", "--short"))).toBe("");
  });

  test("a moved chart is upgraded from where it was", async () => {
    repository(chart("charts/shop", { "templates/crd.yaml": lampCrd(), ...HEALTHY }));
    rmSync("charts/shop", { recursive: true });
    write(chart("stable/shop", HEALTHY));
    const { stdout, status } = await stowage("check", "--since", "main");
    expect([status, stdout]).toEqual([1, expect.stringContaining("✖ stable/shop (upgrade from main)")]);
  });

  test("a chart whose Chart.yaml gets another name is reported", async () => {
    repository(chart("shop", HEALTHY));
    git("mv", "shop/Chart.yaml", "shop/Chart.yml");
    const { stdout, status } = await stowage("check", "--since", "main");
    expect([status, stdout]).toEqual([2, expect.stringContaining("Chart.yml")]);
  });

  test("what changed only on the other branch is left out", async () => {
    repository({ ...chart("a"), "README.md": "" });
    git("branch", "work");
    commit(chart("a", HEALTHY));
    git("checkout", "--quiet", "work");
    commit({ "README.md": "more" });
    expect(await json("--since", "main")).toMatchObject({ exit: 0, reports: [] });
  });

  test("a file that a chart links to counts as its own", async () => {
    repository({ ...chart("a", HEALTHY), "shared/b.yaml": "" });
    symlinkSync("../../shared/b.yaml", "a/templates/b.yaml");
    commit();
    write({ "shared/b.yaml": lamp() });
    expect(checksOf(await json("--since", "HEAD"))).toEqual(["a failed", "a HEAD failed"]);
  });

  test("mending a chart that did not render passes, and the upgrade is said to be unchecked", async () => {
    repository(chart("a", { "templates/map.yaml": "{{ fail `no` }}" }));
    write(chart("a", HEALTHY));
    const run = await json("a", "--since", "main");
    expect([run.exit, checksOf(run)]).toEqual([0, ["a passed", "a main skipped"]]);
    expect((await json("a", "--since", "main", "--fail-on", "warning")).exit).toBe(1);
  });

  test("the earlier chart takes a downloaded dependency from the working tree, and without it the upgrade is no pass", async () => {
    const remote = "dependencies: [{ name: db, version: 1.0.0, repository: 'https://charts.example.org' }]\n";
    repository({ ...chart("a", {}, remote), ".gitignore": "*.tgz" });
    write({ "a/charts/db-1.0.0.tgz": await packed("db", HEALTHY), "a/values.yaml": "" });
    expect(checksOf(await json("--since", "main"))).toEqual(["a passed", "a main passed"]);
    rmSync("a/charts/db-1.0.0.tgz");
    write(chart("a"));
    const { reports } = await json("--since", "main");
    expect(reports[1]).toMatchObject({ status: "skipped", error: expect.stringContaining("lacks db") });
  });

  test("a stack is checked if a file that it reads changed, and as an upgrade", async () => {
    const helmfile = "releases:\n  - { name: crds, chart: ./crds }\n";
    repository({
      ...chart("crds", { "templates/a.yaml": `${map()}immutable: true\n` }),
      "helmfile.yaml": helmfile,
    });
    write({ "README.md": "more" });
    expect((await json("--stack", "helmfile.yaml", "--since", "main")).reports).toEqual([]);
    write({ "crds/templates/a.yaml": `${map("a: c")}immutable: true\n` });
    expect((await json("--stack", "helmfile.yaml", "--since", "main")).reports.map(rulesOf)).toEqual([
      [],
      ["immutable-field"],
    ]);
  });

  test.each(["nowhere", "--output=x"])("the ref %s is refused", async (ref) => {
    repository(chart("a"));
    expect(await json("--since", ref)).toMatchObject({
      exit: 2,
      stderr: expect.stringContaining("no such commit"),
    });
  });

  test("--changed takes the files from a hook", async () => {
    repository({ ...chart("lib", {}, "type: library\n"), ...chart("a", {}, needs("lib")), ...chart("b") });
    expect(checksOf(await json("--changed", "lib/Chart.yaml", "README.md"))).toEqual(["a passed"]);
  });
});

const packed = (name, files) =>
  packChart(
    chartFromFiles(name, { "Chart.yaml": `apiVersion: v2\nname: ${name}\nversion: 1.0.0\n`, ...files }),
    name,
  );

describe(".stowage.yaml", () => {
  const accepted = (...charts) =>
    `accepted:\n${charts.map((name) => `  - { chart: "${name}", rule: crd-too-late, reason: Known. }\n`).join("")}`;

  test("each deployer and version is a check, unless a flag chooses", async () => {
    repository({
      ...chart("a"),
      ".stowage.yaml": 'deployers: [helm3, helm4]\nkubeVersions: ["1.30", "1.34"]',
    });
    const { reports } = await json("a");
    expect(reports.map(({ scenario }) => `${scenario.helm} ${scenario.kubeVersion}`)).toEqual([
      "3 1.30",
      "3 1.34",
      "4 1.30",
      "4 1.34",
    ]);
    expect((await json("a", "--helm", "3", "--kube-version", "1.28")).scenario).toMatchObject({
      helm: 3,
      kubeVersion: "1.28",
    });
    expect((await json("a", "--no-config")).scenario).toMatchObject({ helm: 4 });
  });

  test("an accepted finding fails nothing, in its own chart only, and the verdict stands", async () => {
    repository({ ...chart("a", LATE), ...chart("b", LATE), ".stowage.yaml": accepted("a") });
    const one = await json("a");
    expect([one.exit, rulesOf(one), one.outcome.succeeds]).toEqual([0, [], false]);
    expect(one.accepted).toMatchObject([{ rule: "crd-too-late", reason: "Known." }]);
    expect((await stowage("check", "a", "b")).stdout).toMatch(/▲ a .*1 accepted[^]*✖ b/);
  });

  test("an entry that matches nothing is reported by a run that could have found it", async () => {
    repository({
      ...chart("a", HEALTHY),
      ...chart("b", LATE),
      ".stowage.yaml": accepted("a", "b", "gone", "*"),
    });
    const linesOf = ({ unmatched = [] }) => unmatched.map((text) => Number(/line (\d+)/.exec(text)[1]));
    expect(linesOf(await json("a"))).toEqual([2]);
    expect(linesOf(await json("b"))).toEqual([]);
    expect(linesOf(await json("--all", "."))).toEqual([2, 4]);
    expect(linesOf(await json("b", "--ignore", "crd-too-late"))).toEqual([]);
    expect([(await json("a")).exit, (await json("a", "--fail-on", "warning")).exit]).toEqual([0, 1]);
  });

  test("an unreadable chart hides no other's stale entry", async () => {
    const accepted = "accepted: [{ chart: shop, rule: crd-too-late, reason: known }]";
    repository({ ...chart("shop", HEALTHY), "broken/Chart.yaml": "name: [", ".stowage.yaml": accepted });
    expect((await stowage("check", "--all", ".")).stdout).toContain("1 accepted finding no longer found");
  });

  test("the summary names the finding that is not accepted, and an object may be written as it is printed", async () => {
    const accepted =
      "accepted: [{ chart: shop, rule: crd-too-late, objects: [Lamp/*, CRD/*], reason: known }]";
    const invalid = { ...LATE, "templates/map.yaml": map().replace("shop", "Bad_Name") };
    repository({ ...chart("shop", invalid), ".stowage.yaml": accepted });
    expect((await stowage("check", "--all", ".")).stdout).toMatch(/Besides what is accepted: .*Bad_Name/);
  });

  test("a file with the other ending is refused", async () => {
    repository({ ...chart("shop", HEALTHY), ".stowage.yml": "{}" });
    expect(await stowage("check", "shop")).toMatchObject({
      status: 2,
      stderr: expect.stringContaining("must be named"),
    });
  });

  test("a run of one folder says nothing of the entries for another", async () => {
    repository({ ...chart("x/a", HEALTHY), ...chart("y/b", LATE), ".stowage.yaml": accepted("b") });
    expect((await json("--all", "x")).unmatched).toBeUndefined();
  });
});

describe("a prerequisite", () => {
  const converts =
    "  conversion:\n    strategy: Webhook\n    webhook:\n      conversionReviewVersions: [v1]\n      clientConfig: { service: { name: a, namespace: b } }\n";
  const files = {
    ...chart("app", { "templates/a.yaml": lamp({ spec: "size: {{ .Values.size | default 1 }}" }) }),
    ...chart("operator", { "templates/crd.yaml": `{{ if .Values.crds }}\n${lampCrd()}${converts}{{ end }}` }),
    "crds/deep/lamp.yml": lampCrd(),
    "crds/kustomization.yaml": "resources: []",
  };

  test.each([[["crds"]], [["crds/deep/lamp.yml"]], [["operator", "--prerequisite-set", "crds=true"]]])(
    "%s gives the real schema",
    async (words) => {
      repository(files);
      expect((await json("app", "--prerequisite", ...words)).exit).toBe(0);
      expect(rulesOf(await json("app", "--set", "size=big", "--prerequisite", ...words))).toEqual([
        "invalid-cr",
      ]);
    },
  );

  test("that cannot be read is named", async () => {
    repository({ ...chart("shop", HEALTHY), "broken/Chart.yaml": "name: [" });
    expect((await stowage("check", "shop", "--prerequisite", "broken")).stderr).toContain(
      "the prerequisite broken cannot be read",
    );
  });

  test("without CRDs is refused", async () => {
    repository(files);
    expect((await json("app", "--prerequisite", "operator")).stderr).toContain(
      "operator has no CRDs with these values",
    );
  });

  test("of .stowage.yaml is found from any folder, and a change to it checks its users", async () => {
    repository({ ...files, ".stowage.yaml": "prerequisites: [{ path: operator, set: [crds=true] }]" });
    write({ "operator/values.yaml": "" });
    process.chdir("app");
    expect(checksOf(await json(".", "--since", "main"))).toEqual([". passed", ". main passed"]);
  });
});

describe("SARIF", () => {
  async function sarif(...words) {
    const [run] = JSON.parse((await stowage("check", ...words, "--format", "sarif")).stdout).runs;
    const errors = run.results.filter(({ level }) => level === "error");
    const places = errors.map(
      ({ locations: [{ physicalLocation: at }] }) => `${at.artifactLocation.uri}:${at.region.startLine}`,
    );
    return { ...run, errors, places };
  }
  const USES = { "templates/a.yaml": `# A lamp.\n${lamp()}` };

  test("paths start at the repository's root, from any folder and with --pick", async () => {
    repository({ ...chart("charts/a", USES), ...chart("charts/b") });
    expect((await sarif("charts", "--pick", "a")).places).toEqual(["charts/a/templates/a.yaml:2"]);
    expect((await sarif("charts", "--pick", "a")).automationDetails.id).toBe("stowage/charts/a/");
    process.chdir("charts/b");
    expect(await sarif("../a")).toMatchObject({
      places: ["charts/a/templates/a.yaml:2"],
      automationDetails: { id: "stowage/charts/a/" },
    });
  });

  test("a file:// subchart's finding is in its source, a packed one's at its dependency, an archive's at the archive", async () => {
    repository({
      ...chart("lib", USES),
      ...chart("a", {}, needs("lib")),
      ...chart("b", {}, "dependencies:\n  - name: db\n    version: 1.0.0\n"),
      "b/charts/db-1.0.0.tgz": await packed("db", USES),
    });
    const { places, errors } = await sarif("a", "b", "b/charts/db-1.0.0.tgz");
    expect(places).toEqual(["lib/templates/a.yaml:2", "b/Chart.yaml:5", "b/charts/db-1.0.0.tgz:1"]);
    expect(errors[1].message.text).toContain(
      "It is at charts/db-1.0.0.tgz/templates/a.yaml:2, inside an archive.",
    );
    expect(new Set(errors.map((each) => each.partialFingerprints.primaryLocationLineHash)).size).toBe(3);
  });

  test("a finding in a file that only the earlier chart has is at Chart.yaml", async () => {
    repository(chart("a", { "templates/crd.yaml": lampCrd() }));
    rmSync("a/templates/crd.yaml");
    expect((await sarif("--since", "main")).places).toEqual(["a/Chart.yaml:1"]);
  });

  test("a finding of several checks of a chart is one result", async () => {
    repository(chart("a", { ...USES, "ci/x-values.yaml": "", "ci/y-values.yaml": "" }));
    expect((await sarif("--all", ".")).places).toHaveLength(1);
  });
});
