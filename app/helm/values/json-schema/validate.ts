// Helm's verdict depends on Go's regular expressions and on which draft asserts what, and people search for its
// wording; no validator for JavaScript gives these.
import { getOrInsert } from "../../../collections/get-or-insert.ts";
import { toJson, type GoMap } from "../../../gotemplate/value.ts";
import { LimitError } from "../../../errors/input.ts";
import { field, isObject, listAt, type Json, type JsonObject } from "../../../json/value.ts";
import { toText } from "../../../text/encoding.ts";
import { firstMatch } from "../../../sprig/regex-engine.ts";
import { basicComplaint, complaintsByType, quoted, quotedList } from "./assertions.ts";
import { SchemaDocument, SchemaError } from "./document.ts";

interface Failure {
  /** A JSON pointer into the values. */
  at: string;
  message: string;
  causes: Failure[];
}

const MAX_CHECKS = 2_000_000;
const documents = new WeakMap<Uint8Array, SchemaDocument>();

/** One value against one schema. */
class Check {
  readonly failures: Failure[] = [];
  /** The keys or indexes that some keyword has looked at, for `unevaluatedProperties` and `unevaluatedItems`. */
  private readonly evaluated = new Set<string | number>();

  constructor(
    private readonly run: { document: SchemaDocument; checks: number },
    private readonly schema: Json | undefined,
    private readonly value: Json,
    private readonly at: string,
    /** The schemas that led here without a step into the value. */
    private readonly outer: readonly Json[] = [],
  ) {
    if (++run.checks > MAX_CHECKS)
      throw new LimitError("values.schema.json takes more than the limit of 2 million checks.");
    if (schema === false) this.fail("false schema");
    else if (isObject(schema) && outer.includes(schema)) this.fail("references form a cycle");
    else if (isObject(schema)) this.apply(schema);
  }

  private fail(message: string, causes: Failure[] = []): void {
    this.failures.push({ at: this.at, message, causes });
  }

  private against(schema: Json | undefined): Failure[] {
    const check = new Check(this.run, schema, this.value, this.at, [...this.outer, this.schema ?? null]);
    if (check.failures.length === 0) for (const key of check.evaluated) this.evaluated.add(key);
    return check.failures;
  }

  private inside(key: string | number, value: Json | undefined, schema: Json | undefined): Failure[] {
    const token = String(key).replaceAll("~", "~0").replaceAll("/", "~1");
    return new Check(this.run, schema, value ?? null, `${this.at}/${token}`).failures;
  }

  private require(key: string | number, value: Json | undefined, schema: Json | undefined): void {
    if (schema === undefined) return;
    this.evaluated.add(key);
    this.failures.push(...this.inside(key, value, schema));
  }

  private apply(schema: JsonObject): void {
    const { value } = this;
    const { draft, targets } = this.run.document;
    const target = targets.get(schema);
    // Before draft 2019, whatever stands beside a reference is ignored.
    const isOnlyReference = target !== undefined && draft < 2019;
    const basic = isOnlyReference ? undefined : basicComplaint(schema, value, draft);
    if (basic) return this.fail(basic);
    const referred = target === undefined ? [] : this.against(target);
    if (referred.length > 1) this.fail("validation failed", referred);
    else this.failures.push(...referred);
    if (isOnlyReference) return;
    for (const complaint of complaintsByType(schema, value, draft)) this.fail(complaint);
    if (isObject(value)) this.applyToProperties(schema, value);
    if (Array.isArray(value)) this.applyToItems(schema, value);
    this.applyLogic(schema);
    const rest = Array.isArray(value) ? schema.unevaluatedItems : schema.unevaluatedProperties;
    if (rest === undefined || draft < 2019) return;
    for (const [key, item] of Array.isArray(value)
      ? value.entries()
      : Object.entries(isObject(value) ? value : {}))
      if (!this.evaluated.has(key)) this.require(key, item, rest);
  }

