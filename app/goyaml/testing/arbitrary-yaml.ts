// YAML as people and generators write it, and as they mistype it.
import fc from "fast-check";

const WORDS =
  `a|b|name|x-y|a.b/c|é|日本|yes|No|~|null|1|-2|0|010|0x1F|1.5|1e3|1_000|.5|1:30|2024-01-02|__proto__
two words|a:b|a#b|-a|http://h/p?q|it's|a"b|a,b|a]|9007199254740993`.split(/[|\n]/);
const SLIPS = [
  ...Array.from(" \n\t:#-'\"[]{},|>&*!?%@\\"),
  ..."  |: | #|- |\n\n|\n |\r\n|\n---\n|\n...\n|&x |*x|<<: |!!str |? |{{ .x }}".split("|"),
];

const word = fc.constantFrom(...WORDS);
const pad = (columns) => " ".repeat(Math.max(columns, 0));
const lineEnd = fc.constantFrom(
  "\n",
  "\n",
  "\n",
  "\n",
  " \n",
  " # note\n",
  "\n\n",
  "\n# note\n",
  "\n    # note\n",
  "\n   \n",
);
const quotedText = fc.array(
  fc.oneof(word, fc.constantFrom(" ", ": ", " #", "\n", "\n\n", " \n  ", "\n     ", "\t")),
  { maxLength: 4 },
);
const singleQuoted = quotedText.map((parts) => `'${parts.join("").replaceAll("'", "''")}'`);
const doubleQuoted = fc
  .tuple(quotedText, fc.constantFrom("", "", "\\n", "\\\\", "\\u00e9", "\\x41", "\\\n   x", "\\ "))
  .map(([parts, escape]) => `"${parts.join("").replaceAll('"', '\\"')}${escape}"`);
const key = fc.oneof(
  { weight: 8, arbitrary: word.filter((text) => text !== "~" && text !== "null") },
  fc.constantFrom("'k k'", '"k"', "k ", '"1"'),
);

const { flow } = fc.letrec((tie) => {
  const comma = fc.constantFrom(", ", ",", " , ", ",\n", ",\n      ", ", # note\n   ");
  const pair = fc.tuple(key, tie("item")).map(([name, value]) => `${name}: ${value}`);
  return {
    item: fc.oneof({ maxDepth: 2 }, word, word, singleQuoted, doubleQuoted, tie("flow")),
    flow: fc.oneof(
      fc
        .tuple(fc.array(tie("item"), { maxLength: 3 }), comma)
        .map(([items, glue]) => `[${items.join(glue)}]`),
      fc.tuple(fc.array(pair, { maxLength: 3 }), comma).map(([items, glue]) => `{${items.join(glue)}}`),
    ),
  };
});

// Each of these is a function from the parent's column to the text after a colon or dash.
const oneLine = fc
  .tuple(fc.oneof(word, word, word, singleQuoted, doubleQuoted, flow, fc.constant("")), lineEnd)
  .map(
    ([text, end]) =>
      () =>
        ` ${text}${end}`,
  );
const folded = fc
  .tuple(fc.array(word, { minLength: 2, maxLength: 4 }), fc.constantFrom("\n", "\n", " \n", "\n\n"))
  .map(
    ([words, glue]) =>
      (column) =>
        ` ${words.join(glue + pad(column + 2))}\n`,
  );
const blockScalar = fc
  .tuple(
    fc.constantFrom("|", "|-", "|+", ">", ">-", ">+", "|2", ">2-", "|-2", "| # note"),
    fc.array(fc.oneof(word, word, fc.constantFrom("", "", " ", "  deeper", "# text", "k: v", "\tx", "x  ")), {
      maxLength: 5,
    }),
  )
  .map(
    ([header, lines]) =>
      (column) =>
        ` ${header}\n${lines.map((line) => `${line && pad(column + 2)}${line}\n`).join("")}`,
  );

const { collection } = fc.letrec((tie) => {
  const below = fc
    .tuple(tie("collection"), fc.constantFrom(0, 1, 2, 2, 4), lineEnd)
    .map(([{ isList, write }, step, end]) => (column) => {
      const inner = column + (step || (isList ? 0 : 2));
      return end + pad(inner) + write(inner);
    });
  const compact = tie("collection").map(
    ({ write }) =>
      (column) =>
        ` ${write(column + 2)}`,
  );
  const some = (item) => fc.array(item, { minLength: 1, maxLength: 3 });
  return {
    value: fc.oneof({ maxDepth: 3 }, oneLine, oneLine, folded, blockScalar, below, below),
    item: fc.oneof({ maxDepth: 3 }, oneLine, tie("value"), compact),
    collection: fc.oneof(
      some(fc.tuple(key, tie("value"))).map((entries) => ({
        isList: false,
        write: (column) => entries.map(([name, value]) => `${name}:${value(column)}`).join(pad(column)),
      })),
      some(tie("item")).map((items) => ({
        isList: true,
        write: (column) => items.map((item) => `-${item(column)}`).join(pad(column)),
      })),
    ),
  };
});

export const tidyYaml = fc
  .tuple(
    fc.constantFrom("", "", "---\n", "# note\n"),
    fc.array(fc.tuple(key, collection), { minLength: 1, maxLength: 2 }),
    fc.boolean(),
  )
  .map(([start, entries, trim]) => {
    const text = start + entries.map(([name, { write }]) => `${name}:\n  ${write(2)}`).join("");
    return trim ? text.trimEnd() : text;
  });

/** Tidy YAML with a character or two put in or taken out. */
export const mistypedYaml = fc
  .tuple(tidyYaml, fc.nat(), fc.nat(2), fc.constantFrom("", "", "", ...SLIPS))
  .map(([text, place, removed, slip]) => {
    const at = place % (text.length + 1);
    return text.slice(0, at) + slip + text.slice(at + removed);
  });
