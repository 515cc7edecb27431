import fc from "fast-check";
import { describe, expect, it } from "vitest";
import { chartFromFiles, withEdits } from "../../archive/source.ts";
import { GoError, NotLoaded } from "../../gotemplate/functions.ts";
import { Limiter } from "../../gotemplate/limiter.ts";
import { STRING_SLICE, fromJson, toJson, typed } from "../../gotemplate/value.ts";
import { toBytes } from "../../text/encoding.ts";
import { resolveChart } from "../chart/resolve.ts";
import { functionsOf } from "./function-table.ts";
import { renderChart } from "./render.ts";
import { runTemplates } from "./run-templates.ts";
import { chartYaml } from "./testing/render.ts";

const HELPERS = `{{ define "a" }}{{ if .Values.on }}{{ .Values.a }}{{ end }}{{ end }}
{{ define "outer" }}<{{ include "a" . }}>{{ end }}
{{ define "wrapped" }}{{ .root.Values.a }}{{ end }}
{{ define "file" }}{{ .Template.Name }}{{ end }}
{{ define "api" }}{{ .Capabilities.APIVersions.Has "x.io/v1" }}{{ end }}`;

/** The snippet is in each of two templates, and Helm runs `z` first. */
const chartOf = (snippet, first = snippet) =>
  chartFromFiles("shop", {
    "Chart.yaml": chartYaml("shop"),
    "values.yaml":
      "a: one\nb: two\n'on': true\nmap: { x: 1, inner: { z: 1 } }\nlist: [1]\nnothing:\nempty: {}\n",
    "note.txt": "{{ .Values.a }}",
    "templates/_helpers.tpl": HELPERS,
    "templates/y.yaml": `out: |\n  ${snippet}`,
    "templates/z.yaml": `out: |\n  ${first}`,
    "charts/db/Chart.yaml": chartYaml("db"),
    "charts/db/values.yaml": "port: 1\n",
  });

function inputs(chart, { set = "", helm = 4, name = "demo", ...context } = {}) {
  return [
    resolveChart(chart, set ? [{ kind: "set", text: set }] : [], helm),
    {
      release: { name, namespace: "demo", isUpgrade: false, revision: 1 },
      kubeVersion: "1.34.3",
      apiVersions: [],
      offline: false,
      randomness: "seeded",
      ...context,
    },
  ];
}

async function result(chart, change) {
  const { manifest, errors, questions, templates } = await renderChart(...inputs(chart, change));
  const documents = manifest.map((each) => [each.text.trim(), each.sourceOf(2), each.switches]);
  return { documents, errors, questions, switches: templates.flatMap(({ switches }) => switches()) };
}

/** Nothing is reused or kept where randomness is real. */
const unaided = (chart, change) => result(chart, { ...change, randomness: "real" });

