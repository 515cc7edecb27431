// What is merged, and in which order, is what helmfile 1.5 hands to Helm.
import { describe, expect, it } from "vitest";
import { toJson } from "../../gotemplate/value.ts";
import { readGivenValues } from "../../helm/values/given-values.ts";
import { repositoryOf } from "../../repository/repository.ts";
import { toBytes } from "../../text/encoding.ts";
import { helmfileEnvironments, readHelmfile } from "./read.ts";

const repository = (files) =>
  repositoryOf(
    new Map(Object.entries(files).map(([path, it]) => [path, typeof it === "string" ? toBytes(it) : it])),
  );
const read = (files, environment?) => readHelmfile(repository(files), "", environment);
const partsOf = async (text, files = {}) => (await read({ "helmfile.yaml": text, ...files })).parts;
const valuesOf = (part) =>
  toJson(
    readGivenValues(
      part.charts[0].values.map(({ source }) => source),
      4,
    ),
  );
const names = (notes) => notes.map(({ what }) => what);
const release = (name, more = "") => `releases: [{name: ${name}, chart: ./c, ${more}}]\n`;

describe("releases", () => {
  it("completes each spelling of a need with the release's own namespace and context", async () => {
    const [part] = await partsOf(
      `helmDefaults: {kubeContext: eu}\n${release("a", "namespace: n, needs: [b, m/b, arn:x/y/m/b]")}`,
    );
    expect([part.id, part.cluster]).toEqual(["eu/n/a", "eu"]);
    expect(part.after.map(({ id }) => id)).toEqual(["eu/n/b", "eu/m/b", "arn:x/y/m/b"]);
  });

  it("lets a release override helmDefaults and an anchor, but not switch off what it inherits", async () => {
    const parts = await partsOf(`helmDefaults: {wait: true, force: true}
templates:
  t: &t {chart: ./c, wait: true}
releases:
  - {name: a, chart: ./c}
  - {name: b, wait: false, <<: *t, force: false, createNamespace: no}
  - {name: c, wait: false, inherit: [{template: t}]}`);
    expect(parts.map(({ options }) => [options.wait, options.createNamespace, options.flags])).toEqual([
      [true, true, ["--force", "--reset-values"]],
      [false, false, ["--reset-values"]],
      [true, true, ["--force", "--reset-values"]],
    ]);
  });

  it("renders a template's fields for each release that inherits it", async () => {
    const [part] = await partsOf(
      `defaultInherit: t
templates:
  t:
    chart: ./{{ .Release.Namespace }}
    namespace: "{{ .Release.Name }}-ns"
    waitTemplate: '{{ eq .Release.Name "a" }}'
    values: ["{{ .Release.Name }}.yaml"]
    valuesTemplate: [{who: "{{ .Release.Name }}", order: template}]
    setTemplate: [{name: set, value: "{{ .Release.Chart }}"}]
  u: {values: [none.yaml], needs: [b]}
releases:
  - {name: a, inherit: [{template: u, except: [values]}], needs: [c]}`,
      { "a.yaml": "order: file" },
    );
    expect(part.charts[0].chart).toEqual({ kind: "local", path: "a-ns" });
    expect(valuesOf(part)).toEqual({ who: "a", order: "file", set: "./a-ns" });
    expect([part.options.wait, ...part.after.map(({ id }) => id)]).toEqual([true, "a-ns/b", "a-ns/c"]);
  });

  it("gives set and inline values as they are written", async () => {
    const set = `[{name: a.b, value: 1.10}, {name: l, values: [x, "y,z"]}, {name: none, value: ""}, {name: f, file: f.txt}]`;
    const more = `set: ${set}, setString: [{name: s, value: 1}], values: [{word: yes}]`;
    const [part] = await partsOf(release("a", more), { "f.txt": "text" });
    expect(valuesOf(part)).toEqual({ a: { b: "1.10" }, l: ["x", "y,z"], f: "text", s: "1", word: "yes" });
  });

  it("skips a release whose condition is off, and removes one that is not installed", async () => {
    const parts = await partsOf(`values: [{a: {enabled: true}, b: {}}]
releases:
  - {name: a, chart: ./c, condition: a.enabled}
  - {name: b, chart: ./c, condition: b.enabled, installed: false}
  - {name: c, chart: ./c, installed: false}`);
    expect(parts.map(({ inactive }) => inactive?.state)).toEqual([undefined, "skipped", "removed"]);
  });

  it.each([
    ["web/db, version: 1.10", { repository: "https://example.org", name: "db", version: "1.10" }],
    ["web/locked, version: ^1", { name: "locked", version: "1.2.0" }],
    ["reg/team/db", { repository: "oci://example.org/all/team", name: "db", version: "" }],
    [
      "'oci://example.org:5000/db:1.0.0'",
      { repository: "oci://example.org:5000", name: "db", version: "1.0.0" },
    ],
    ["other/db, devel: true", { repository: "@other", name: "db", version: ">0.0.0-0" }],
    ["charts/db", { kind: "local", path: "charts/db" }],
    [
      "'git::https://example.org/a.git@db?ref=v1'",
      { kind: "git", repository: "https://example.org/a.git", path: "db", revision: "v1" },
    ],
  ])("finds the chart %s", async (chart, expected) => {
    const [part] = await partsOf(
      `repositories: [{name: web, url: "https://example.org/"}, {name: reg, url: example.org/all, oci: true}]
releases: [{name: a, chart: ${chart}}]`,
      { "charts/db/Chart.yaml": "", "helmfile.lock": "dependencies: [{name: locked, version: 1.2.0}]" },
    );
    expect(part.charts[0].chart).toMatchObject(expected);
  });

  it("turns patches into kustomizations", async () => {
    const more =
      "jsonPatches: [{target: {kind: Job}, patch: [{op: remove, path: /a}]}], strategicMergePatches: [p.yaml]";
    const [part] = await partsOf(release("a", more), { "p.yaml": "kind: Job" });
    expect(part.charts[0].postRenderers.map(({ kustomization }) => kustomization.patches)).toEqual([
      [{ patch: '{"kind":"Job"}' }],
      [{ target: { kind: "Job" }, patch: '[{"op":"remove","path":"/a"}]' }],
    ]);
  });
});

