// Runs helmfile's templates, and follows their output back to the lines that wrote it.
import { LimitError } from "../../errors/input.ts";
import { execute } from "../../gotemplate/execute.ts";
import { ExecError } from "../../gotemplate/frame.ts";
import type { Template } from "../../gotemplate/template-set.ts";
import type { Output } from "../../gotemplate/trace.ts";
import type { Value } from "../../gotemplate/value.ts";
import { sourceOfLine } from "../../helm/render/line-sources.ts";
import { type Place, RepositoryError } from "../../repository/place.ts";
import { entriesOf, inFolder } from "../../repository/repository.ts";
import { FUNCTIONS } from "./functions.ts";
import { textOfFile } from "./paths.ts";
import { type Reading, Refusal } from "./reading.ts";
import { HelmfileRun } from "./run.ts";
import { type Passage, passageOf } from "./yaml.ts";

export function render(reading: Reading, passage: Passage, folder: string, data: Value): Passage {
  if (!passage.text.includes("{{")) return passage;
  const start = passage.placeOf(1);
  const run = new HelmfileRun(FUNCTIONS, reading, folder, start);
  for (const { name, isFolder } of entriesOf(reading.repository, folder)) {
    const path = inFolder(folder, name);
    if (!isFolder && /^_.*\.tpl$/.test(name))
      run.add(passageOf(path, textOfFile(reading.repository, path, start)));
  }
  const output = outputOf(run.add(passage), data, run);
  return { text: output.text, placeOf: (line) => run.placeOf(sourceOfLine(output, line).place) };
}

function outputOf(template: Template, data: Value, run: HelmfileRun): Output {
  try {
    return execute(template, data, run);
  } catch (error) {
    if (error instanceof ExecError) throw new Refusal(run.placeOf(...error.places), error.problem);
    if (error instanceof RangeError)
      throw new RepositoryError(run.place, "templates call each other without end");
    throw error instanceof LimitError ? new RepositoryError(run.place, error.message) : error;
  }
}

/** A field that is a template of its own. */
export function renderText(reading: Reading, text: string, at: Place, folder: string, data: Value): string {
  return render(reading, { text, placeOf: () => at }, folder, data).text;
}
