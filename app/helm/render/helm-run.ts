import { type Run, placesOf } from "../../gotemplate/frame.ts";
import type { Environment } from "../../gotemplate/functions.ts";
import type { Place } from "../../gotemplate/trace.ts";
import type { ClusterQuestion, RenderContext } from "../types.ts";

export type Question = Omit<ClusterQuestion, "askedAt" | "template">;

/** The run of one of a chart's templates, with what Helm's own functions need. */
export interface HelmRun extends Run {
  context: RenderContext;
  /** How deep each name is being included within itself. */
  includes: Map<string, number>;
  questions: { question: Question; places: Place[] }[];
}

/** Helm's functions are only ever called in Helm's runs. */
export function helmRun(environment: Environment): HelmRun {
  return environment as HelmRun;
}

const MAX_QUESTIONS = 1000;

export function noteQuestion(environment: Environment, question: Question): void {
  const { questions, frame } = helmRun(environment);
  if (questions.length < MAX_QUESTIONS) questions.push({ question, places: placesOf(frame) });
}
