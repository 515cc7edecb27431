import { execute, findTemplate } from "../../gotemplate/execute.ts";
import { type Run, placesOf } from "../../gotemplate/frame.ts";
import { GoError } from "../../gotemplate/functions.ts";
import { firstError, parse } from "../../gotemplate/parser.ts";
import { type Source, type Template, TemplateSet } from "../../gotemplate/template-set.ts";
import { type Place as Offset, Trace } from "../../gotemplate/trace.ts";
import type { Value } from "../../gotemplate/value.ts";
import { clock, seededSource } from "../../helm/render/chance.ts";
import { linesOf } from "../../helm/render/locations.ts";
import { type Place, RepositoryError } from "../../repository/place.ts";
import { type Reading, Refusal } from "./reading.ts";
import type { Passage } from "./yaml.ts";

const MAX_NESTING = 100;

/** The run of one template, with what helmfile's own functions need. */
export class HelmfileRun implements Run {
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
    readonly functions: Run["functions"],
    readonly reading: Reading,
    /** What the paths in a template are relative to. */
    readonly folder: string,
    private readonly start: Place,
  ) {
    this.limiter = reading.limiter;
    this.randomBytes = seededSource(start.file);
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
