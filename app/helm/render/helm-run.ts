import { type Chance, type Frame, type Run, placeOf } from "../../gotemplate/frame.ts";
import type { Environment } from "../../gotemplate/functions.ts";
import type { Limiter } from "../../gotemplate/limiter.ts";
import type { Inputs } from "../../gotemplate/reuse/inputs.ts";
import { type Recording, stopRecording } from "../../gotemplate/reuse/recording.ts";
import type { TemplateSet } from "../../gotemplate/template-set.ts";
import { type Allowance, type Place, Trace } from "../../gotemplate/trace.ts";
import type { GoList, GoMap } from "../../gotemplate/value.ts";
import type { ClusterQuestion, RenderContext } from "../types.ts";
import { clock, realBytes, seededBytes } from "./chance.ts";

export type Question = Omit<ClusterQuestion, "askedAt" | "template">;

interface Asked {
  question: Question;
  /** The innermost that is in a file. */
  place: Place | undefined;
}

/** What the runs of one render share. */
export interface Render {
  context: RenderContext;
  functions: Run["functions"];
  templates: TemplateSet;
  inputs: Inputs;
  limiter: Limiter;
  allowance: Allowance;
}

/** The run of one of a chart's templates, with what Helm's own functions need. */
export class HelmRun implements Run {
  readonly randomness: Run["randomness"];

  readonly functions: Run["functions"];
  limiter: Limiter;
  readonly inputs: Inputs | undefined;
  trace: Trace;
  templates: TemplateSet;
  frame: Frame | undefined = undefined;
  recording: Recording | undefined = undefined;
  /** How deep each name is being included within itself. */
  readonly includes = new Map<string, number>();
  /** Each template has its own seed, so switching one on does not change what another draws. */
  readonly chance: Chance;
  private readonly clock: Run["now"];

  constructor(
    readonly render: Render,
    templateName: string,
  ) {
    this.randomness = render.context.randomness;
    const { later } = render.context;
    this.clock = clock(this.randomness, later);
    this.chance = { seed: later ? `${templateName} later` : templateName, taken: 0 };
    this.functions = render.functions;
    this.templates = render.templates;
    this.limiter = render.limiter;
    this.trace = new Trace(render.allowance);
    // With a real clock, no two runs need give the same.
    this.inputs = this.randomness === "seeded" ? render.inputs : undefined;
  }

  now(): number {
    this.chance.taken++;
    return this.clock();
  }

  randomBytes(count: number): Uint8Array {
    if (this.randomness === "seeded") return seededBytes(this.chance, count);
    this.chance.taken += count;
    return realBytes(count);
  }

  willChange(collection: GoMap | GoList): void {
    if (this.inputs?.noteChange(collection)) stopRecording(this);
  }
}

/** Helm's functions are only ever called in Helm's runs. */
export function helmRun(environment: Environment): HelmRun {
  return environment as HelmRun;
}

export function noteQuestion(environment: Environment, question: Question): void {
  const { trace, frame: innermost } = helmRun(environment);
  let frame = innermost;
  while (frame && frame.template.source.file === undefined) frame = frame.caller;
  trace.remark({ question, place: frame && placeOf(frame) } satisfies Asked);
}

export function questionsAskedIn({ trace }: HelmRun): readonly Asked[] {
  return trace.remarks as Asked[];
}
