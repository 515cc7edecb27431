/** The chart in which every snippet runs. Snippets share it, so none may change its values. */
export const CHART: Record<string, string> = {
  "Chart.yaml": `apiVersion: v2
name: probe
version: 1.2.3
appVersion: "4.5"
keywords: [one, two]
annotations: { team: core }
maintainers: [{ name: someone, url: "https://example.com" }]
dependencies: [{ name: inner, version: 1.0.0, alias: sub, tags: [extra] }]
`,
  "values.yaml": `word: hello
blank: ""
accents: "é日本😀"
lines: "one\\ntwo\\n"
int: 3
zero: 0
float: 2.5
million: 1000000
negative: -7
"on": true
"off": false
nothing: null
list: [a, 2, true]
none: []
empty: {}
map: { b: 2, a: 1, c: { d: deep } }
people: [{ name: x, age: 30 }, { name: z }]
template: "{{ .Release.Name }}-{{ .Values.word }}"
global: { region: north }
`,
  "files/a.txt": "one\ntwo\n",
  "files/b.conf": "k=v",
  "files/empty.txt": "",
  "files/deep/c.json": "{}",
  "templates/_helpers.tpl": `{{ define "show" }}<{{ . }}>{{ end }}
{{ define "field" }}<{{ .a }}>{{ end }}
{{ define "countdown" }}{{ if gt (int .) 0 }}{{ include "countdown" (sub . 1) }}{{ else }}done{{ end }}{{ end }}
{{ define "descend" }}{{ if gt (int .) 0 }}{{ template "descend" (sub . 1) }}{{ else }}done{{ end }}{{ end }}`,
  "charts/inner/Chart.yaml": "apiVersion: v2\nname: inner\nversion: 1.0.0\n",
  "charts/inner/values.yaml": "size: 1\n",
  "charts/inner/templates/_helpers.tpl": `{{ define "show" }}hidden{{ end }}{{ define "inner" }}inner{{ end }}`,
};