describe("state files", () => {
  const TEMPLATED = {
    "helmfile.yaml.gotmpl": `bases: [base/environments.yaml]
values: [{size: 1, list: [1, 2]}]
---
releases:
{{- range .Values.apps }}
  - name: {{ . }}
    chart: ./c
    values: [values/app.yaml.gotmpl]
    needs:
      - db
{{- end }}`,
    "base/environments.yaml": "environments:\n  test: {}\n  live: {values: [live/*.yaml]}",
    "live/a.yaml": "apps: [a, b]\nsize: 10000000\nlist: [null, 5]",
    "values/_helpers.tpl": '{{ define "hello" }}hello {{ . }}{{ end }}',
    "values/app.yaml.gotmpl": `size: "{{ .Values.size }}"
list: {{ toYaml .Values.list | nindent 2 }}
text: {{ include "hello" .Release.Labels.name }} {{ tpl "{{ .Name }}" .Environment }} {{ .Values | get "x.y" "z" }}
files: {{ readDir "." | toJson }}`,
  };

  it("renders each document and values file with the environment of those above it", async () => {
    const { parts } = await read(TEMPLATED, "live");
    expect(valuesOf(parts[1])).toEqual({
      size: "10000000",
      list: [1, 5],
      text: "hello b live z",
      files: ["_helpers.tpl", "app.yaml.gotmpl"],
    });
  });

  it("follows a release and its needs back through the template", async () => {
    const { at, after } = (await read(TEMPLATED, "live")).parts[1];
    expect(at).toEqual({ file: "helmfile.yaml.gotmpl", line: 6, document: 1, path: ["releases", 1] });
    expect(after[0].at.line).toBe(10);
  });

  it("lists the environments, even if the default one cannot be rendered", async () => {
    expect(await helmfileEnvironments(repository(TEMPLATED), "")).toEqual(["test", "live"]);
    await expect(read(TEMPLATED, "prod")).rejects.toThrow("no environment prod; it has default, test, live");
  });

  it("adds a base's releases to its document's, while a later document replaces them", async () => {
    const parts = await partsOf(`${release("lost")}---\nbases: [base.yaml]\n${release("b")}`, {
      "base.yaml": release("a"),
    });
    expect(parts.map(({ name, at }) => `${name} ${at.file}`)).toEqual(["a base.yaml", "b helmfile.yaml"]);
  });

  it("runs nested helmfiles in turn and before its own releases, and a folder's files at once", async () => {
    const parts = await partsOf(`helmfiles: [first.yaml, more]\n${release("last")}`, {
      "first.yaml": release("first"),
      "more/1.yaml": release("one"),
      "more/2.yaml.gotmpl": release("two"),
    });
    expect(parts.map(({ name, options }) => [name, options.stateFile.after])).toEqual([
      ["first", []],
      ["one", [0]],
      ["two", [0]],
      ["last", [0, 1, 2]],
    ]);
  });

  it("hands values, selectors and inherited settings to a nested helmfile", async () => {
    const parts = await partsOf(
      `helmDefaults: {wait: true}
helmfiles:
  - {path: sub/*.gotmpl, values: [{team: red}], selectors: ["tier=db,name!=c"], inherits: [helmDefaults]}
  - {path: sub/*.gotmpl, values: [{team: red}], selectors: [name=b]}`,
      {
        "sub/a.yaml.gotmpl": `namespace: {{ .Values.team }}
releases: [{name: a, chart: ../c, labels: {tier: db}}, {name: b, chart: ../c, needs: [a]}]`,
      },
    );
    expect(
      parts.map(({ id, inactive, options, after }) => [id, !inactive, options.wait, after[0]?.id]),
    ).toEqual([
      ["red/a", true, true, undefined],
      ["red/b", false, true, "red/a"],
      ["red/a#2", false, false, undefined],
      ["red/b#2", true, false, "red/a#2"],
    ]);
  });

  it("reads the layouts of helmfile 0, and says that helmfile 1 refuses them", async () => {
    const text = `environments:\n  default:\n    values: [{app: shop}]\n${release("{{ .Values.app }}")}`;
    const { parts, unread } = await read({ "helmfile.yaml": text });
    expect(parts[0].name).toBe("shop");
    expect(unread.map(({ at, why }) => [at.line, why])).toEqual([
      [4, expect.stringContaining(".gotmpl")],
      [1, expect.stringContaining("---")],
    ]);
  });

  it("reads a file that is saved as UTF-16 with CRLF as a clean one", async () => {
    const text = `environments: {default: {}}\n---\n${release("a")}`;
    const saved = Buffer.from(`\ufeff${text.replaceAll("\n", "\r\n")}`, "utf16le");
    expect(await partsOf(saved)).toEqual(await partsOf(text));
  });
});