describe("after an earlier render, a template follows a change to what it read", () => {
  it.each([
    ["{{ .Values.a }}", { set: "a=new" }],
    ["{{ .Values.missing }}", { set: "missing=1" }],
    ["{{ toJson .Values.map }}", { set: "map.inner.z=2" }],
    ["{{ with .Values.map }}{{ .inner.z }}{{ end }}", { set: "map.inner.z=2" }],
    ["{{ range .Values.list }}{{ . }}{{ end }}", { set: "list[0]=2" }],
    ["{{ typeOf .Values.map.x }}", { set: "map.x=1" }],
    ["{{ $v := .Values }}{{ $v.a }}", { set: "a=new" }],
    ['{{ include "outer" . }}', { set: "on=false" }],
    ['{{ template "outer" $ }}', { set: "a=new" }],
    ['{{ include "wrapped" (dict "root" .) }}', { set: "a=new" }],
    ["{{ (index (list 1 .) 1).Values.a }}", { set: "a=new" }],
    ['{{ index (dict "v" .Values) "v" "a" }}', { set: "a=new" }],
    ['{{ index .Values "map" "x" }}', { set: "map.x=2" }],
    ['{{ hasKey .Values "missing" }}', { set: "missing=1" }],
    ['{{ if hasKey .Values "on" }}{{ end }}', { set: "on=false" }],
    ["{{ len .Values }}", { set: "missing=1" }],
    ["{{ .Values }}", { set: "b=new" }],
    ["{{ list .Values }}", { set: "b=new" }],
    ["{{ range $key, $_ := .Values }}{{ $key }}{{ end }}", { set: "missing=1" }],
    ['{{ toJson (dict "all" (list .Values)) }}', { set: "b=new" }],
    ["{{ keys (dict .Values 1) }}", { set: "b=new" }],
    ["{{ .Values.AsMap.b }}", { set: "b=new" }],
    ["{{ toJson .Values.db }}", { set: "db.port=2" }],
    ["{{ .Subcharts.db.Values.port }}", { set: "db.port=2" }],
    ["{{ range .Subcharts }}{{ .Values.port }}{{ end }}", { set: "db.port=2" }],
    ['{{ tpl (.Files.Get "note.txt") . }}', { set: "a=new" }],
    ["{{ .Release.Name }}", { name: "other" }],
    ["{{ .Capabilities.KubeVersion.GitVersion }}", { kubeVersion: "1.30.0" }],
    ['{{ include "api" . }}', { apiVersions: ["x.io/v1"] }],
    ['{{ $all := .Capabilities.APIVersions }}{{ $all.Has "x.io/v1" }}', { apiVersions: ["x.io/v1"] }],
    ['{{ lookup "v1" "Pod" "demo" "a" }}', { lookup: () => ({ kind: "Pod" }) }],
    ["{{ kindOf .Chart }}", { helm: 3 }],
    ['{{ index . "Chart" "Name" }}', { helm: 3 }],
    ["{{ typeOf .Values }}", { helm: 3 }],
    ['{{ hasKey .Values "nothing" }}', { helm: 3 }],
    ["{{ toToml (dict `n` 1e30) }}", { helm: 3 }],
    ['{{ tpl "{{ if false }}{{ mustToYaml 1 }}{{ end }}" . }}', { helm: 3 }],
    ["{{ toYaml 1 | len }}", { helm: 2 }],
  ])("%s with %j", async (snippet, change) => {
    const chart = chartOf(snippet);
    const before = await result(chart);
    const after = await result(chart, change);
    expect(after).toEqual(await unaided(chart, change));
    expect(after).not.toEqual(before);
    expect(await result(chart)).toEqual(before);
  });

  it.each([
    ["templates/_helpers.tpl", '{{ include "outer" . }}', HELPERS.replace(".Values.a", ".Values.b")],
    ["note.txt", '{{ .Files.Get "note.txt" }}', "edited"],
    ["note.txt", '{{ (.Files.Glob "*.txt").AsSecrets }}', "edited"],
  ])("an edit of %s, in %s", async (file, snippet, text) => {
    const chart = chartOf(snippet);
    const before = await result(chart);
    const edited = withEdits(chart, new Map([[file, toBytes(text)]]));
    expect(await result(edited)).toEqual(await unaided(edited));
    expect(await result(edited)).not.toEqual(before);
  });
});

it.each([
  ['{{ $_ := set .Values "a" "set" }}', '{{ include "a" . }}', "set"],
  ['{{ include "a" . }}{{ $_ := unset .Values "on" }}', '[{{ include "a" . }}]', "[]"],
  ['{{ $_ := merge .Values.map (dict "inner" (dict "w" 2)) }}', "{{ .Values.map.inner.w }}", "2"],
  ['{{ $_ := merge (dict) .Values.map (dict "inner" (dict "w" 2)) }}', "{{ .Values.map.inner.w }}", "2"],
  ['{{ $_ := set .Values.map "self" .Values.map }}', "{{ with .Values.map }}{{ .self.x }}{{ end }}", "1"],
  ['{{ include "file" . }}', '{{ include "file" . }}', "shop/templates/y.yaml"],
  ['{{ include "outer" . }}', '{{ tpl `{{ define "a" }}own{{ end }}{{ include "outer" . }}` . }}', "<own>"],
])("after %s, the next template's %s gives %s every time", async (first, snippet, text) => {
  const chart = chartOf(snippet, first);
  const texts = [await result(chart), await result(chart)].map(({ documents }) => documents[0][0]);
  expect(texts).toEqual([`out: |\n  ${text}`, `out: |\n  ${text}`]);
});

