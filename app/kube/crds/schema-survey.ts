import { ByIdentity } from "../../collections/by-identity.ts";
import type { Field } from "../field.ts";
import { hasOnlyType, itemsOf, type Schema, typeOf, valuesOf } from "../schema.ts";
import type { FieldProblem } from "../types.ts";
import { checkKeywords, unsupportedKeyword } from "./schema-keywords.ts";
import { checkJunctors, checkStructure, JUNCTOR_LISTS, type Level } from "./structural.ts";

/** A schema within a schema. */
export interface SchemaNode {
  schema: Schema;
  field: Field;
}

export interface RuledNode extends SchemaNode {
  isResource: boolean;
  /** The lists and maps that it is inside, outermost first. */
  within: SchemaNode[];
}

/** All that one walk over a CRD's schema finds. */
interface Survey {
  /** Faults that any schema is refused for. */
  keywords: FieldProblem[];
  /** Why it is not structural. */
  structure: FieldProblem[];

  defaults: SchemaNode[];
  ruled: RuledNode[];
}

const surveys = new ByIdentity<Schema, Survey>();

/** Unless `allDefaults` is set, the survey leaves out a default that plainly fits, as most do. */
export function surveySchema(schema: Schema, field: Field, minor: number, allDefaults = false): Survey {
  const variant = `${minor} ${allDefaults} ${field.name}`;
  return surveys.get(schema, () => new Surveyor(minor, allDefaults).survey(schema, field), variant);
}

/** Schemas with nothing to report anywhere inside. Generated CRDs repeat their blocks, and the YAML reader shares them. */
const unremarkableSchemas = new Map<string, WeakSet<Schema>>();

class Surveyor {
  private readonly found: Survey = { keywords: [], structure: [], defaults: [], ruled: [] };
  private readonly within: SchemaNode[] = [];
  /** Set when a keyword keeps the server from even asking whether the schema is structural. */
  private unsupported = false;

  private readonly unremarkable: WeakSet<Schema>;

  constructor(
    private readonly minor: number,
    private readonly allDefaults: boolean,
  ) {
    const key = `${minor} ${allDefaults}`;
    this.unremarkable = unremarkableSchemas.get(key) ?? new WeakSet();
    unremarkableSchemas.set(key, this.unremarkable);
  }

  survey(schema: Schema, field: Field): Survey {
    this.visit(schema, field, "root");
    const sorted = this.found.structure.sort((a, b) => (a.message < b.message ? -1 : 1));
    return { ...this.found, structure: this.unsupported ? [] : sorted };
  }

  /** A schema under allOf, anyOf, oneOf or not has no level: its structure is checked from above. */
  private visit(schema: Schema, field: Field, level: Level | undefined): void {
    const isInner = level === "field" || level === "item";
    if (isInner && (isPlainScalar(schema) || this.unremarkable.has(schema))) return;
    const before = this.remarks;
    this.inspect(schema, field, level);
    if (isInner && this.remarks === before) this.unremarkable.add(schema);
  }

  private get remarks(): number {
    const { keywords, structure, defaults, ruled } = this.found;
    return keywords.length + structure.length + defaults.length + ruled.length;
  }

  private inspect(schema: Schema, field: Field, level: Level | undefined): void {
    const { found } = this;
    const before = found.keywords.length;
    checkKeywords(schema, field, this.minor, found.keywords);
    if (found.keywords.length > before && unsupportedKeyword(schema)) this.unsupported = true;
    if (level) {
      checkStructure(schema, field, level, found.structure);
      this.note(schema, field, level);
    }
    const { properties } = schema;
    if (properties) {
      const inside = field.next("properties");
      for (const key in properties) this.visit(properties[key] as Schema, inside.key(key), level && "field");
    }
    if (schema.items) this.visitElements(itemsOf(schema), { schema, field }, "items", level && "item");
    if (schema.additionalProperties)
      this.visitElements(valuesOf(schema), { schema, field }, "additionalProperties", level && "field");
    if (schema.allOf ?? schema.anyOf ?? schema.oneOf ?? schema.not) this.visitJunctors(schema, field, level);
  }

  private visitElements(
    schema: Schema | undefined,
    parent: SchemaNode,
    keyword: string,
    level: Level | undefined,
  ): void {
    if (!schema) return;
    this.within.push(parent);
    this.visit(schema, parent.field.next(keyword), level);
    this.within.pop();
  }

  private visitJunctors(schema: Schema, field: Field, level: Level | undefined): void {
    if (level) checkJunctors(schema, field, level, this.found.structure);
    if (schema.not) this.visit(schema.not, field.next("not"), undefined);
    for (const keyword of JUNCTOR_LISTS)
      schema[keyword]?.forEach((each, index) => this.visit(each, field.child(keyword, index), undefined));
  }

  private note(schema: Schema, field: Field, level: Level): void {
    const { found } = this;
    if (schema.default !== undefined && (this.allDefaults || !plainlyFits(schema)))
      found.defaults.push({ schema, field });
    if (schema["x-kubernetes-validations"]) {
      const isResource = level === "root" || schema["x-kubernetes-embedded-resource"] === true;
      found.ruled.push({ schema, field, isResource, within: [...this.within] });
    }
  }
}

/** Half of all schemas. */
function isPlainScalar(schema: Schema): boolean {
  return (
    (schema.type === "string" || schema.type === "boolean") && !("default" in schema) && hasOnlyType(schema)
  );
}

function plainlyFits(schema: Schema): boolean {
  const isScalar = typeof schema.default !== "object" && typeOf(schema.default) === schema.type;
  return isScalar && hasOnlyType(schema);
}