describe("what never runs", () => {
  it("gives stand-ins for variables, commands and secrets, and lists them", async () => {
    const [part] = await partsOf(
      release("a", "values: [v.gotmpl], secrets: [s.yaml], set: [{name: d, value: ref+vault://x}]"),
      {
        "v.gotmpl": `a: {{ env "A" | default "usual" }}\nb: {{ requiredEnv "B" }}\nc: {{ exec "date" (list) }}`,
        "s.yaml": "e: ENC[AES256_GCM,data:x,type:str]\nf: ENC[AES256_GCM,data:x,type:int]\nsops: {}",
      },
    );
    expect(valuesOf(part)).toEqual({
      a: "usual",
      b: "stand-in",
      c: "stand-in",
      d: "stand-in",
      e: "stand-in",
      f: 1,
    });
    expect(part.standIns.map(({ what, at }) => `${what} ${at.line}`)).toEqual([
      "the variable A 1",
      "the variable B 2",
      "the output of date 3",
      "the secrets in s.yaml 1",
      "a secret from ref+vault 1",
    ]);
  });

  it("leaves unread what fails for want of a real value, and reads the rest", async () => {
    const stack = await read({
      "helmfile.yaml": `helmfiles: [sub.yaml.gotmpl, "git::https://me:token@example.org/a.git@h.yaml"]\n${release("a", "secrets: [gone.yaml], need: [b]")}`,
      "sub.yaml.gotmpl": `{{ (exec "list" (list) | fromYaml).apps }}`,
    });
    expect(names(stack.unread)).toEqual([
      "the remote helmfile git::https://example.org/a.git@h.yaml",
      "the helmfile sub.yaml.gotmpl",
    ]);
    expect(names(stack.parts[0].unread)).toEqual(["the values in gone.yaml", "the field need"]);
  });

  it("names the variable that a missing base is called after", async () => {
    const { unread } = await read({ "helmfile.yaml.gotmpl": 'bases: [{{ requiredEnv "SITE" }}.yaml]' });
    expect(unread[0].why).toContain("without the variable SITE");
  });

  it("takes a hook for one that may create objects, unless it plainly does not", async () => {
    const hooks =
      "[{events: [presync], command: kubectl, args: [apply]}, {events: [postsync], command: echo}]";
    const [part] = await partsOf(release("a", `hooks: ${hooks}`));
    expect(part.unread).toMatchObject([{ what: "the presync hook that runs kubectl", maySupply: "objects" }]);
    expect(names(part.standIns)).toEqual(["the postsync hook that runs echo"]);
  });
});

