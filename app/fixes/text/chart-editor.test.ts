import { describe, expect, it } from "vitest";
import { edited, text } from "../testing/edited.ts";
import { editYaml } from "./chart-editor.ts";
import { NotEditable, remove, set, SourceText } from "./edit.ts";

const ANNOTATE = [set(["metadata", "annotations", "a/b"], "keep")];
const HEAD = "apiVersion: v1\nkind: ConfigMap\n";

async function editAll(template, edits, more = {}) {
  const result = await edited({ "templates/a.yaml": template, ...more }, (editor, objects) =>
    objects.forEach((subject) => editor.editObject(subject, edits)),
  );
  return { ...result, template: result.files["templates/a.yaml"] };
}

describe("an annotation", () => {
  it("is added among the lines that are there, comments and actions untouched", async () => {
    const metadata = "metadata:\n  # its name\n  name: {{ .Release.Name }}-a # short\n";
    const { template } = await editAll(`${HEAD}${metadata}data: {}\n`, ANNOTATE);
    expect(template).toBe(`${HEAD}${metadata}  annotations:\n    a/b: keep\ndata: {}\n`);
  });

  it("takes a conditional annotations key out of its condition", async () => {
    const { template } = await editAll(
      HEAD +
        text`
          metadata:
            name: a
            {{- with .Values.extra }}
            annotations:
              {{- toYaml . | nindent 4 }}
            {{- end }}
        `,
      ANNOTATE,
    );
    expect(template).toBe(
      HEAD +
        text`
          metadata:
            name: a
            annotations:
              a/b: keep
            {{- with .Values.extra }}
              {{- toYaml . | nindent 4 }}
            {{- end }}
        `,
    );
  });

  it.each([
    ["a printed map", "  annotations:\n    {{- toYaml .Values.extra | nindent 4 }}\n", { x: "1" }],
    ["a printed map that is empty", "  annotations:\n    {{- toYaml .Values.none | nindent 4 }}\n", {}],
    ["a map printed with indent", "  annotations:\n{{ toYaml .Values.extra | indent 6 }}\n", { x: "1" }],
    [
      "a map printed on the key's line",
      "  annotations: {{- toYaml .Values.extra | nindent 4 }}\n",
      { x: "1" },
    ],
    [
      "a guarded map printed on the key's line",
      "  {{- if .Values.extra }}\n  annotations: {{- toYaml .Values.extra | nindent 4 }}\n  {{- end }}\n",
      { x: "1" },
    ],
    ["conditional entries", "  annotations:\n    {{- if .Values.none }}\n    x: y\n    {{- end }}\n", {}],
    ["an empty map", "  annotations: {}\n", {}],
    ["a flow map", '  annotations: { x: "{{ len .Values.extra }}" }\n', { x: "1" }],
    ["labels that a helper prints", "  labels:\n    {{- toYaml .Values.extra | nindent 4 }}\n", {}],
    ["its old value", "  annotations:\n    a/b: {{ .Release.Name | quote }}\n", {}],
  ])("goes beside %s", async (_, lines, others) => {
    const values = { "values.yaml": 'extra: { x: "1" }\nnone: {}\n' };
    const { objects } = await editAll(`${HEAD}metadata:\n  name: a\n${lines}data: {}\n`, ANNOTATE, values);
    expect(objects[0].metadata.annotations).toEqual({ ...others, "a/b": "keep" });
  });

  it("is written once for all the objects of a range", async () => {
    const source = `{{- range until 3 }}\n---\n${HEAD}metadata:\n  name: a{{ . }}\n{{- end }}\n`;
    const { template, objects } = await editAll(source, ANNOTATE);
    expect(template.match(/a\/b/g)).toHaveLength(1);
    expect(objects.map(({ metadata }) => metadata.annotations["a/b"])).toEqual(["keep", "keep", "keep"]);
  });

  it("goes into the branch that was rendered", async () => {
    const branch = (name) => `${HEAD}metadata:\n  name: ${name}\n`;
    const { objects } = await editAll(
      `{{- if true }}\n${branch("a")}{{- else }}\n${branch("b")}{{- end }}\n`,
      ANNOTATE,
    );
    expect(objects[0].metadata).toEqual({ name: "a", annotations: { "a/b": "keep" } });
  });

  it("goes into the helper, or the file, that spells the object out", async () => {
    const object = (name) => `${HEAD}metadata:\n  name: ${name}\n`;
    const { files } = await editAll('{{ include "a" . }}\n---\n{{ .Files.Get "b.yaml" }}\n', ANNOTATE, {
      "templates/_a.tpl": `{{- define "x" }}a: [{{ end }}\n{{- define "a" -}}\n${object("a")}{{- end }}\n`,
      "b.yaml": `# b\n${object("b")}`,
    });
    expect(files["templates/_a.tpl"]).toContain("name: a\n  annotations:\n    a/b: keep\n{{- end }}");
    expect(files["b.yaml"]).toBe(`# b\n${object("b")}  annotations:\n    a/b: keep\n`);
  });

  it("goes on the right item of a List", async () => {
    const item = (name) => `  - apiVersion: v1\n    kind: ConfigMap\n    metadata:\n      name: ${name}\n`;
    const { objects } = await edited(
      { "templates/a.yaml": `apiVersion: v1\nkind: List\nitems:\n${item("a")}${item("b")}${item("c")}` },
      (editor, all) => editor.editObject(all[1], ANNOTATE),
    );
    expect(objects.map(({ metadata }) => metadata.annotations)).toEqual([
      undefined,
      { "a/b": "keep" },
      undefined,
    ]);
  });

  it("keeps a file's CRLF line ends", async () => {
    const crlf = (lines) => lines.replaceAll("\n", "\r\n");
    const { template } = await editAll(crlf(`${HEAD}metadata:\n  name: a\ndata: {}\n`), ANNOTATE);
    expect(template).toBe(crlf(`${HEAD}metadata:\n  name: a\n  annotations:\n    a/b: keep\ndata: {}\n`));
  });

  it("is refused for an object that is built from a dict", async () => {
    const built = '{{ dict "apiVersion" "v1" "kind" "ConfigMap" "metadata" (dict "name" "a") | toYaml }}';
    await expect(editAll(built, ANNOTATE)).rejects.toThrow(NotEditable);
  });
});

