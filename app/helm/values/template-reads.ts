// Which values a template may read, whichever way its conditions go. Where it cannot tell, it says that they are read.
import type { Command, Operand, Pipeline, Selection, Statement } from "../../gotemplate/nodes.ts";

/** Keys from the top of `.Values`. */
export type Path = readonly string[];

export interface Reads {
  /** Selected or tested, which says nothing of the keys below. */
  named: Path[];
  /** Printed, ranged over or handed to a function, with all that is below. */
  whole: Path[];
  /** Whether a key at the top is picked by a name that is only known when it runs. */
  picksByName: boolean;
  /** Its string constants, which may be keys, or templates for `tpl`. */
  texts: string[];
  /** The templates that it includes; undefined for a name that is computed. */
  calls: (string | undefined)[];
}

/** What an expression may stand for: places in the values, or the top of the template's context. */
type Places = (Path | "context")[];
/** The variables in force, the latest first; "." is the dot. */
interface Scope {
  name: string;
  places: Places;
  outer?: Scope;
}

const NOWHERE: Places = [];

const TESTS = new Set(["not", "empty", "kindIs", "kindOf", "typeIs", "typeOf"]);
const CHOICES = new Set(["and", "or", "default", "coalesce", "required", "ternary"]);
const SELECTORS = new Set(["index", "get", "hasKey", "dig", "pluck"]);
/** Helm's own methods on `.Values`. */
const METHODS = new Set(["AsMap", "Table", "YAML", "PathValue", "Encode"]);

function textOf(operand: Operand | undefined): string | undefined {
  return operand?.kind === "constant" && typeof operand.value === "string" ? operand.value : undefined;
}

function mentionsBasePath(operand: Operand | undefined): boolean {
  if (operand?.kind === "selection") return operand.fields.includes("BasePath");
  return operand?.kind === "pipeline" && operand.commands.some(({ args }) => args.some(mentionsBasePath));
}

class Reader {
  readonly reads: Reads = { named: [], whole: [], picksByName: false, texts: [], calls: [] };

  statements(body: readonly Statement[], outer: Scope): void {
    let scope = outer;
    for (const statement of body) {
      if (statement.kind === "template") this.reads.calls.push(statement.name);
      if (!("pipeline" in statement) || !statement.pipeline) continue;
      const { variables, assigns } = statement.pipeline;
      const places = this.pipeline(statement.pipeline, scope);
      const inner = assigns
        ? scope
        : variables.reduce((rest, name) => ({ name, places, outer: rest }), scope);
      if (!("body" in statement)) {
        if (variables.length === 0) this.useWhole(places);
        scope = inner;
        continue;
      }
      if (statement.kind === "range") this.useWhole(places);
      if (statement.otherwise) this.statements(statement.otherwise, inner);
      const dot = { name: ".", places: statement.kind === "with" ? places : NOWHERE, outer: inner };
      this.statements(statement.body, statement.kind === "if" ? inner : dot);
    }
  }

  private useWhole(places: Places): void {
    for (const place of places) if (place !== "context") this.reads.whole.push(place);
  }

  private pipeline({ commands, assigns }: Pipeline, scope: Scope): Places {
    let places: Places | undefined;
    for (const command of commands) places = this.command(command, places, scope);
    // An assignment reaches the blocks around it and the next turn of a loop, where it is not followed.
    if (assigns) this.useWhole(places ?? NOWHERE);
    return places ?? NOWHERE;
  }

  private command({ head, args }: Command, piped: Places | undefined, scope: Scope): Places {
    if (head.kind !== "function" && args.length === 0 && !piped) return this.operand(head, scope);
    const given = args.map((operand) => this.operand(operand, scope));
    if (piped) given.push(piped);
    const places = NOWHERE.concat(...given);
    if (head.kind !== "function") {
      this.useWhole(places);
      return this.operand(head, scope);
    }
    const { name } = head;
    if (TESTS.has(name)) return [];
    if (CHOICES.has(name)) return places;
    if (SELECTORS.has(name)) return this.selector(name, args, given);
    // A file that is included by its path is one of the chart's own, and is read as such.
    if (name === "include" && !mentionsBasePath(args[0])) this.reads.calls.push(textOf(args[0]));
    this.useWhole(places.includes("context") && /^(to|mustTo)[A-Z]/.test(name) ? [[]] : places);
    return [];
  }

  private selector(name: string, args: readonly Operand[], given: Places[]): Places {
    const keyCount = name === "dig" ? given.length - 2 : name === "pluck" ? 1 : undefined;
    const keys = given.map((_, index) => textOf(args[index]));
    const [from, path] =
      keyCount === undefined
        ? [given[0] ?? [], keys.slice(1)]
        : [given.slice(keyCount).flat(), keys.slice(0, keyCount)];
    const known = path.includes(undefined) ? path.slice(0, path.indexOf(undefined)) : path;
    const places = this.select(
      from,
      known.filter((key) => key !== undefined),
    );
    if (known.length === path.length && name !== "dig") return name === "hasKey" ? [] : places;
    const below = places.filter((place) => place.length > 0);
    this.reads.picksByName ||= below.length < places.length;
    this.useWhole(below);
    return [];
  }

  private operand(operand: Operand, scope: Scope): Places {
    if (operand.kind === "pipeline") return this.pipeline(operand, scope);
    if (operand.kind === "selection") return this.select(this.start(operand, scope), operand.fields);
    const text = textOf(operand);
    if (text !== undefined) this.reads.texts.push(text);
    return [];
  }

  private start({ from }: Selection, scope: Scope): Places {
    if (typeof from !== "string") return this.operand(from, scope);
    let found: Scope | undefined = scope;
    while (found && found.name !== from) found = found.outer;
    return found?.places ?? NOWHERE;
  }

  /** A field called Values is taken for the chart's, however a helper came by the context that holds it. */
  private select(from: Places, fields: readonly string[]): Places {
    if (fields.length === 0) return from;
    const top = fields.indexOf("Values");
    const places: Path[] = [];
    for (const place of from) if (place !== "context") places.push(place.concat(fields));
    if (top >= 0) places.push(fields.slice(fields[top + 1] === "AsMap" ? top + 2 : top + 1));
    for (const path of places) if (METHODS.has(path[0] ?? "")) this.useWhole([[]]);
    this.reads.named.push(...places);
    return places;
  }
}

/** What is handed to a helper counts as read whole, so each body can be read by itself. */
export function readsOf(body: readonly Statement[], isHelper: boolean): Reads {
  const reader = new Reader();
  const context: Places = isHelper ? [] : ["context"];
  reader.statements(body, { name: ".", places: context, outer: { name: "$", places: context } });
  return reader.reads;
}
