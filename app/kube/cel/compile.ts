import type { RuledNode } from "../crds/schema-survey.ts";
import { isTypeOrMetadata, itemsOf, type Schema, valuesOf } from "../schema.ts";
import type { FieldProblem } from "../types.ts";
import { celNamesOf, COMPREHENSIONS, type Token, tokenize, usesOldSelf } from "./tokens.ts";

// Loading a CEL implementation costs more than all the rest of a CRD's validation, and nearly every
// rule compiles. So this looks only for the usual slips, each of which the tokens alone make certain.

interface Slip {
  at: number;
  words: string;
}

/** Why the server surely refuses the CEL rules of a schema. */
export function compileRules(node: RuledNode): FieldProblem[] {
  return (node.schema["x-kubernetes-validations"] ?? []).flatMap(({ rule = "" }, index) => {
    const field = node.field.child("x-kubernetes-validations", index, "rule");
    const tokens = tokenize(rule);
    const slip = syntaxSlip(tokens, rule) ?? undeclaredName(tokens) ?? typeSlip(tokens, node);
    if (slip)
      return [
        field.invalid(rule, `compilation failed: ERROR: <input>:${position(rule, slip.at)}: ${slip.words}`),
      ];
    const list = node.within.find(({ schema }) => schema.items && schema["x-kubernetes-list-type"] !== "map");
    if (list && usesOldSelf(rule))
      return [
        field.invalid(
          rule,
          `oldSelf cannot be used on the uncorrelatable portion of the schema within ${list.field.name}`,
        ),
      ];
    return pairsUnboundedItems(tokens, node) ? [field.forbidden(OVER_BUDGET)] : [];
  });
}

function position(rule: string, at: number): string {
  const lines = rule.slice(0, at).split("\n");
  return `${lines.length}:${(lines.at(-1)?.length ?? 0) + 1}`;
}

