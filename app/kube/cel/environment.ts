import { Environment, EvaluationError, type ParseResult } from "@marcbachmann/cel-js";
import { getOrInsert } from "../../collections/get-or-insert.ts";
import { unless } from "../../errors/unless.ts";
import { addCollections, addOptionals, addStrings } from "./library.ts";
import { addNetwork, addQuantities } from "./library-types.ts";
import { renamed } from "./tokens.ts";
import { addPairs, withOneVariableLoops } from "./two-variables.ts";

const environment = new Environment({ unlistedVariablesAreDyn: true, enableOptionalTypes: true });
for (const add of [addStrings, addCollections, addQuantities, addNetwork, addPairs, addOptionals])
  add(environment);

environment.registerVariable("optionalOldSelf", "optional<dyn>");

const programs = new Map<string, ParseResult>();

/** Only inside `withPatterns`. Throws where the expression fails, or needs what is not modelled. */
export function evaluate(expression: string, variables: Record<string, unknown>): unknown {
  // The library's `matches` uses JavaScript's dialect, which backtracks, and cannot be replaced under its own name.
  const program = getOrInsert(programs, expression, () =>
    environment.parse(withOneVariableLoops(renamed(expression, "matches", "matchesRe2", "("))),
  );
  return program(variables);
}

/** The server's words for an error that it would surely meet too. Any other may be a gap in the model. */
export function serverError(error: unknown): string | undefined {
  if (!(error instanceof EvaluationError)) return undefined;
  if (error.code === "no_such_key") return error.summary.replace(/^No/, "no");
  if (error.code === "index_out_of_bounds") return `index out of bounds: ${/-?\d+/.exec(error.summary)?.[0]}`;
  return error.code === "division_by_zero" ? "division by zero" : undefined;
}

/** What a `messageExpression` gives, or "" where the server would fall back on the fixed message. */
export function computedMessage(compute: () => unknown): string {
  const message = unless(Error, compute);
  return typeof message === "string" && !message.includes("\n") ? message.trim() : "";
}
