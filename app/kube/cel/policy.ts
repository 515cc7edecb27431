import { type Json, listAt, textAt } from "../../json/value.ts";
import { computedMessage, evaluate, serverError } from "./environment.ts";
import { tokenize } from "./tokens.ts";
import { toCel } from "./values.ts";

/** An expression that is not true: it is false, fails as it would on the server, or cannot be evaluated here. */
export interface Outcome {
  kind: "false" | "error" | "unknown";
  words: string;
}

/** The server fills these in, and the model does not. */
const UNMODELLED =
  /^no such key: (uid|creationTimestamp|generation|resourceVersion|managedFields|status|options|extra)$/;

/** Runs the `spec` of a ValidatingAdmissionPolicy. Only inside `withPatterns`. */
export function runPolicy(spec: Json | undefined, inputs: Record<string, Json | undefined>): Outcome[] {
  const scope = Object.fromEntries(Object.entries(inputs).map(([name, value]) => [name, toCel(value, {})]));
  const run = (expression: string): unknown => evaluate(withFlatVariables(expression), scope);
  for (const variable of listAt(spec, "variables"))
    defineLazily(scope, `variables_${textAt(variable, "name")}`, () => run(textAt(variable, "expression")));

  const judge = (check: Json, isCondition: boolean): Outcome[] => {
    const expression = textAt(check, "expression").trim();
    const unknown: Outcome = { kind: "unknown", words: expression.replace(/\s+/g, " ") };
    try {
      const result = run(expression);
      if (typeof result !== "boolean") return [unknown];
      if (result) return [];
      // Who runs Helm is not known, except that it is not the controller that a condition singles out.
      return [
        !isCondition && asksWho(expression, spec) ? unknown : { kind: "false", words: messageOf(check, run) },
      ];
    } catch (error) {
      const words = serverError(error);
      const isSure = words && !UNMODELLED.test(words);
      return [
        isSure ? { kind: "error", words: `expression '${expression}' resulted in error: ${words}` } : unknown,
      ];
    }
  };
  const unmet = listAt(spec, "matchConditions").flatMap((condition) => judge(condition, true));
  if (unmet.some(({ kind }) => kind === "false")) return [];
  return unmet.length > 0
    ? unmet
    : listAt(spec, "validations").flatMap((validation) => judge(validation, false));
}

function asksWho(expression: string, spec: Json | undefined): boolean {
  const asking = listAt(spec, "variables").filter((each) => textAt(each, "expression").includes("userInfo"));
  return (
    expression.includes("userInfo") ||
    asking.some((each) => expression.includes(`variables.${textAt(each, "name")}`))
  );
}

function messageOf(check: Json, run: (expression: string) => unknown): string {
  const fixed = textAt(check, "message").trim() || `failed expression: ${textAt(check, "expression").trim()}`;
  return computedMessage(() => run(textAt(check, "messageExpression"))) || fixed;
}

/** `variables.a` becomes `variables_a`, since only a name of the scope can be evaluated on first use. */
function withFlatVariables(expression: string): string {
  const words = tokenize(expression).map(({ text }) => text);
  const opens = (index: number): boolean =>
    words[index] === "variables" && words[index + 1] === "." && words[index - 1] !== ".";
  return words.map((word, index) => (opens(index) ? word : opens(index - 1) ? "_" : `${word} `)).join("");
}

function defineLazily(scope: object, name: string, compute: () => unknown): void {
  let known: { value: unknown } | undefined;
  Object.defineProperty(scope, name, {
    configurable: true,
    get: () => (known ??= { value: compute() }).value,
  });
}