it.each([
  ["{{ if .Values.empty }}{{ end }}", '{{ if .Values.on }}{{ $_ := set .Values.empty "k" 1 }}{{ end }}'],
  ['{{ if .Values.on }}{{ $_ := .Files.Get "note.txt" }}{{ end }}', "{{ tpl `{{ .Values.a }}` . }}"],
])("what is told of %s and %s owes nothing to an earlier render", async (first, snippet) => {
  const chart = chartOf(snippet, first);
  for (const set of ["on=true", "on=false", "on=true"])
    expect(await result(chart, { set })).toEqual(await unaided(chart, { set }));
});

describe("where one subchart changes what it was given", () => {
  /** Helm runs `web` before `db`, and the parent last. */
  const umbrella = (change, read) =>
    chartFromFiles("shop", {
      "Chart.yaml": chartYaml("shop"),
      "values.yaml": "global: { outer: { inner: { x: 1 } } }\nweb: { x: 1, changes: false }\n",
      "templates/a.yaml": "x: {{ .Values.web.x }}",
      "charts/db/Chart.yaml": chartYaml("db"),
      "charts/db/templates/a.yaml": `x: {{ ${read} }}`,
      "charts/web/Chart.yaml": chartYaml("web"),
      "charts/web/templates/a.yaml": `{{ if .Values.changes }}{{ $_ := ${change} }}{{ end }}`,
    });
  const outputsOf = (chart) =>
    ["", "web.changes=true"].map((set) =>
      runTemplates(...inputs(chart, { set })).ran.map(({ output }) => output),
    );

  it("its parent sees that, and its sibling's output is reused", () => {
    const [before, after] = outputsOf(umbrella('set .Values "x" 2', ".Chart.Name"));
    expect(after.map(({ text }) => text)).toEqual(["", "x: db", "x: 2"]);
    expect(after[1]).toBe(before[1]);
  });

  it.each([
    ['set .Values.global.outer.inner "x" 2', ".Values.global.outer.inner.x"],
    ['set .Release "Revision" 2', ".Release.Revision"],
  ])("its sibling sees %s, which they share", (change, read) => {
    expect(outputsOf(umbrella(change, read)).map(([, db]) => db.text)).toEqual(["x: 1", "x: 2"]);
  });
});

it("a loop over a method's long results is not kept", () => {
  const chart = withEdits(
    chartOf('{{ range until 400 }}{{ index ($.Files.Lines "note.txt") . }}{{ end }}'),
    new Map([["note.txt", toBytes("a\n".repeat(1000))]]),
  );
  const [first, second] = [1, 2].map(() => runTemplates(...inputs(chart)).ran[0].output);
  expect(second.text).toBe(first.text);
  expect(second).not.toBe(first);
});

it("a helper draws anew each time that it is included", async () => {
  const draw = '{{ define "key" }}{{ randAlpha 9 }}{{ end }}{{ eq (include "key" .) (include "key" .) }}';
  expect((await result(chartOf(draw, ""))).documents[0][0]).toContain("false");
});

it("what draws or looks up is reused, and what follows draws as it would have", async () => {
  const key = '{{ define "key" }}{{ randAlpha 9 }}{{ now }}{{ lookup "v1" "Pod" "demo" "a" }}{{ end }}';
  const draws =
    '{{ if .Values.on }}{{ randAlpha 2 }}{{ end }}{{ include "key" . }}{{ .Values.a }}{{ randAlpha 9 }}';
  const chart = chartOf(draws, key + draws);
  const [first, second] = [1, 2].map(() => runTemplates(...inputs(chart)).ran[0].output);
  expect(second).toBe(first);
  expect((await renderChart(...inputs(chart))).usesChance).toBe(true);
  for (const change of [
    { set: "a=new" },
    { set: "on=false" },
    { later: true },
    { lookup: () => ({ kind: "Pod" }) },
  ])
    expect(await result(chart, change)).toEqual(await result(chartOf(draws, key + draws), change));
});

