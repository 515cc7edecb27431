import { expect, test } from "vitest";
import { output } from "./testing/render.ts";

const FILES = {
  "values.yaml": "word: hi\nsize: 1000000\ngreeting: '{{ .Values.word }} {{ .Values.absent }}!'\n",
  "files/a.txt": "one\ntwo\n",
  "files/deep/b.txt": "b",
  "templates/_helpers.tpl": '{{ define "show" }}<{{ . }}>{{ end }}',
};

test.each([
  ["{{ tpl .Values.greeting . }}", "hi !"],
  ['{{ tpl `{{ define "show" }}own{{ end }}{{ include "show" 1 }}` . }} {{ include "show" 1 }}', "own <1>"],
  ['{{ required "no" false }} {{ lookup "v1" "Secret" "" "" }} [{{ getHostByName "a" }}]', "false map[] []"],
  ["{{ .Template.Name }} {{ .Release.Service }} {{ .Chart.IsRoot }}", "shop/templates/out.yaml Helm true"],
  ['{{ typeOf .Values }} {{ dig "word" "" .Values.AsMap }}', "chartutil.Values hi"],
  [
    '{{ .Files.Lines "files/a.txt" }} {{ len (.Files.Glob "files/*") }} {{ len (.Files.Glob "**.{txt,md}") }}',
    "[one two] 1 2",
  ],
  ['{{ (.Files.Glob "files/deep/*").AsSecrets }}', "b.txt: Yg=="],
  ['{{ dict "b" "<" "a" .Values.size | toJson }} {{ toRawJson "<" }}', '{"a":1000000,"b":"\\u003c"} "<"'],
  ["{{ list (dict) 1 | toPrettyJson }}", "[\n  {},\n  1\n]"],
  [
    '{{ fromJson `{"a":[1e6]}` }} {{ (fromJson "{a").Error }}',
    "map[a:[1e+06]] invalid character 'a' looking for beginning of object key string",
  ],
  [
    '{{ fromYaml "a: yes" }} {{ hasKey (fromYaml "- a") "Error" }} {{ fromYamlArray "" }}',
    "map[a:true] true []",
  ],
  [
    '{{ dict "t" (dict "k" 1) "z" .Values.size "l" (list (dict "a" "b")) | toToml }}',
    'z = 1000000.0\n\n[[l]]\n  a = "b"\n\n[t]\n  k = 1\n',
  ],
  ['{{ (fromToml "[t]\\nk = 1").t.k | typeOf }}', "int64"],
])("%s", async (snippet, expected) => {
  expect(await output(snippet, FILES)).toBe(expected);
});

test("`.Chart` is a struct in Helm 3 and a map in Helm 4", async () => {
  expect(await output("{{ .Chart.Nope }}")).toContain("can't evaluate field Nope");
  expect(await output('{{ hasKey .Chart "Nope" }}', {}, { helm: 4 })).toBe("false");
});

test("Helm 2 shows Tiller, and its toYaml keeps the last newline", async () => {
  const snippet =
    "{{ .Release.Service }} {{ .Capabilities.TillerVersion.SemVer }} {{ .Release.Time.Seconds }} {{ toYaml 1 }}";
  expect(await output(snippet, {}, { helm: 2 })).toMatch(/^Tiller v2\.17\.0 \d+ 1\n$/);
});

test("capabilities are Helm's own list offline, and only the cluster's otherwise", async () => {
  const snippet =
    '{{ .Capabilities.APIVersions.Has "batch/v1beta1" }} {{ .Capabilities.APIVersions.Has "a.io/v1" }}';
  expect(await output(snippet, {}, { apiVersions: ["a.io/v1"] })).toBe("true true");
  expect(await output(snippet, {}, { apiVersions: ["a.io/v1"], offline: false })).toBe("false true");
});

test("lookup gives whole numbers as int64, and fails where the cluster does", async () => {
  const snippet = '{{ (lookup "v1" "Pod" "a" "b").size }}';
  expect(await output(snippet, {}, { lookup: () => ({ size: 1e6 }) })).toBe("1000000");
  const refuse = () => {
    throw new Error("not served");
  };
  expect(await output(snippet, {}, { lookup: refuse })).toContain("error calling lookup: not served");
});

test("seeded randomness repeats itself, and real randomness does not", async () => {
  const draw = (randomness: "real" | "seeded") => output("{{ randAlpha 20 }}", {}, { randomness });
  expect(await draw("seeded")).toBe(await draw("seeded"));
  expect(await draw("real")).not.toBe(await draw("real"));
});
