import { byteLength } from "./bytes.ts";
import { type Environment, GoError } from "./functions.ts";
import { type Located, describe } from "./nodes.ts";
import type { Inputs } from "./reuse/inputs.ts";
import type { Recorder } from "./reuse/recording.ts";
import { quote } from "./strconv.ts";
import type { Template, TemplateSet } from "./template-set.ts";
import type { Output, Place, Span, Trace } from "./trace.ts";
import type { Value } from "./value.ts";

/** Go tells a nil that sits in a map or list (null) from no value at all (undefined), as a pipeline gives. */
export type Result = Value | undefined;

/** With the seed, the count decides what a run draws next. */
export interface Chance {
  seed: string;
  /** Random bytes and readings of the clock so far. */
  taken: number;
}

/** The execution of one top-level template. Functions get it as their environment. */
export interface Run extends Environment, Recorder {
  templates: TemplateSet;
  trace: Trace;
  /** The template call that is running. */
  frame: Frame | undefined;
  /** Without them no output is reused or kept. */
  inputs: Inputs | undefined;
  chance?: Chance;
  /** Go's `missingkey=error`. */
  refusesMissingKeys?: boolean;
}

export interface Variable {
  name: string;
  value: Result;
  span: Span | undefined;
}

export interface Frame {
  run: Run;
  template: Template;
  caller: Frame | undefined;
  variables: Variable[];
  output: Output;
  /** What `range` last took out of a list or map of interfaces, which Go's errors name by that type. */
  element: Result;
  /** Where the pipeline that is being evaluated starts, and from there the call that is being made. */
  base: number;
  at: number;
}

export class ExecError extends GoError {
  override name = "ExecError";
  /** `file:line:column` */
  readonly location: string;
  /** `executing "name" at <action>` */
  readonly activity: string;

  constructor(
    private readonly frame: Frame,
    node: Located,
    readonly problem: string,
    cause?: GoError,
  ) {
    const { name, source } = frame.template;
    const { line, column } = positionOf(source.text, frame.base + node.at);
    const location = `${source.name}:${line}:${column}`;
    const activity = `executing ${quote(name)} at <${describe(node)}>`;
    super(`template: ${location}: ${activity}: ${problem}`, { cause });
    frame.at = node.at;
    this.location = location;
    this.activity = activity;
  }

  /** Where it arose, then each call that led there. */
  get places(): Place[] {
    return placesOf(this.frame);
  }
}

/** The call that each frame is making, innermost first. */
export function placesOf(innermost: Frame | undefined): Place[] {
  const places: Place[] = [];
  for (let frame = innermost; frame; frame = frame.caller) places.push(placeOf(frame));
  return places;
}

export function placeOf({ template, base, at }: Frame): Place {
  return { source: template.source, at: base + at };
}

/** As Go counts: lines from 1, and columns in bytes from 0. */
export function positionOf(text: string, at: number): { line: number; column: number } {
  let line = 1;
  let lineStart = 0;
  for (let next; (next = text.indexOf("\n", lineStart) + 1) > 0 && next <= at; line++) lineStart = next;
  return { line, column: byteLength(text.slice(lineStart, at)) };
}
