import { describe, expect, it } from "vitest";
import { LimitError } from "../errors/input.ts";
import { yamlFile } from "./file.ts";
import { lineOfPath } from "./locate.ts";
import { readYaml, readYamlDocuments } from "./read.ts";

describe("Helm reads", () => {
  it.each([
    ["[y, No, on, OFF, ~, Null, yEs]", [true, false, true, false, null, null, "yEs"]],
    ["[010, 0o10, 0x1F, -0b11, 1_000, 08, +1]", [8, 8, 31, -3, 1000, 8, 1]],
    ["[1e3, .5, 1., 1e, 1e400, 1.2.3]", [1000, 0.5, 1, "1e", "1e400", "1.2.3"]],
    ["[1:30, 2024-01-02, =, <<]", ["1:30", "2024-01-02", "=", "<<"]],
    ["[!!str 1, !!int '2', !!float 3, !!binary aGk=, !mine 4]", ["1", 2, 3, "hi", "4"]],
    ["{yes: a, 0x10: b, 1e7: c, 3.14159265358979: d}", { true: "a", 16: "b", "1e+07": "c", 3.1415927: "d" }],
    ["a: 1\na: 2", { a: 2 }],
    ["a: &k b\n*k: 2", { a: "b", b: 2 }],
    ["a: |\n  no final break", { a: "no final break" }],
    ["a:\n|\n header below its key\n", { a: "header below its key\n" }],
    ["a: &x {b: [1,\n2], c: 'd\ne'}", { a: { b: [1, 2], c: "d e" } }],
    ['a: "it\\\'s"#note', { a: "it's" }],
    ['{\n\t"a":\t1\n}', { a: 1 }],
    ["\ufeffa: 1\r\nb: |\r\n  x\r\n", { a: 1, b: "x\n" }],
    ["# nothing", null],
  ])("%j", (text, value) => expect(readYaml(text)).toEqual(value));

  it("merges in order: the first of a list wins, and a merge overrides the keys above it", () => {
    const { c } = readYaml("a: &a {p: 1, q: 1}\nb: &b {q: 2, r: 2}\nc: {r: 0, <<: [*a, *b], p: 3}");
    expect(c).toEqual({ p: 3, q: 1, r: 2 });
  });

  it("only the first document, which a line left of its root also ends", () => {
    expect(readYaml("a: 1\n---\n[broken")).toEqual({ a: 1 });
    expect(readYaml("  a: 1\nb: 2")).toEqual({ a: 1 });
  });

  it.each(["__proto__: {a: 1}", "<<: {__proto__: {a: 1}}"])("%s as an ordinary key", (text) => {
    expect(Object.entries(readYaml(text))).toEqual([["__proto__", { a: 1 }]]);
  });
});

describe("Helm refuses", () => {
  it.each([
    ["a: b: c", 1, "yaml: mapping values are not allowed in this context"],
    ["a: 1\nb: 2\n  c: 3", 3, "yaml: line 3: mapping values are not allowed in this context"],
    ["a:\n    b: 1\n  c: 2", 3, "yaml: line 2: did not find expected key"],
    ["a:\n  - b\n  c: 2", 3, "yaml: line 2: did not find expected '-' indicator"],
    ["a: 1\nb\nc: 3", 2, "yaml: line 3: could not find expected ':'"],
    ["a: 1\n{{- if .x }}\nb: 1", 2, "yaml: line 3: could not find expected ':'"],
    ["a:\n  : b", 2, "yaml: line 1: did not find expected key"],
    ["a:\n\tb: 1", 2, "yaml: line 2: found character that cannot start any token"],
    ["a: 1\n\t\nb: 2", 2, "yaml: line 2: found a tab character that violates indentation"],
    ["a: |\n  \tx", 2, "yaml: line 2: found a tab character where an indentation space is expected"],
    ["a: %!s(<nil>)", 1, "yaml: found character that cannot start any token"],
    ["a: [http://h/?q]", 1, "yaml: did not find expected ',' or ']'"],
    ['a: "\\/"', 1, "yaml: found unknown escape character"],
    ["a: *.example.org", 1, "yaml: did not find expected alphabetic or numeric character"],
    ["a: *b", 1, "yaml: unknown anchor 'b' referenced"],
    ["a: &a [*a]", 1, "yaml: anchor 'a' value contains itself"],
    ["a: {<<: 1}", 1, "yaml: map merge requires map or sequence of maps as the value"],
    ["a: !!int 1.5", 1, "yaml: cannot decode !!float `1.5` as a !!int"],
    ["a: 1\n# \x1b", 2, "yaml: control characters are not allowed"],
    ["a: .inf", 1, "json: unsupported value: +Inf"],
    ["a: {{ .b }}", 1, 'yaml: invalid map key: map[interface {}]interface {}{".b":interface {}(nil)}'],
  ])("%j", (text, line, message) => {
    expect(() => readYaml(text)).toThrow(expect.objectContaining({ name: "YamlError", line, message }));
  });

  it("aliases that multiply", () => {
    const levels = Array.from({ length: 10 }, (_, n) => `a${n + 1}: &a${n + 1} [${`*a${n}, `.repeat(10)}]`);
    expect(() => readYaml(["a0: &a0 x", ...levels].join("\n"))).toThrow("excessive aliasing");
  });
});

it.each([
  ["a:\n\tb: 1", "a tab"],
  ["```yaml\na: 1\n```", "Markdown"],
  ["a:\xa01\nb: 2", "line 1 has a no-break space"],
])("names what is hard to see in %j", (text, hint) => {
  expect(() => readYaml(text)).toThrow(expect.objectContaining({ reason: expect.stringContaining(hint) }));
});

it("limits the depth", () => {
  expect(() => readYaml("[".repeat(100_000))).toThrow(LimitError);
});

it("reads a stream without its empty documents, and counts an error's line from the top", () => {
  expect(readYamlDocuments("---\na: 1\n---\n# none\n--- # two\nb: 2\n")).toEqual([{ a: 1 }, { b: 2 }]);
  expect(() => readYamlDocuments("a: 1\n---\nb:\n\tc: 2")).toThrow(expect.objectContaining({ line: 4 }));
});

it("takes a file in UTF-16, and names one that is not Unicode", () => {
  expect(yamlFile("v.yaml", Buffer.from("\ufeffa: ö", "utf16le")).text).toBe("a: ö");
  expect(() => yamlFile("v.yaml", Buffer.from("a: ö", "latin1"))).toThrow("v.yaml is not UTF-8");
});

it.each([
  [["spec", "ports", 1, "port"], 6],
  [["spec", "ports", 1], 5],
  [["spec", "ports", 7, "port"], 3],
  [["missing"], 2],
])("finds %j, or its nearest ancestor, on line %i", (path, line) => {
  expect(lineOfPath("# note\nspec:\n  ports:\n  - {port: 1}\n  - name: b\n    port: 2\n", path)).toBe(line);
});
