// `include` and `tpl`, which run a template and give its text.
import { execute, findTemplate } from "../../gotemplate/execute.ts";
import { type Frame, positionOf } from "../../gotemplate/frame.ts";
import { type Environment, GoError } from "../../gotemplate/functions.ts";
import { type ParsedText, firstError, parse } from "../../gotemplate/parser.ts";
import { rootNameOf } from "../../gotemplate/reuse/inputs.ts";
import { quote } from "../../gotemplate/strconv.ts";
import { TemplateSet } from "../../gotemplate/template-set.ts";
import type { Entry } from "../../gotemplate/trace.ts";
import type { Value } from "../../gotemplate/value.ts";
import { helmRun } from "./helm-run.ts";
import { TextCache } from "../../collections/text-cache.ts";

const ROOT_NAME = "gotpl";
const MAX_SELF_NESTING = 1000;
/** How far back in a log the `.Files.Get` that fed a `tpl` is looked for. */
const RECENT_ENTRIES = 20;

const parsedStrings = new TextCache(4_000_000, parse);

export function parseText(text: string): ParsedText {
  return parsedStrings.get(text);
}

export class NoSuchTemplate extends GoError {}

export function nestedTooDeep(name: string): string {
  return `rendering template has a nested reference name: ${name}: unable to execute template`;
}

/** Go prints this for a missing value, and Helm takes it out again. */
export function withoutNoValue(text: string): string {
  return text.replaceAll("<no value>", "");
}

export function include(name: string, data: Value, environment: Environment): string {
  const run = helmRun(environment);
  const template = findTemplate(name, run);
  if (!template)
    throw new NoSuchTemplate(`template: no template ${quote(name)} associated with template "${ROOT_NAME}"`);
  const nesting = run.includes.get(name) ?? 0;
  if (nesting > MAX_SELF_NESTING) throw new GoError(nestedTooDeep(name));
  run.includes.set(name, nesting + 1);
  const { text } = execute(template, data ?? undefined, run);
  run.includes.set(name, nesting);
  return text;
}

export function tpl(text: string, data: Value, environment: Environment): string {
  if (!text.includes("{{")) return withoutNoValue(text);
  const run = helmRun(environment);
  run.limiter.step(text.length / 16);
  const parsed = parseText(text);
  const error = firstError(parsed, run.functions);
  if (error) {
    const { line } = positionOf(text, error.at);
    throw new GoError(
      `cannot parse template ${quote(text)}: template: ${ROOT_NAME}:${line}: ${error.message}`,
    );
  }
  run.recording?.noteFunctions(parsed.functions.keys());
  const outer = run.templates;
  // What the text defines is seen by all that it calls, and is gone afterwards.
  const inner = new TemplateSet(outer);
  const template = inner.add(ROOT_NAME, parsed, fileHolding(text, run.frame));
  if (parsed.definitions.size > 0) run.templates = inner;
  try {
    return withoutNoValue(execute(template, data ?? undefined, run).text);
  } catch (cause) {
    if (!(cause instanceof GoError)) throw cause;
    throw new GoError(`error during tpl function execution for ${quote(text)}: ${cause.message}`, { cause });
  } finally {
    run.templates = outer;
  }
}

function fileHolding(text: string, innermost: Frame | undefined): string | undefined {
  for (let frame = innermost; frame; frame = frame.caller) {
    const file = fileReadIn(frame.output.log, text);
    // The output of a call that was given a root may serve other callers, and must owe nothing to this one.
    if (file !== undefined || rootNameOf(frame.variables[0]?.value)) return file;
  }
  return undefined;
}

function fileReadIn(log: readonly Entry[], text: string): string | undefined {
  const call = log
    .slice(-RECENT_ENTRIES)
    .findLast((entry) => entry.kind === "call" && entry.output.text === text);
  if (call?.kind !== "call") return undefined;
  const { source, log: inner } = call.output;
  return source.text === text ? source.file : fileReadIn(inner, text);
}
