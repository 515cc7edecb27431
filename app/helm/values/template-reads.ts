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
/** By variable, and "." for the dot. */
type Scope = Map<string, Places>;

const TESTS = new Set(["not", "empty", "kindIs", "kindOf", "typeIs", "typeOf"]);
const CHOICES = new Set(["and", "or", "default", "coalesce", "required", "ternary"]);
const SELECTORS = new Set(["index", "get", "hasKey", "dig", "pluck"]);
/** Helm's own methods on `.Values`. */
const METHODS = new Set(["Table", "YAML", "PathValue", "Encode"]);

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
    const scope = new Map(outer);
    for (const statement of body) {
      if (statement.kind === "action") {
        const places = this.pipeline(statement.pipeline, scope);
        if (statement.pipeline.variables.length === 0) this.useWhole(places);
      } else if (statement.kind === "template") {
        this.reads.calls.push(statement.name);
        if (statement.pipeline) this.useWhole(this.pipeline(statement.pipeline, scope));
      } else if ("body" in statement) {
        const inner = new Map(scope);
        const places = this.pipeline(statement.pipeline, inner);
        if (statement.kind === "range") this.useWhole(places);
        this.statements(statement.otherwise ?? [], inner);
        if (statement.kind !== "if") inner.set(".", statement.kind === "with" ? places : []);
        this.statements(statement.body, inner);
      }
    }
  }

  private useWhole(places: Places): void {
    for (const place of places) if (place !== "context") this.reads.whole.push(place);
  }

  private pipeline({ commands, variables, assigns }: Pipeline, scope: Scope): Places {
    let places: Places | undefined;
    for (const command of commands) places = this.command(command, places, scope);
    // An assignment reaches the blocks around it and the next turn of a loop, where it is not followed.
    if (assigns) this.useWhole(places ?? []);
    else for (const variable of variables) scope.set(variable, places ?? []);
    return places ?? [];
  }

  private command({ head, args }: Command, piped: Places | undefined, scope: Scope): Places {
    const given = [...args.map((operand) => this.operand(operand, scope)), ...(piped ? [piped] : [])];
    if (head.kind !== "function") {
      this.useWhole(given.flat());
      return this.operand(head, scope);
    }
    const { name } = head;
    if (TESTS.has(name)) return [];
    if (CHOICES.has(name)) return given.flat();
    if (SELECTORS.has(name)) return this.selector(name, args, given);
    // A file that is included by its path is one of the chart's own, and is read as such.
    if (name === "include" && !mentionsBasePath(args[0])) this.reads.calls.push(textOf(args[0]));
    const places = given.flat();
    this.useWhole(/^(to|mustTo)[A-Z]/.test(name) && places.includes("context") ? [[]] : places);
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
    return typeof from === "string" ? (scope.get(from) ?? []) : this.operand(from, scope);
  }

  /** A field called Values is taken for the chart's, however a helper came by the context that holds it. */
  private select(from: Places, fields: readonly string[]): Places {
    if (fields.length === 0) return from;
    const top = fields.indexOf("Values");
    const paths = from.flatMap((place) => (place === "context" ? [] : [[...place, ...fields]]));
    if (top >= 0) paths.push(fields.slice(top + 1));
    const places = paths.map((path) => (path[0] === "AsMap" ? path.slice(1) : path));
    if (places.some(([first = ""]) => METHODS.has(first))) this.useWhole([[]]);
    this.reads.named.push(...places);
    return places;
  }
}

/** What is handed to a helper counts as read whole, so each body can be read by itself. */
export function readsOf(body: readonly Statement[], isHelper: boolean): Reads {
  const reader = new Reader();
  const context: Places = isHelper ? [] : ["context"];
  reader.statements(
    body,
    new Map([
      [".", context],
      ["$", context],
    ]),
  );
  return reader.reads;
}
