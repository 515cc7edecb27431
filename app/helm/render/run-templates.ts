import { stringOf } from "../../gotemplate/bytes.ts";
import { execute } from "../../gotemplate/execute.ts";
import { ExecError, placesOf } from "../../gotemplate/frame.ts";
import { Limiter } from "../../gotemplate/limiter.ts";
import { type ParsedText, firstError, parse } from "../../gotemplate/parser.ts";
import { retyped } from "../../gotemplate/retype.ts";
import { Inputs } from "../../gotemplate/reuse/inputs.ts";
import { type Template, TemplateSet } from "../../gotemplate/template-set.ts";
import { type Output, Trace } from "../../gotemplate/trace.ts";
import type { Value } from "../../gotemplate/value.ts";
import { ByIdentity } from "../../collections/by-identity.ts";
import { LimitError } from "../../errors/input.ts";
import type { ResolvedChart } from "../chart/types.ts";
import type { RenderContext, RenderError } from "../types.ts";
import { HELM_TRAITS } from "../versions.ts";
import { causesOf, executionFault, overflowFault, parseFault } from "./errors.ts";
import { functionsOf } from "./function-table.ts";
import { HelmRun, type Render } from "./helm-run.ts";
import { NoSuchTemplate } from "./include.ts";
import { type ScopedTemplate, isPartial, scopedTemplates } from "./scopes.ts";

export interface RanTemplate {
  template: ScopedTemplate;
  run: HelmRun;
  /** Undefined if it failed. */
  output: Output | undefined;
}

const parsedFiles = new ByIdentity<Uint8Array, ParsedText>();

export function parseFile(bytes: Uint8Array): ParsedText {
  return parsedFiles.get(bytes, () => parse(stringOf(bytes)));
}

/** Parses all templates, then runs each that is not a partial. One that fails does not stop the others. */
export function runTemplates(
  resolved: ResolvedChart,
  context: RenderContext,
): { ran: RanTemplate[]; errors: RenderError[] } {
  const traits = HELM_TRAITS[resolved.helm].templates;
  const render: Render = {
    context,
    functions: functionsOf(resolved.helm),
    templates: new TemplateSet(),
    inputs: new Inputs("Template"),
    limiter: new Limiter(),
    allowance: Trace.allowance(),
  };
  const errors: RenderError[] = [];

  const runnable = scopedTemplates(resolved, context, render.inputs).flatMap((template) => {
    const parsed = parseFile(template.file.bytes);
    const body = render.templates.add(template.name, parsed, template.file.file);
    const error = firstError(parsed, render.functions);
    if (error) errors.push({ ...parseFault(error, body.source), chart: template.chart.id });
    return error || isPartial(template.name) ? [] : [{ template, body }];
  });
  const someUnparsed = errors.length > 0;

  const ran = runnable.map(({ template, body }): RanTemplate => {
    const run = new HelmRun(render, template.name);
    try {
      return { template, run, output: runTemplate(template, body, run) };
    } catch (error) {
      if (!(someUnparsed && followsFromParseError(error)))
        errors.push({ ...faultOf(error, run, traits.multilineErrors), chart: template.chart.id });
      return { template, run, output: undefined };
    }
  });
  return { ran, errors };
}

function runTemplate({ name, chart, dot }: ScopedTemplate, body: Template, run: HelmRun): Output {
  const about = new Map<string, Value>([
    ["Name", name],
    ["BasePath", `${chart.path}/templates`],
  ]);
  run.render.inputs.put(dot, retyped(about, dot.type));
  const output = execute(run.templates.get(name) ?? body, dot, run);
  run.limiter.text(output.text.length);
  return output;
}

/** A helper is missing or unusable because its file did not parse, which is reported already. */
function followsFromParseError(error: unknown): boolean {
  const root = error instanceof ExecError && causesOf(error).at(-1);
  return (
    root instanceof NoSuchTemplate ||
    (root instanceof ExecError && /(not|not a) defined( function)?$/.test(root.problem))
  );
}

function faultOf(error: unknown, run: HelmRun, multiline: boolean): Omit<RenderError, "chart"> {
  if (error instanceof ExecError) return executionFault(error, multiline);
  const where = run.frame?.template.source.name;
  if (error instanceof LimitError) throw new LimitError(where ? `${where}: ${error.message}` : error.message);
  // Firefox names its stack overflow differently.
  if (!(error instanceof RangeError || (error instanceof Error && error.name === "InternalError")))
    throw error;
  if (/stack|recursion/i.test(error.message))
    return overflowFault(placesOf(run.frame), run.frame?.template.name ?? "");
  throw new LimitError(`${where}: A template makes a value that is past the limit of what can be held.`);
}
