import { describe, expect, test } from "vitest";
import { LimitError } from "../errors/input.ts";
import { fn, onDemand } from "./functions.ts";
import { run } from "./testing/run.ts";

const FUNCTIONS = {
  repeat: fn(["int", "string"], (count, text) => text.repeat(count)),
  size: fn(["map"], (map) => BigInt(map.size)),
};
const DATA = { word: "hi", count: 2, big: 1e6, nothing: null, list: ["a", null], map: { b: 1, a: 2 } };

describe("a template prints", () => {
  test.each([
    ["a \n {{- 1 -}} \n b {{/* c */}} {{-2}}", "a1b  -2"],
    [
      "{{ 0x10 }} {{ 010 }} {{ 'a' }} {{ 1e3 }} {{ 1_0.5 }} {{ `\\n` }} {{ \"\\x41\\u00e9\" }}",
      "16 8 97 1000 10.5 \\n Aé",
    ],
    ["{{ .big }} {{ .list }} {{ .map }} {{ .absent }}", "1e+06 [a <nil>] map[a:2 b:1] <no value>"],
    ["{{ (.absent).deeper }} {{ $a := .nothing }}{{ $a.deeper }}", "<no value> <no value>"],
    ["{{ $a := 1 }}{{ if 1 }}{{ $a := 2 }}{{ end }}{{ $a }}{{ with 1 }}{{ $a = 3 }}{{ end }}{{ $a }}", "13"],
    ["{{ with .nothing }}a{{ else with .word }}{{ . }}{{ $.count }}{{ end }}", "hi2"],
    ["{{ range $key, $item := .map }}{{ $key }}{{ $item }}{{ end }}", "a2b1"],
    [
      "{{ range 9 }}{{ if eq . 1 }}{{ continue }}{{ else if eq . 3 }}{{ break }}{{ end }}{{ . }}{{ end }}",
      "02",
    ],
    ["{{ range .absent }}a{{ else }}none{{ end }}", "none"],
    ['{{ block "b" .word }}[{{ . }}]{{ end }}{{ template "b" }}', "[hi][<no value>]"],
    [
      "{{ or .nothing .word (len 1) }} {{ and 0 (len 1) }} {{ eq .nothing 1 }} {{ eq 1 2 1 }}",
      "hi 0 false true",
    ],
    ['{{ len "é" }} {{ index "é" 0 }} {{ index .map "a" }} {{ lt "\\uffff" "😀" }}', "2 195 2 true"],
    ["{{ .word | repeat 2.0 }} {{ .absent | size }}", "hihi 0"],
    ['{{ html "<&" }} {{ js "\'=" }} {{ urlquery "a é" }}', "&lt;&amp; \\'\\u003D a+%C3%A9"],
    ["{{ .constructor }} {{ .__proto__ }}", "<no value> <no value>"],
  ])("%s", async (template, expected) => {
    expect(await run(template, FUNCTIONS, DATA)).toBe(expected);
  });
});

describe("a template fails in Go's words", () => {
  test.each([
    [
      "{{ .nothing.a }}",
      'test:1:11: executing "test" at <.nothing.a>: nil pointer evaluating interface {}.a',
    ],
    ["{{ .word.a }}", "can't evaluate field a in type interface {}"],
    ["{{ repeat .count .word }}", "at <.count>: wrong type for value; expected int; got float64"],
    ["{{ .absent | repeat 1 }}", "at <1>: invalid value; expected string"],
    ["{{ size .absent }}", "expected map[string]interface {}; got interface {}"],
    ["{{ repeat 1.5 .word }}", "expected integer; found 1.5"],
    ["{{ not }}", "wrong number of args for not: want 1 got 0"],
    ["{{ eq .count 2 }}", "error calling eq: incompatible types for comparison: float64 and int"],
    ["{{ range .word }}{{ end }}", "range can't iterate over hi"],
    ['{{ template "x" }}', 'test:1:12: executing "test" at <{{template "x"}}>: template "x" not defined'],
    ["{{ range .list }}{{ len . }}{{ end }}", "len of nil pointer"],
  ])("%s", async (template, message) => {
    await expect(run(template, FUNCTIONS, DATA)).rejects.toThrow(message);
  });

  test("at its own place, though an earlier action reads alike", async () => {
    const template = "{{ if 0 }}{{ .word.a.b }}{{ end }}\n\n  {{ .word.a.b }}";
    await expect(run(template, {}, DATA)).rejects.toThrow("test:3:10:");
  });
});

test("a module is loaded only when a call needs it", async () => {
  let loads = 0;
  const heavy = onDemand(async () => `load ${++loads}`);
  const functions = { heavy: fn([], () => heavy()) };
  expect(await run("{{ if 0 }}{{ heavy }}{{ end }}none", functions)).toBe("none");
  expect(await run("{{ heavy }}, {{ heavy }}", functions)).toBe("load 1, load 1");
});

test.each([
  ["a string that doubles", '{{ $s := "x" }}{{ range 64 }}{{ $s = print $s $s }}{{ end }}'],
  ["a loop without end", `{{ range 9000000000000 }}{{ continue }}${"{{ 1 }}".repeat(100)}{{ end }}`],
  ["output without end", '{{ $s := repeat 1000000 "x" }}{{ range 1000 }}{{ $s }}{{ end }}'],
  ["nesting without end", `{{ ${"(".repeat(10_000)} }}`],
])("%s meets a limit", async (_name, template) => {
  await expect(run(template, FUNCTIONS)).rejects.toThrow(LimitError);
});
