import { type Run, placeOf } from "../../gotemplate/frame.ts";
import type { Environment } from "../../gotemplate/functions.ts";
import type { Place } from "../../gotemplate/trace.ts";
import type { ClusterQuestion, RenderContext } from "../types.ts";

export type Question = Omit<ClusterQuestion, "askedAt" | "template">;

interface Asked {
  question: Question;
  /** The innermost that is in a file. */
  place: Place | undefined;
}

/** The run of one of a chart's templates, with what Helm's own functions need. */
export interface HelmRun extends Run {
  context: RenderContext;
  /** How deep each name is being included within itself. */
  includes: Map<string, number>;
  /** The file of each text that `.Files.Get` has given, for a `tpl` that runs it. */
  filesByText: Map<string, string | undefined>;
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
