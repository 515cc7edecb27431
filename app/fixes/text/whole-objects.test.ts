import { describe, expect, it } from "vitest";
import { edited } from "../testing/edited.ts";
import { guardObjects, removeObjects } from "./whole-objects.ts";

const FILE = "templates/all.yaml";
const map = (name) => `apiVersion: v1\nkind: ConfigMap\nmetadata:\n  name: ${name}\n`;
const item = (name) => `  - ${map(name).replace(/\n(?=.)/g, "\n    ")}`;
const list = (...names) => `apiVersion: v1\nkind: List\nitems:\n${names.map(item).join("")}`;
const on = (body) => `{{- if true }}\n${body}{{- end }}\n`;
const named = (objects) => objects.filter(({ ref }) => ref.name.startsWith("x"));

describe("removing an object", () => {
  const without = async (template, more = {}) =>
    (await edited({ [FILE]: template, ...more }, (editor, all) => removeObjects(editor, named(all), all)))
      .files;

  it.each([
    ["first", `${map("x")}---\n${map("a")}`, map("a")],
    ["last", `${map("a")}---\n${map("x")}`, map("a")],
    ["between two", `${map("a")}---\n${map("x")}---\n${map("b")}`, `${map("a")}---\n${map("b")}`],
    ["with its own condition", `${map("a")}${on(`---\n${map("x")}`)}`, map("a")],
    ["within a shared condition", on(`${map("x")}---\n${map("a")}`), on(map("a"))],
    ["before another's condition", `${map("x")}${on(`---\n${map("a")}`)}`, on(`---\n${map("a")}`)],
    ["from a List", list("a", "x", "b"), list("a", "b")],
    [
      "beside one that is switched off",
      `${map("x")}---\n{{- if false }}\n${map("a")}{{- end }}\n`,
      `{{- if false }}\n${map("a")}{{- end }}\n`,
    ],
    [
      "whose variable another uses",
      `{{- $n := "a" }}\n${map("x")}---\n${map("{{ $n }}")}`,
      `{{- $n := "a" }}\n${map("{{ $n }}")}`,
    ],
  ])("leaves the rest of the file: %s", async (_, before, after) => {
    expect((await without(before))[FILE]).toBe(after);
  });

  it.each([
    ["a condition", `# About it\n${on(map("x"))}`],
    ["a range", `{{- range until 2 }}\n---\n${map("x{{ . }}")}{{- end }}\n`],
    ["a List", list("x1", "x2")],
    ["a call to a helper", '{{ include "x" . }}\n'],
    [
      "a file that it reads",
      '{{- range $path, $_ := .Files.Glob "x.yaml" }}\n---\n{{ $.Files.Get $path }}\n{{- end }}\n',
    ],
  ])("deletes a file that holds only %s", async (_, template) => {
    const more = { "templates/_x.tpl": `{{- define "x" -}}\n${map("x")}{{- end }}\n`, "x.yaml": map("x") };
    const files = await without(template, more);
    expect(files).not.toHaveProperty([FILE]);
    expect(files).toMatchObject(more);
  });

  it("keeps a file that defines a helper", async () => {
    const helper = '{{- define "a" }}a{{ end }}';
    expect((await without(`${helper}\n${map("x")}`))[FILE].trim()).toBe(helper);
  });
});

describe("guarding an object", () => {
  it.each([
    [map("x"), []],
    [`${map("a")}---\n${map("x")}---\n${map("b")}`, ["a", "b"]],
    [`${on(map("x"))}---\n${map("a")}`, ["a"]],
    [`{{- if true -}}\n${map("x")}{{- end -}}\n`, []],
    [list("a", "x", "b"), ["a", "b"]],
  ])("switches it, and only it (%#)", async (template, others) => {
    const names = async (test) => {
      const { objects } = await edited({ [FILE]: template }, (editor, all) =>
        guardObjects(editor, named(all), all, test),
      );
      return objects.map(({ metadata }) => metadata.name).sort();
    };
    expect(await names("false")).toEqual(others);
    expect(await names("true")).toEqual([...others, "x"]);
  });
});
