import fc from "fast-check";
import type { Snippet } from "./run.ts";

type Text = fc.Arbitrary<string>;

const oneOf = (words: string): Text => fc.constantFrom(...words.split(/\s+/));

/** A template literal whose holes are filled at random. */
function text(fixed: TemplateStringsArray, ...holes: Text[]): Text {
  return fc.tuple(...holes).map((parts) => String.raw({ raw: fixed }, ...parts));
}

function several(item: Text, maxLength: number, separator: string): Text {
  return fc.array(item, { minLength: 1, maxLength }).map((items) => items.join(separator));
}

const AWKWARD = [
  ...` \n\t"'\\:#-{}[],&*!|>%@\`<=?~._`,
  ..."a B 0 1 e é 😀 yes null 1e3 word".split(" "),
  "\u2028",
  "\u00a0",
];
const string = several(fc.constantFrom(...AWKWARD), 6, "").map((content) => JSON.stringify(content));
const float = fc.oneof(
  fc.double({ noNaN: true, noDefaultInfinity: true }).map((number) => number.toExponential()),
  fc
    .tuple(fc.integer({ min: -99_999, max: 99_999 }), fc.integer({ min: -8, max: 8 }))
    .map((parts) => parts.join("e")),
);
const atom = fc.oneof(
  string,
  float,
  oneOf(`0 1 2 -1 42 65 1000000 0x1F 'a' 1.0 true false nil $v ""`),
  oneOf(
    "word blank accents lines int zero float million on off nothing absent list none empty map people map.c.d",
  ).map((key) => `$.Values.${key}`),
);
const directive = text`%${several(fc.constantFrom("", "", "+", "-", "#", " ", "0"), 2, "")}${fc.constantFrom("", "", "1", "8", "12")}${fc.constantFrom("", "", ".", ".0", ".2", ".9")}${oneOf("v v s d f e g G E q x X b o O c U t T")}`;

const { value, block } = fc.letrec<{ value: string; call: string; block: string }>((tie) => ({
  value: fc.oneof(
    { maxDepth: 3, withCrossShrink: true },
    { arbitrary: atom, weight: 2 },
    text`(${tie("call")})`,
  ),
  call: fc.oneof(
    text`${oneOf("not len toYaml toYamlPretty toJson toPrettyJson toRawJson toToml toString quote typeOf kindOf empty html js urlquery")} ${tie("value")}`,
    text`${oneOf("eq ne lt ge and or index default print println")} ${tie("value")} ${tie("value")}`,
    text`${tie("value")} | ${oneOf("not quote toYaml print list")}`,
    text`list ${several(tie("value"), 3, " ")}`,
    text`dict ${several(text`${string} ${tie("value")}`, 3, " ")}`,
    text`${oneOf("toYaml toJson")} ${tie("value")} | ${oneOf("fromYaml fromYamlArray fromJson fromJsonArray")}`,
    text`include "show" ${tie("value")}`,
  ),
  block: fc.oneof(
    { maxDepth: 2 },
    text`{{${fc.constantFrom("", " ", "- ")}${tie("call")}${fc.constantFrom("", " ", " -")}}} `,
    text`{{ ${oneOf("if with range")} ${tie("value")} }}\n{{ . | kindOf }}${tie("block")}{{ else }} ${tie("block")}{{ end -}} `,
    text`{{ $v ${oneOf(":= =")} ${tie("value")} }}${tie("block")}{{ $v }}`,
  ),
}));

const snippet = fc.oneof(
  text`{{ $v := 1 }}${block}`,
  text`{{ $v := 1 }}{{ printf "${directive}" ${value} }}`,
  text`{{ printf "${directive}|${directive}" ${float} ${float} }}`,
);

export function generateSnippets(count: number, seed: number): Snippet[] {
  return fc
    .sample(snippet, { numRuns: count, seed, unbiased: true })
    .map((text, index) => ({ name: `generated-${index + 1}`, text }));
}
