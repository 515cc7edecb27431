import type { RuledNode } from "../crds/schema-survey.ts";
import type { Field } from "../field.ts";
import { patternError } from "../resources/pattern-syntax.ts";
import type { CelRule } from "../schema.ts";
import type { FieldProblem } from "../types.ts";
import { celTypeOf, type Selection, selectionsIn, type Slip } from "./selections.ts";
import { isFieldName, type Token, tokenize, usesOldSelf } from "./tokens.ts";

// Loading a CEL implementation costs more than all the rest of a CRD's validation, and nearly every
// rule compiles. So this looks only for the usual slips, each of which the tokens alone make certain.

/** Why the server surely refuses the CEL rules of a schema. */
export function compileRules(node: RuledNode): FieldProblem[] {
  return (node.schema["x-kubernetes-validations"] ?? []).flatMap(
    (rule, index) => compileRule(rule, node, node.field.child("x-kubernetes-validations", index)) ?? [],
  );
}

function compileRule(
  { rule = "", optionalOldSelf }: CelRule,
  node: RuledNode,
  place: Field,
): FieldProblem | undefined {
  const field = place.next("rule");
  const tokens = tokenize(rule);
  const selections = selectionsIn(tokens, node);
  const slip =
    syntaxSlip(tokens, rule) ??
    selections.find((each) => each.slip)?.slip ??
    undeclaredName(tokens) ??
    comparisonSlip(tokens, selections) ??
    patternSlip(tokens);
  if (slip)
    return field.invalid(
      rule,
      `compilation failed: ERROR: <input>:${position(rule, slip.at)}: ${slip.words}`,
    );

  const [first] = selections;
  const isOnlyValue = first?.start === 0 && first.end === tokens.length;
  if (isOnlyValue && (celTypeOf(first.schema) ?? "bool") !== "bool")
    return field.invalid(rule, "cel expression must evaluate to a bool");
  const list = node.within.find(({ schema }) => schema.items && schema["x-kubernetes-list-type"] !== "map");
  if (list && usesOldSelf(rule))
    return field.invalid(
      rule,
      `oldSelf cannot be used on the uncorrelatable portion of the schema within ${list.field.name}`,
    );
  if (optionalOldSelf !== undefined && !usesOldSelf(rule))
    return place
      .next("optionalOldSelf")
      .invalid(optionalOldSelf, "may not be set if oldSelf is not used in rule");
  return undefined;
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

const KNOWN_FUNCTIONS = new Set(
  "has size matches timestamp duration isURL isIP isCIDR isQuantity isSemver quantity sign".split(" "),
);

/** A name that nothing binds, such as `spec.size` for `self.spec.size`, or `len` for `size`. */
function undeclaredName(tokens: Token[]): Slip | undefined {
  const text = (index: number): string => tokens[index]?.text ?? "";
  const isBinding = (index: number): boolean => /^[(,]$/.test(text(index - 1)) && text(index + 1) === ",";
  const bound = new Set(tokens.filter((_, index) => isBinding(index)).map((token) => token.text));
  const stray = tokens.find((token, index) => {
    const isName = /^[A-Za-z_]\w*$/.test(token.text) && !isFieldName(tokens, index);
    return isName && ![KNOWN_NAMES, KNOWN_FUNCTIONS, bound].some((names) => names.has(token.text));
  });
  if (!stray || tokens.some((token) => token.text === "`" || token.text === "{")) return undefined;
  return { at: stray.at, words: `undeclared reference to '${stray.text}' (in container '')` };
}

const LITERALS: [RegExp, string][] = [
  [/^["']/, "string"],
  [/^\d+$/, "int"],
  [/^\d*\.\d+$/, "double"],
  [/^(true|false)$/, "bool"],
  [/^null$/, "null"],
];

/** A field compared with a literal or a field of another type, with no arithmetic on either side. */
function comparisonSlip(tokens: Token[], selections: Selection[]): Slip | undefined {
  const isBoundary = (index: number): boolean => /^([(),?:]|&&|\|\||)$/.test(tokens[index]?.text ?? "");
  for (const [index, { start, end, schema }] of selections.entries()) {
    const operator = tokens[end];
    if (!operator || !/^([=!]=|[<>]=?)$/.test(operator.text)) continue;
    const next = selections[index + 1];
    const other = next?.start === end + 1 ? next : undefined;
    const left = celTypeOf(schema);
    const right = other
      ? celTypeOf(other.schema)
      : LITERALS.find(([form]) => form.test(tokens[end + 1]?.text ?? ""))?.[1];
    if (!left || !right || left === right || !isBoundary(start - 1) || !isBoundary(other?.end ?? end + 2))
      continue;
    const ordersNumbers =
      /^[<>]/.test(operator.text) && [left, right].every((type) => type === "int" || type === "double");
    if (!ordersNumbers)
      return {
        at: operator.at,
        words: `found no matching overload for '_${operator.text}_' applied to '(${left}, ${right})'`,
      };
  }
  return undefined;
}

function patternSlip(tokens: Token[]): Slip | undefined {
  const literal = tokens.find(({ text }, index) => {
    const isArgument = tokens[index - 2]?.text === "matches" && tokens[index + 1]?.text === ")";
    // Escapes would have to be undone first.
    return isArgument && /^(["'])[^\\"']*\1$/.test(text) && patternError(text.slice(1, -1));
  });
  return literal && { at: literal.at, words: "invalid matches argument" };
}
