// Runs helmfile's templates, and follows their output back to the lines that wrote it.
import { execute, findTemplate } from "../../gotemplate/execute.ts";
import { ExecError, type Run, placesOf } from "../../gotemplate/frame.ts";
import { GoError } from "../../gotemplate/functions.ts";
import { firstError, parse } from "../../gotemplate/parser.ts";
import { type Source, type Template, TemplateSet } from "../../gotemplate/template-set.ts";
import { type Output, type Place as Offset, Trace } from "../../gotemplate/trace.ts";
import type { Value } from "../../gotemplate/value.ts";
import { clock, randomSource } from "../../helm/render/chance.ts";
import { sourceOfLine } from "../../helm/render/line-sources.ts";
import { linesOf } from "../../helm/render/locations.ts";
import { LimitError } from "../../errors/input.ts";
import { type Place, RepositoryError } from "../../repository/place.ts";
import { entriesOf, inFolder } from "../../repository/repository.ts";
import { FUNCTIONS } from "./functions.ts";
import { textOfFile } from "./paths.ts";
import { type Reading, Refusal } from "./reading.ts";
import { type Passage, passageOf } from "./yaml.ts";

const MAX_NESTING = 100;

export class HelmfileRun implements Run {
  readonly functions = FUNCTIONS;
  readonly templates = new TemplateSet();
  readonly trace = new Trace();
  readonly randomness = "seeded";
  readonly now = clock("seeded");
  readonly randomBytes: Run["randomBytes"];
  readonly limiter: Run["limiter"];
  readonly refusesMissingKeys = true;
  readonly inputs = undefined;
  readonly recording = undefined;
  frame: Run["frame"];
  private readonly passages = new Map<Source, Passage>();
  private nesting = 0;

  constructor(
    readonly reading: Reading,
    /** What the paths in a template are relative to. */
    readonly folder: string,
    private readonly start: Place,
  ) {
    this.limiter = reading.limiter;
    this.randomBytes = randomSource("seeded", start.file);
  }

  willChange(): void {}

  /** The innermost running action that is in a file. */
  get place(): Place {
    return this.placeOf(...placesOf(this.frame));
  }

  placeOf(...offsets: (Offset | undefined)[]): Place {
    const found = offsets.find((offset) => offset && this.passages.has(offset.source));
    const passage = found && this.passages.get(found.source);
    return passage?.placeOf(linesOf(passage).lineAt(found?.at ?? 0)) ?? this.start;
  }

  add(passage: Passage): Template {
    const parsed = parse(passage.text);
    const error = firstError(parsed, this.functions);
    if (error) throw new Refusal(passage.placeOf(linesOf(passage).lineAt(error.at)), error.message);
    const { file } = passage.placeOf(1);
    const template = this.templates.add(file, parsed, file);
    this.passages.set(template.source, passage);
    return template;
  }

  include(name: string, data: Value): string {
    const template = findTemplate(name, this);
    if (!template) throw new GoError(`no template "${name}"`);
    return this.nested(template, data);
  }

  tpl(text: string, data: Value): string {
    this.limiter.step(text.length / 16);
    const parsed = parse(text);
    const error = firstError(parsed, this.functions);
    if (error) throw new GoError(error.message);
    return this.nested(this.templates.add("stringTemplate", parsed), data);
  }

  private nested(template: Template, data: Value): string {
    if (++this.nesting > MAX_NESTING)
      throw new RepositoryError(
        this.place,
        `templates call each other past the limit of ${MAX_NESTING} levels`,
      );
    const { text } = execute(template, data ?? undefined, this);
    this.nesting--;
    return text;
  }
}

export function render(reading: Reading, passage: Passage, folder: string, data: Value): Passage {
  if (!passage.text.includes("{{")) return passage;
  const start = passage.placeOf(1);
  const run = new HelmfileRun(reading, folder, start);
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
