// Gives `virtual:prose`: the fixed parts of every message in the source. Redaction knows Stowage's own words by it,
// so whoever writes a message needs only a template string.
import { readdirSync, readFileSync } from "node:fs";
import path from "node:path";
import { type ESTree, parseSync, type Plugin, Visitor } from "vite";
import { COUNT } from "../../app/redact/tokens.ts";

const MODULE = "virtual:prose";
const APP = path.join(import.meta.dirname, "../../app");
/** These only show a report; and tests and the manual are no part of one. */
const SILENT = /^(link|graph|exports|redact|cli|worker|ui)\/|\.test\.|(^|\/)testing\/|manual/;
/** Names of figures that Stowage works out itself. */
const FIGURE = /^(length|size|count|limit|line|column|helm|minor|revision|[A-Z_]+)$/;

/** What a `${…}` can give, as far as the source tells. `figures` are the variables that hold one. */
function fillingsOf(node: ESTree.Node, figures: ReadonlySet<string>): string[] {
  const inner = (each: ESTree.Node): string[] => fillingsOf(each, figures);
  switch (node.type) {
    case "Literal":
      return typeof node.value === "string" ? [node.value] : [];
    case "Identifier":
      return FIGURE.test(node.name) || figures.has(node.name) ? [COUNT] : [];
    case "MemberExpression":
      return inner(node.property);
    case "BinaryExpression":
      return inner(node.left);
    case "ConditionalExpression":
      return [node.consequent, node.alternate].flatMap(inner);
    case "CallExpression": {
      const words = node.arguments.filter(({ type }) => type === "Literal").flatMap(inner);
      const counts = node.callee.type === "Identifier" && node.callee.name === "counted";
      return counts ? words.flatMap((noun) => [`${COUNT} ${noun}`, `${COUNT} ${noun}s`]) : words;
    }
    default:
      return [];
  }
}

/** The text between the holes, and each known filling with the words on either side of it. */
function partsOf({ quasis, expressions }: ESTree.TemplateLiteral, figures: ReadonlySet<string>): string[] {
  const texts = quasis.map(({ value }) => value.cooked ?? "");
  const filled = expressions.flatMap((hole, index) => {
    const [before = ""] = /(?:\w+\W+)?\w*\W*$/.exec(texts[index] ?? "") ?? [];
    const [after = ""] = /^\W*\w*(?:\W+\w+)?/.exec(texts[index + 1] ?? "") ?? [];
    // With one word, as in "got 7", a chart's own message could pass a value off as a figure.
    const hasContext = /\w\W+\w/.test(`${before} ${after}`);
    return fillingsOf(hole, figures).flatMap((filling) =>
      hasContext || filling !== COUNT ? before + filling + after : [],
    );
  });
  return [...texts, ...filled];
}

function proseOf(file: string): string[] {
  const found: string[] = [];
  const figures = new Set<string>();
  let beforeManual = 0;
  const { body, ...program } = parseSync(file, readFileSync(file, "utf8")).program;
  new Visitor({
    VariableDeclarator({ id, init }) {
      if (id.type === "Identifier" && init && fillingsOf(init, figures).includes(COUNT)) figures.add(id.name);
    },
    Literal: (node) => found.push(...fillingsOf(node, figures)),
    CallExpression: (node) => found.push(...fillingsOf(node, figures)),
    TemplateLiteral: (node) => found.push(...partsOf(node, figures)),
    // Keys name fields, flags and kinds.
    Property({ key }) {
      if (key.type !== "Identifier") return;
      if (key.name === "manual") beforeManual = found.length;
      found.push(key.name);
    },
    // A rule's manual and example are in no report.
    "Property:exit": ({ key }) =>
      key.type === "Identifier" && key.name === "manual" && found.splice(beforeManual),
  }).visit({ ...program, body: body.filter(({ type }) => type !== "ImportDeclaration") });
  return found;
}

export function prose(): Plugin {
  return {
    name: "prose",
    resolveId: (id) => (id === MODULE ? `\0${MODULE}` : undefined),
    load(id) {
      if (id !== `\0${MODULE}`) return undefined;
      const texts = readdirSync(APP, { recursive: true, encoding: "utf8" })
        .filter((file) => file.endsWith(".ts") && !SILENT.test(file.replaceAll(path.sep, "/")))
        .flatMap((file) => proseOf(path.join(APP, file)));
      const distinct = new Set(texts.map((text) => text.trim()).filter(Boolean));
      return `export default ${JSON.stringify([...distinct].sort())};`;
    },
  };
}