const bomb = Array.from({ length: 30 }, (_, n) => `a${n + 1}: &a${n + 1} [*a${n}, *a${n}]`).join("\n");

it.each([
  [
    "a path that leaves the root",
    `\n${release("a", "values: [../v.yaml]")}`,
    {},
    /^helmfile.yaml, line 2: .*outside/,
  ],
  [
    "readFile outside the root",
    release("a", "values: [v.gotmpl]"),
    { "v.gotmpl": '{{ env "A" }}\n{{ readFile "../x" }}' },
    /^v.gotmpl, line 2: .*outside/,
  ],
  [
    "a cycle of helmfiles",
    "helmfiles: [b.yaml]",
    { "b.yaml": "\nhelmfiles: [helmfile.yaml]" },
    /^b.yaml, line 2: .*cycle/,
  ],
  ["a cycle of bases", "bases: [b.yaml]", { "b.yaml": "bases: [helmfile.yaml]" }, /^b.yaml, line 1: .*cycle/],
  [
    "a cycle of templates",
    `templates: {t: {inherit: [{template: t}]}}\n${release("a", "inherit: [{template: t}]")}`,
    {},
    /line 1: .*cycle/,
  ],
  ["a missing base", "\nbases: [b.yaml]", {}, /^helmfile.yaml, line 2: there is no file b.yaml/],
  ["broken values", release("a", "values: [v.yaml]"), { "v.yaml": "a: 1\nb: c: d" }, /^v.yaml, line 2/],
  [
    "a missing key",
    release("a", "values: [v.gotmpl]"),
    { "v.gotmpl": "\n{{ .Values.x }}" },
    /^v.gotmpl, line 2: map has no entry for key "x"/,
  ],
  [
    "a field of the wrong shape",
    "releases:\n  - name: a\n    chart: c\n    needs: b",
    {},
    /line 4: needs must be a list/,
  ],
  [
    "a release that is there twice",
    "releases:\n- {name: a, chart: c}\n- {name: a, chart: c}",
    {},
    /line 3: .*twice/,
  ],
  [
    "endless templates",
    release("a", "values: [v.gotmpl]"),
    { "v.gotmpl": '{{ define "a" }}{{ template "a" }}{{ end }}{{ template "a" }}' },
    /^v.gotmpl, line 1/,
  ],
  ["aliases that multiply", `a0: &a0 x\n${bomb}`, {}, /limit/],
])("names the file and line of %s", async (_, text, files, message) => {
  await expect(partsOf(text, files)).rejects.toThrow(message);
});