const CLOSERS = new Map([
  ["(", ")"],
  ["[", "]"],
  ["{", "}"],
]);
const OPERAND = /^(?!in$)[\w"']|^\.\d/;
const OPERATOR = /^([-+*/%<>?:.!]|[=!<>]=|&&|\|\||in)$/;
const BAD_ESCAPE = /^[bB]?["'](?:[^\\]|\\[abfnrtv"'\\?`xXuU0-3])*\\[^abfnrtv"'\\?`xXuU0-3]/;

function syntaxSlip(tokens: Token[], rule: string): Slip | undefined {
  const open: string[] = [];
  let previous = "";
  for (const { text, at } of tokens) {
    if (/^[=&|"'$#@;^~\\]$/.test(text) || BAD_ESCAPE.test(text))
      return { at, words: `Syntax error: token recognition error at: '${text}'` };
    const isStray = /^[)\]}]$/.test(text) && open.pop() !== text;
    if (isStray || (OPERAND.test(text) && (OPERAND.test(previous) || /^[)\]]$/.test(previous))))
      return { at, words: `Syntax error: mismatched input '${text}' expecting <EOF>` };
    const closer = CLOSERS.get(text);
    if (closer) open.push(closer);
    previous = text;
  }
  if (open.length > 0) return { at: rule.length, words: `Syntax error: missing '${open.at(-1)}' at '<EOF>'` };
  return OPERATOR.test(previous)
    ? { at: rule.length, words: "Syntax error: mismatched input '<EOF>'" }
    : undefined;
}

const KNOWN_NAMES = new Set(
  `self oldSelf true false null in int uint double bool string bytes list map type null_type dyn optional optional_type
  sets lists strings math base64 cel format ip cidr semver url google kubernetes net`.split(/\s+/),
);

/** A name that nothing binds, such as `spec.size` for `self.spec.size`. */
function undeclaredName(tokens: Token[]): Slip | undefined {
  const text = (index: number): string => tokens[index]?.text ?? "";
  const isBinding = (index: number): boolean => /^[(,]$/.test(text(index - 1)) && text(index + 1) === ",";
  const bound = new Set(tokens.filter((_, index) => isBinding(index)).map((token) => token.text));
  const stray = tokens.find((token, index) => {
    const isField =
      text(index - 1) === "." ||
      text(index - 1) === "`" ||
      (text(index - 1) === "?" && text(index - 2) === ".");
    const isName = /^[A-Za-z_]\w*$/.test(token.text) && !isField && !/^[({:]$/.test(text(index + 1));
    return isName && !KNOWN_NAMES.has(token.text) && !bound.has(token.text);
  });
  if (!stray || tokens.some((token) => token.text === "`")) return undefined;
  return { at: stray.at, words: `undeclared reference to '${stray.text}' (in container '')` };
}

interface Selection {
  /** The index of the first token after it. */
  end: number;
  /** Missing where the type cannot be told. */
  schema?: Schema;
  slip?: Slip;
}

/** Follows `self.a.b` from the token at `start` through the schema. */
function select(tokens: Token[], start: number, node: RuledNode): Selection {
  let { schema, isResource } = node;
  for (let end = start + 1; ; end += 2) {
    const [dot, name, next] = tokens.slice(end, end + 3);
    if (dot?.text !== "." || !name || !/^\w+$/.test(name.text) || next?.text === "(") return { end, schema };
    if (schema.type !== "object" || (isResource && isTypeOrMetadata(name.text))) return { end };
    const property = Object.entries(schema.properties ?? {}).find(([key]) =>
      celNamesOf(key).includes(name.text),
    );
    const inner = valuesOf(schema) ?? property?.[1];
    if (!inner)
      return schema.additionalProperties
        ? { end }
        : { end, slip: { at: dot.at, words: `undefined field '${name.text}'` } };
    schema = inner;
    isResource = inner["x-kubernetes-embedded-resource"] === true;
  }
}

function startsAtSelf(tokens: Token[], index: number): boolean {
  return tokens[index]?.text === "self" && tokens[index - 1]?.text !== ".";
}

function typeSlip(tokens: Token[], node: RuledNode): Slip | undefined {
  for (const index of tokens.keys()) {
    if (!startsAtSelf(tokens, index)) continue;
    const { end, schema, slip } = select(tokens, index, node);
    const found = slip ?? (schema && comparisonSlip(tokens.slice(end, end + 3), tokens[index - 1], schema));
    if (found) return found;
  }
  return undefined;
}

const CEL_TYPES = new Map([
  ["integer", "int"],
  ["boolean", "bool"],
  ["string", "string"],
]);

/** A field compared, on its own, with a literal of another type. */
function comparisonSlip(
  [operator, literal, after]: Token[],
  before: Token | undefined,
  schema: Schema,
): Slip | undefined {
  const standsAlone = [before, after].every((token) => !token || /^([(),?:]|&&|\|\|)$/.test(token.text));
  if (!operator || !literal || !standsAlone || !/^([=!]=|[<>]=?)$/.test(operator.text)) return undefined;
  const isPlain = !schema["x-kubernetes-int-or-string"] && (schema.type !== "string" || !schema.format);
  const left = isPlain ? CEL_TYPES.get(schema.type ?? "") : undefined;
  const right = /^["']/.test(literal.text)
    ? "string"
    : /^\d+$/.test(literal.text)
      ? "int"
      : /^(true|false)$/.test(literal.text) && "bool";
  if (!left || !right || left === right) return undefined;
  return {
    at: operator.at,
    words: `found no matching overload for '_${operator.text}_' applied to '(${left}, ${right})'`,
  };
}

const OVER_BUDGET =
  "estimated rule cost exceeds budget by factor of more than 100x (try simplifying the rule, or adding maxItems, maxProperties, and maxLength where arrays, maps, and strings are declared)";

/** A loop within a loop, both over lists without `maxItems`: the server reckons with a million items in each. */
function pairsUnboundedItems(tokens: Token[], node: RuledNode): boolean {
  const loopsAt = new Set<number>();
  for (const index of tokens.keys()) {
    if (!startsAtSelf(tokens, index)) continue;
    const { end, schema } = select(tokens, index, node);
    const isUnbounded = schema && itemsOf(schema) && schema.maxItems === undefined;
    if (isUnbounded && COMPREHENSIONS.has(tokens[end + 1]?.text ?? "")) loopsAt.add(end + 2);
  }
  const open: boolean[] = [];
  return tokens.some(({ text }, index) => {
    if (text === ")") open.pop();
    if (text === "(") open.push(loopsAt.has(index));
    return text === "(" && loopsAt.has(index) && open.filter(Boolean).length > 1;
  });
}
