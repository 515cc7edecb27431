import type { Statement } from "./nodes.ts";
import { type ParsedText, isBlank } from "./parser.ts";

export interface Source {
  /** As errors name it. */
  name: string;
  text: string;
  /** Where a person finds the text, unless it was made during the run. */
  file: string | undefined;
}

export interface Template {
  name: string;
  source: Source;
  body: readonly Statement[];
}

/** Templates by name. What is added to a set with a parent hides the parent's, and leaves it as it was. */
export class TemplateSet {
  private readonly own = new Map<string, Template>();

  constructor(private readonly parent?: TemplateSet) {}

  get(name: string): Template | undefined {
    return this.own.get(name) ?? this.parent?.get(name);
  }

  /** Adds a text's definitions, and gives the text's own template. Later ones win. */
  add(name: string, parsed: ParsedText, file?: string): Template {
    const source = { name, text: parsed.text, file };
    const template = { name, source, body: parsed.body };
    this.define(template);
    for (const [defined, body] of parsed.definitions) this.define({ name: defined, source, body });
    return template;
  }

  private define(template: Template): void {
    if (!this.get(template.name) || !isBlank(template.body)) this.own.set(template.name, template);
  }
}