describe("moved text", () => {
  it("keeps its comments and actions, and what nindent prints moves with it", async () => {
    const { template } = await editAll(
      HEAD +
        text`
          metadata: { name: a }
          old:
            # why
            size: 1
            {{- if true }}
            {{- toYaml (dict "b" 2) | nindent 2 }}
            {{- end }}
          last: true
        `,
      [remove(["old"]), set(["old", "size"], 3), set(["list"], [{ fresh: new SourceText(["old"]) }])],
    );
    expect(template).toBe(
      HEAD +
        text`
          metadata: { name: a }
          last: true
          list:
            - fresh:
                # why
                size: 3
                {{- if true }}
                {{- toYaml (dict "b" 2) | nindent 6 }}
                {{- end }}
        `,
    );
  });
});

it("keeps Helm from rendering braces in a new value", async () => {
  const { objects } = await editAll(`${HEAD}metadata:\n  name: a\n`, [set(["data"], { a: "{{ fail }}" })]);
  expect(objects[0].data).toEqual({ a: "{{ fail }}" });
});

it.each([
  [[remove(["a"])], { b: 2, c: [1] }],
  [[remove(["b"]), remove(["c"])], { a: 1 }],
  [
    [remove(["c"]), set(["d", "e"], new SourceText(["c"])), set(["d", "f"], "x")],
    { a: 1, b: 2, d: { e: [1], f: "x" } },
  ],
  [[set(["c", 1], 2), { op: "rename", path: ["a"], key: "z" }], { z: 1, b: 2, c: [1, 2] }],
])("leaves JSON as JSON (%#)", (edits, expected) => {
  expect(JSON.parse(editYaml(JSON.stringify({ a: 1, b: 2, c: [1] }, null, 2), edits))).toEqual(expected);
});

it("removes the first key of a list's item, and a list whose dashes are not indented", () => {
  const yaml = "a:\n- b: 1\n  c: 2\nd:\n- 1\n- 2\ne: 3\n";
  expect(editYaml(yaml, [remove(["a", 0, "b"]), remove(["d"])])).toBe("a:\n- c: 2\ne: 3\n");
});

it.each([
  ["", "a:\n  b: true\n"],
  ["# only words", "# only words\na:\n  b: true\n"],
  ["{}\n", '{"a": { "b": true }}\n'],
  ["---\na:\n  b: false # why\n", "---\na:\n  b: true # why\n"],
])("sets a default in the values file %j", async (before, after) => {
  const { files } = await edited({ "values.yaml": before }, (editor) =>
    editor.editFile("values.yaml", [set(["a", "b"], true)]),
  );
  expect(files["values.yaml"]).toBe(after);
});
