import { LimitError } from "../errors/input.ts";
import { NONE, compact } from "./arrays.ts";
import { Lexer, ParseError } from "./lexer.ts";
import { type Reading, readCharacter, readNumber, unquote } from "./literals.ts";
import {
  type Command,
  type Constant,
  type Identifier,
  type Operand,
  type Pipeline,
  describe,
} from "./nodes.ts";
import { quote } from "./strconv.ts";

const MAX_NESTING = 500;

/** A pipeline, with all that ties it to the text around it. */
export interface Parsed {
  pipeline: Pipeline;
  functions: readonly Identifier[];
  uses: readonly string[];
}

/** Parses what stands inside one action. Each method starts on its first token and stops after its last. */
export class PipelineParser {
  /** Each function that is named, and where it first is. */
  readonly functions = new Map<string, number>();
  protected readonly lexer: Lexer;
  protected variables = ["$"];
  private nesting = 0;
  /** Where the action's pipeline starts, and what it names. */
  private base = 0;
  private named: Identifier[] = [];
  private used: string[] = [];

  constructor(source: string) {
    this.lexer = new Lexer(source);
  }

  protected fail(message: string): never {
    throw new ParseError(message, this.lexer.start);
  }

  protected unexpected(context: string): never {
    const { kind, text } = this.lexer;
    if (kind === "error") this.fail(text);
    if (kind === "keyword" || kind === "dot") this.fail(`unexpected <${text}> in ${context}`);
    this.fail(
      `unexpected ${text.length > 10 ? `${quote(text.slice(0, 10))}...` : quote(text)} in ${context}`,
    );
  }

  protected nest(change: 1 | -1): void {
    this.nesting += change;
    if (this.nesting > MAX_NESTING)
      throw new LimitError(`A template nests blocks or parentheses past the limit of ${MAX_NESTING}.`);
  }

  /** The rest of the action. Stops on its close. */
  protected actionPipeline(context: string): Parsed {
    this.base = this.lexer.start;
    this.named = [];
    this.used = [];
    const pipeline = this.pipeline(context, "}}");
    return { pipeline, functions: this.named, uses: this.used };
  }

  /** Takes a pipeline that was parsed elsewhere as standing at `base`, if its variables are declared here too. */
  protected adopt({ pipeline, functions, uses }: Parsed, base: number): boolean {
    const { variables } = this;
    for (let index = 0; index < uses.length; index++)
      if (!variables.includes(uses[index] as string)) return false;
    this.base = base;
    for (let index = 0; index < functions.length; index++) this.noteFunction(functions[index] as Identifier);
    if (pipeline.variables.length > 0) variables.push(...pipeline.variables);
    return true;
  }

  private noteFunction({ name, at }: Identifier): void {
    if (!this.functions.has(name)) this.functions.set(name, this.base + at);
  }

  /** Stops on `end`, and not after it. */
  private pipeline(context: string, end: "}}" | ")"): Pipeline {
    const { lexer } = this;
    const at = lexer.start - this.base;
    const pipeline: Pipeline = { kind: "pipeline", at, variables: NONE, assigns: false, commands: NONE };
    if (lexer.kind === "variable") this.declarations(pipeline, context);
    const commands: Command[] = [];
    while (lexer.text !== end) commands.push(this.command(context));
    if (commands.length === 0) this.fail(`missing value for ${context}`);
    const stage = commands.length > 1 ? commands.findIndex(takesNoInput) : -1;
    if (stage >= 0) this.fail(`non executable command in pipeline stage ${stage + 1}`);
    pipeline.commands = compact(commands);
    return pipeline;
  }

  private declarations(pipeline: Pipeline, context: string): void {
    const { lexer } = this;
    while (lexer.kind === "variable" && lexer.startsDeclaration()) {
      pipeline.variables = pipeline.variables.concat(lexer.text);
      this.variables.push(lexer.text);
      lexer.next();
      const operator = lexer.text;
      if (operator === "," && (context !== "range" || pipeline.variables.length > 1))
        this.fail(`too many declarations in ${context}`);
      lexer.next();
      pipeline.assigns = operator === "=";
      if (operator !== ",") return;
      if (!/^(?:\$|}}$|\)$)/.test(lexer.text)) this.fail("range can only initialize variables");
    }
  }

  private command(context: string): Command {
    const { lexer } = this;
    const at = lexer.start - this.base;
    const head = this.operand() ?? this.unexpected(context);
    const args: Operand[] = [];
    for (let operand; lexer.spaced && (operand = this.operand());) args.push(operand);
    if (lexer.text === "|") lexer.next();
    else if (lexer.kind !== "close" && lexer.text !== ")") this.unexpected("operand");
    return { kind: "command", at, head, args: compact(args) };
  }

  private operand(): Operand | undefined {
    const { lexer } = this;
    const term = lexer.kind !== "close" && this.term();
    if (!term) return undefined;
    lexer.next();
    if (lexer.kind !== "fields" || lexer.spaced) return term;
    if (term.kind === "constant" || isDot(term))
      this.fail(`unexpected . after term ${quote(describe(term))}`);
    const at = lexer.start - this.base;
    let fields = term.kind === "selection" ? term.fields : NONE;
    for (; lexer.kind === "fields" && !lexer.spaced; lexer.next())
      fields = fields.concat(lexer.text.slice(1).split("."));
    return { kind: "selection", at, from: term.kind === "selection" ? term.from : term, fields };
  }

  /** Stops on the term's last token. */
  private term(): Operand | undefined {
    const { kind, text, start } = this.lexer;
    const at = start - this.base;
    switch (kind) {
      case "fields":
        // Go places a chain at its second field.
        return {
          kind: "selection",
          at: at + Math.max(text.indexOf(".", 1), 0),
          from: ".",
          fields: text.slice(1).split("."),
        };
      case "dot":
        return { kind: "selection", at, from: ".", fields: NONE };
      case "word":
        return text === "true" || text === "false"
          ? constant(at, text, { value: text === "true" })
          : this.identifier(text, at);
      case "variable":
        if (!this.variables.includes(text)) this.fail(`undefined variable ${quote(text)}`);
        if (text !== "$") this.used.push(text);
        return { kind: "selection", at, from: text, fields: NONE };
      case "string":
        return constant(at, text, { value: unquote(text, start) });
      case "number":
        return constant(at, text, readNumber(text, start));
      case "character":
        return constant(at, text, readCharacter(text, start));
      default:
        if (text === "nil") return constant(at, text, { value: null });
        return text === "(" ? this.parenthesized() : undefined;
    }
  }

  private identifier(name: string, at: number): Identifier {
    const identifier: Identifier = { kind: "function", at, name };
    this.named.push(identifier);
    this.noteFunction(identifier);
    return identifier;
  }

  private parenthesized(): Pipeline {
    this.nest(1);
    this.lexer.next();
    const pipeline = this.pipeline("parenthesized pipeline", ")");
    this.nest(-1);
    return pipeline;
  }
}

/** All have the same fields, which keeps the evaluator's property look-ups quick. */
function constant(at: number, text: string, { value, asInteger, asFloat }: Reading): Constant {
  return { kind: "constant", at, text, value, asInteger, asFloat };
}

function isDot(operand: Operand): boolean {
  return operand.kind === "selection" && operand.from === "." && operand.fields.length === 0;
}

function takesNoInput({ head }: Command, stage: number): boolean {
  return stage > 0 && (head.kind === "constant" || isDot(head));
}
