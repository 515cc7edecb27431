// Turns what the engine throws into Helm's own words.
import { ExecError, positionOf } from "../../gotemplate/frame.ts";
import type { ParseError } from "../../gotemplate/lexer.ts";
import type { Source } from "../../gotemplate/template-set.ts";
import type { Place } from "../../gotemplate/trace.ts";
import type { RenderError, SourceLocation } from "../types.ts";
import { ChartRefusal } from "./function-table.ts";
import { NoSuchTemplate, nestedTooDeep } from "./include.ts";
import { locate } from "./locations.ts";

type Fault = Omit<RenderError, "chart">;

/** Past this many calls, a message keeps only the outermost and the innermost. */
const MAX_LEVELS = 20;

/** A place that comes up again, as in an endless include, is listed once. */
function chainOf(places: Place[]): SourceLocation[] {
  const locations = places.flatMap((place) => locate(place) ?? []);
  return [...new Map(locations.map((at) => [`${at.line}:${at.column}:${at.file}`, at])).values()];
}

export function parseFault(error: ParseError, source: Source): Fault {
  const { line } = positionOf(source.text, error.at);
  // Helm keeps only what follows the last colon.
  const message = `parse error at (${source.name}:${line}): ${error.message.split(": ").at(-1)}`;
  return { message, cause: error.message, stage: "parse", chain: chainOf([{ source, at: error.at }]) };
}

/** The error, then what caused it, and so on. */
export function causesOf(error: Error): Error[] {
  const causes: Error[] = [];
  for (let cause: unknown = error; cause instanceof Error; cause = cause.cause) causes.push(cause);
  return causes;
}

export function executionFault(error: ExecError, multiline: boolean): Fault {
  const causes = causesOf(error);
  const innermost = causes.findLast((cause) => cause instanceof ExecError) ?? error;
  const root = causes.at(-1);
  const chain = chainOf(innermost.places);
  if (root instanceof ChartRefusal)
    return {
      message: `execution error at (${error.location}): ${root.message}`,
      cause: root.message,
      stage: "fail",
      chain,
    };
  let message = error.message;
  if (causes.length > MAX_LEVELS)
    message = `template: ${error.location}: ${error.activity}: ${innermost.problem}`;
  else if (
    multiline &&
    causes.every((cause) => cause instanceof ExecError || cause instanceof NoSuchTemplate)
  )
    message = causes.map(asParagraph).join("\n");
  return { message, cause: innermost.problem, stage: "execute", chain };
}

function asParagraph(error: Error): string {
  if (!(error instanceof ExecError)) return error.message;
  const inner = error.cause instanceof Error ? error.cause.message.length + 1 : 0;
  return `${error.location}\n  ${error.activity}:\n    ${error.problem.slice(0, error.problem.length - inner)}`;
}

/** JavaScript's stack ran out. Go's is far larger, but what fills this one all but always has no end. */
export function overflowFault(places: Place[], name: string): Fault {
  const endless = places.length > MAX_LEVELS;
  const cause = endless
    ? `${name} includes itself without end, or is nested too deep`
    : "a value holds itself, or is nested too deep";
  const message = `template: ${places.at(-1)?.source.name}: ${endless ? nestedTooDeep(name) : cause}`;
  // The innermost of many calls was stopped at no place in particular.
  return { message, cause, stage: "execute", chain: chainOf(endless ? places.slice(1) : places) };
}
