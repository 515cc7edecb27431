import fc from "fast-check";
import { expect, test } from "vitest";
import type { Statement } from "./nodes.ts";
import { describe } from "./nodes.ts";
import { firstError, parse } from "./parser.ts";

const errorOf = (text: string) => firstError(parse(text), new Set(["print"]))?.message;

test.each([
  ["{{ }}", "missing value for command"],
  ["{{ /* a */ }}", 'unexpected "/" in command'],
  ["{{/* a */ }}", "comment ends before closing delimiter"],
  ["{{ .a-b }}", "bad character U+002D '-'"],
  ["{{ 1", "unclosed action"],
  ["a: {{ 1", "unclosed action"],
  ["{{ 1 }} and {{", "unclosed action"],
  ["a: {{ .b }", 'unexpected "}" in operand'],
  ["{{ (1 }}", "unclosed left paren"],
  ['{{ "\\q" }}', "invalid syntax"],
  ["{{ 08 }}", 'integer overflow: "08"'],
  ["{{ 1 | 2 }}", "non executable command in pipeline stage 2"],
  ["{{ if 1 }}", "unexpected EOF"],
  ["{{ end }}", "unexpected {{end}}"],
  ["{{ break }}", "{{break}} outside {{range}}"],
  ["{{ if 0 }}{{ nope }}{{ end }}{{ ) }}", 'function "nope" not defined'],
  ['{{ define "a" }}1{{ end }}{{ define "a" }}2{{ end }}', 'template: multiple definition of template "a"'],
])("%s does not parse", (text, message) => {
  expect(errorOf(text)).toBe(message);
});

test("a dash trims only what Go takes for space", () => {
  const texts = parse("a \t\r\n{{- 1 -}} \f\u00a0 \n{{- 1 }} {{-1}}").body.map((each) => each.text);
  expect(texts).toEqual(["a", undefined, "\f\u00a0", undefined, " ", undefined]);
});

test("an action that was parsed before is still checked where it stands", () => {
  expect(errorOf("{{ if 1 }}{{ $a := 1 }}{{ $a }}{{ end }}{{ $a }}")).toBe('undefined variable "$a"');
  expect(errorOf("{{ range $a, $b := . }}{{ end }}{{ $a, $b := . }}")).toBe(
    "too many declarations in command",
  );
  expect(errorOf('{{ (print) }}{{ (print) }}{{ "}}" }}{{ "}}" | print }}{{ 1 }}')).toBeUndefined();
  expect([errorOf("{{ nope 1 }}"), errorOf("{{ nope 1 }}")]).toEqual(
    Array(2).fill('function "nope" not defined'),
  );
});

const PIECES =
  String.raw`{{ {{ {{- }} }} -}} /* */ if else end range with define template block break ( ) | := = , . .a .a.b $ $a print nil 1 -2.5e 0x 'a' "s" " \ é`.split(
    " ",
  );
const soup = fc.array(
  fc.oneof(fc.constantFrom(...PIECES, " ", " ", "\n", "`"), fc.string({ maxLength: 2 })),
  { maxLength: 25 },
);

test("any text gives a tree, or an error at a place in it, and the same one each time", () => {
  fc.assert(
    fc.property(soup, (pieces) => {
      const text = `{{ ${pieces.join("")} }}`;
      const parsed = parse(text);
      expect(parsed.error?.at ?? 0).toBeLessThanOrEqual(text.length);
      expect(parse(text)).toEqual(parsed);
    }),
    { seed: 1, numRuns: 1500 },
  );
});

test("a pipeline prints as it was written", () => {
  const { pipeline } = fc.letrec<{ operand: string; pipeline: string }>((tie) => ({
    operand: fc.oneof(
      { maxDepth: 3 },
      fc.constantFrom(".", ".a.b", "$", "$.a", "1.5", '"a}}"', "nil", "print"),
      fc.tuple(tie("pipeline"), fc.constantFrom("", ".a")).map(([inner, field]) => `(${inner})${field}`),
    ),
    pipeline: fc
      .array(fc.array(tie("operand"), { maxLength: 2 }), { minLength: 1, maxLength: 2 })
      .map((commands) => commands.map((args) => ["print", ...args].join(" ")).join(" | ")),
  }));
  fc.assert(
    fc.property(pipeline, (text) => {
      const [action] = parse(`{{ ${text} }}`).body as Extract<Statement, { kind: "action" }>[];
      expect(describe(action!.pipeline)).toBe(text);
    }),
    { seed: 1, numRuns: 300 },
  );
});