  private applyToProperties(schema: JsonObject, value: JsonObject): void {
    const { draft } = this.run.document;
    const patterns = Object.entries(isObject(schema.patternProperties) ? schema.patternProperties : {});
    const refused: string[] = [];
    for (const [key, item] of Object.entries(value)) {
      const matching = patterns.filter(([pattern]) => firstMatch(pattern, key)).map(([, inner]) => inner);
      const schemas = [field(schema.properties, key), ...matching].filter((inner) => inner !== undefined);
      for (const inner of schemas) this.require(key, item, inner);
      if (schemas.length === 0 && schema.additionalProperties === false) refused.push(key);
      else if (schemas.length === 0) this.require(key, item, schema.additionalProperties);

      const badName =
        schema.propertyNames === undefined || draft < 6
          ? []
          : new Check(this.run, schema.propertyNames, key, "").failures;
      if (badName.length > 0) this.fail(`invalid propertyName ${quoted(key)}`, badName);
      for (const dependent of [
        field(schema.dependencies, key),
        draft >= 2019 ? field(schema.dependentSchemas, key) : undefined,
      ])
        if (dependent !== undefined) this.failures.push(...this.against(dependent));
    }
    if (refused.length > 0) this.fail(`additional properties ${quotedList(refused)} not allowed`);
  }

  private applyToItems(schema: JsonObject, items: Json[]): void {
    const { draft } = this.run.document;
    const leading = listAt(schema, draft < 2020 ? "items" : "prefixItems");
    const rest = Array.isArray(schema.items) ? schema.additionalItems : schema.items;
    for (const [index, item] of items.entries()) this.require(index, item, leading[index] ?? rest);
    if (schema.contains === undefined || draft < 6) return;
    const verdicts = items.map((item, index) => this.inside(index, item, schema.contains));
    const count = verdicts.filter((verdict) => verdict.length === 0).length;
    const { minContains = 1, maxContains = Infinity } = draft < 2019 ? {} : schema;
    if (count < Number(minContains))
      this.fail(
        count > 0 ? "too few items match contains schema" : "no items match contains schema",
        verdicts.flat(),
      );
    if (count > Number(maxContains)) this.fail("too many items match contains schema");
  }

  private applyLogic(schema: JsonObject): void {
    if (schema.not !== undefined && this.against(schema.not).length === 0) this.fail("'not' failed");
    for (const keyword of ["allOf", "anyOf", "oneOf"]) {
      if (schema[keyword] === undefined) continue;
      const verdicts = listAt(schema, keyword).map((inner) => this.against(inner));
      const passed = verdicts.flatMap((verdict, index) => (verdict.length === 0 ? index : []));
      if (passed.length < (keyword === "allOf" ? verdicts.length : 1))
        this.fail(`'${keyword}' failed${keyword === "oneOf" ? ", none matched" : ""}`, verdicts.flat());
      else if (keyword === "oneOf" && passed.length > 1)
        this.fail(`'oneOf' failed, subschemas ${passed[0]}, ${passed[1]} matched`);
    }
    if (schema.if !== undefined && this.run.document.draft >= 7)
      this.failures.push(...this.against(this.against(schema.if).length === 0 ? schema.then : schema.else));
  }
}

function describe({ at, message, causes }: Failure): string[] {
  return [`- at ${quoted(at)}: ${message}`, ...causes.flatMap(describe).map((line) => `  ${line}`)];
}

/** The lines of Helm's complaint, if it has one. Throws NotLoaded for a pattern that needs re2js. */
export function validateValues(schema: Uint8Array, values: GoMap): string[] {
  try {
    const document = getOrInsert(
      documents,
      schema,
      () => new SchemaDocument(JSON.parse(toText(schema)) as Json),
    );
    return new Check({ document, checks: 0 }, document.root, toJson(values), "").failures.flatMap(describe);
  } catch (error) {
    if (error instanceof RangeError) throw new LimitError("values.schema.json is nested too deeply.");
    if (error instanceof SchemaError || error instanceof SyntaxError || error instanceof URIError)
      return [error.message];
    throw error;
  }
}
