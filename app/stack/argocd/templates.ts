// The two styles of an ApplicationSet's templates: `{{path.basename}}`, and Go's with `goTemplate`.
import { LimitError } from "../../errors/input.ts";
import { BUILTINS } from "../../gotemplate/builtins.ts";
import { execute } from "../../gotemplate/execute.ts";
import { ExecError } from "../../gotemplate/frame.ts";
import { fn, GoError } from "../../gotemplate/functions.ts";
import { Limiter } from "../../gotemplate/limiter.ts";
import { firstError, parse } from "../../gotemplate/parser.ts";
import { TemplateSet } from "../../gotemplate/template-set.ts";
import { Trace } from "../../gotemplate/trace.ts";
import { fromJson } from "../../gotemplate/value.ts";
import { clock, seededSource } from "../../helm/render/chance.ts";
import { FORMATS } from "../../helm/render/formats.ts";
import { field, isObject, type Json, type JsonObject, textsAt } from "../../json/value.ts";
import { wordAt } from "../../repository/documents.ts";
import { type Place, RepositoryError } from "../../repository/place.ts";
import { SPRIG } from "../../sprig/all.ts";

/** Argo CD's `normalize`. */
export function normalized(name: string): string {
  return name
    .toLowerCase()
    .replace(/[^-a-z0-9.]/g, "-")
    .slice(0, 253)
    .replace(/^[-.]+|[-.]+$/g, "");
}

const FUNCTIONS = new Map(
  Object.entries({
    ...BUILTINS,
    ...SPRIG,
    ...FORMATS,
    normalize: fn(["string"], normalized),
    slugify: fn(["...any"], (given) => {
      const slug = String(given.at(-1))
        .toLowerCase()
        .replace(/[^a-z0-9]+/g, "-")
        .replace(/^-|-$/g, "");
      const limit = given.length > 1 ? Number(given[0]) : 50;
      const cutsAtWord = given.length < 3 || given[1] === true;
      return cutsAtWord && slug.length > limit
        ? slug
            .slice(0, limit + 1)
            .replace(/-[^-]*$/, "")
            .slice(0, limit)
        : slug.slice(0, limit);
    }),
  }),
);

export class Templates {
  readonly areGo: boolean;
  private readonly refusesMissingKeys: boolean;
  private readonly limiter = new Limiter();

  constructor(spec: Json) {
    this.areGo = field(spec, "goTemplate") === true;
    this.refusesMissingKeys = textsAt(spec, "goTemplateOptions").includes("missingkey=error");
  }

  /** Every string and key is a template of its own. */
  fill(value: Json, parameters: JsonObject, placeOf: (...path: (string | number)[]) => Place): Json {
    const inner = (child: Json, step: string | number): Json =>
      this.fill(child, parameters, (...path) => placeOf(step, ...path));
    if (Array.isArray(value)) return value.map(inner);
    if (isObject(value))
      return Object.fromEntries(
        Object.entries(value).map(([key, child = null]) => [inner(key, key), inner(child, key)]),
      );
    if (typeof value !== "string" || !value.includes("{{")) return value;
    if (!this.areGo)
      return value.replace(/\{\{(.*?)\}\}/g, (tag, name: string) =>
        field(parameters, name.trim()) === undefined ? tag : wordAt(parameters, name.trim()),
      );
    try {
      return this.run(value, parameters);
    } catch (error) {
      if (error instanceof GoError || error instanceof LimitError || error instanceof RangeError)
        throw new RepositoryError(placeOf(), error instanceof ExecError ? error.problem : error.message);
      throw error;
    }
  }

  private run(text: string, parameters: JsonObject): string {
    const parsed = parse(text);
    const error = firstError(parsed, FUNCTIONS);
    if (error) throw new GoError(error.message);
    const templates = new TemplateSet();
    return execute(templates.add("", parsed), fromJson(parameters), {
      functions: FUNCTIONS,
      templates,
      trace: new Trace(),
      frame: undefined,
      inputs: undefined,
      recording: undefined,
      willChange: () => {},
      limiter: this.limiter,
      refusesMissingKeys: this.refusesMissingKeys,
      randomness: "seeded",
      randomBytes: seededSource(text),
      now: clock("seeded"),
    }).text;
  }
}

/** Parameters as the older style has them: `a.b`, and every value a string. */
export function flattened(value: Json, prefix = ""): JsonObject {
  if (typeof value !== "object" || value === null) return { [prefix]: wordAt(value) };
  const entries = Object.entries(value).flatMap(([key, child = null]) =>
    Object.entries(flattened(child, prefix ? `${prefix}.${key}` : key)),
  );
  return Object.fromEntries(entries);
}