it.each([{ set: "b=new" }, { helm: 3 }, { apiVersions: ["y.io/v1"] }, { name: "other" }])(
  "an output is reused, and its work still counted, with %j",
  (change) => {
    const chart = chartOf(`{{ .Chart.Name }} {{ include "outer" . }} {{ include "api" . }}
      {{- include "wrapped" (dict "root" $) }} {{ index .Values "map" "x" }} {{ set (dict) "own" .Values.map }} {{ .Files.Glob "none/*" }}`);
    const [first, second] = [{}, change].map((each) => runTemplates(...inputs(chart, each)).ran[0]);
    expect(second.output.text).toContain("shop <one> falseone 1 map[own:");
    expect(second.output).toBe(first.output);
    expect(second.run.limiter).toEqual(first.run.limiter);
  },
);

it("any run of renders gives what each would alone", async () => {
  const value = fc.constantFrom(
    ...". $ .Values $.Values.a $.Values.on $.Values.map $.Values.map.inner $.Values.list $.Values.nothing".split(
      " ",
    ),
    ..."$.Values.db $.Chart $.Release $.Template $v $v.x $v.Values".split(" "),
  );
  const call = fc.constantFrom(
    ..."toJson|len|kindOf|keys|deepCopy|list|default dict|merge (dict)|mergeOverwrite $.Values.map".split(
      "|",
    ),
    ...'dict "root"|include "outer"|include "wrapped"|include "file"|set $v "x"|tpl "{{ .Values.b }}"'.split(
      "|",
    ),
  );
  const pipeline = fc.tuple(value, fc.array(call, { maxLength: 2 })).map((parts) => parts.flat().join(" | "));
  const statement = fc
    .tuple(
      fc.constantFrom(
        "@ | kindOf",
        "$v = @",
        "if @ }}yes{{ end",
        "with @ }}{{ .x }}{{ end",
        "range @ }}-{{ end",
      ),
      pipeline,
    )
    .map(([form, inner]) => `{{ ${form.replace("@", () => inner)} }}`);
  const snippet = fc
    .array(statement, { maxLength: 3 })
    .map((all) => `{{ $v := dict }}${all.join("")}{{ $v.x | kindOf }}`);
  const change = fc.record({
    helm: fc.constantFrom(3, 4),
    set: fc.subarray(["a=", "on=false", "map.x=null", "map.inner.x=1", "db.x=1", "list=null"]).map(String),
  });
  await fc.assert(
    fc.asyncProperty(
      snippet,
      snippet,
      fc.array(change, { minLength: 3, maxLength: 3 }),
      async (y, z, changes) => {
        const chart = chartOf(y, z);
        for (const each of changes) expect(await result(chart, each)).toEqual(await unaided(chart, each));
      },
    ),
    { seed: 1, numRuns: 300 },
  );
});

it("every function that changes an argument says so", async () => {
  const samples = {
    map: [() => fromJson({ b: { c: 1 } }), () => fromJson({ b: { d: 2 }, e: 3 })],
    list: [() => fromJson([2, 1])],
    "[]string": [() => typed(STRING_SLICE, ["b", "a"])],
    string: [() => "b"],
  };
  samples.any = [...samples.map, ...samples.list, ...samples["[]string"]];
  const changing = new Map();
  for (const [name, { parameters, variadic, call }] of functionsOf(4))
    for (let turn = 0; turn < samples.any.length; turn++) {
      const sample = (type, at) => samples[type]?.[(turn + at) % samples[type].length]() ?? 1;
      const args = [...parameters.map(sample), ...(variadic ? [[sample(variadic, parameters.length)]] : [])];
      const before = JSON.stringify(toJson(args));
      let told = false;
      const attempt = () => call(...args, { limiter: new Limiter(), willChange: () => (told = true) });
      try {
        attempt();
      } catch (error) {
        // Many want other arguments, or more of a run than this.
        if (error instanceof NotLoaded) await error.loading;
        else if (!(error instanceof GoError || error instanceof TypeError)) throw error;
      }
      if (JSON.stringify(toJson(args)) !== before) changing.set(name, told && changing.get(name) !== false);
    }
  const names = ["set", "unset", "merge", "mustMerge", "mergeOverwrite", "mustMergeOverwrite", "sortAlpha"];
  expect(Object.fromEntries(changing)).toEqual(Object.fromEntries(names.map((name) => [name, true])));
});
