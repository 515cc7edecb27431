import { LimitError } from "../input/errors.ts";
import { Lexer, ParseError } from "./lexer.ts";
import { characterConstant, numberConstant, unquote } from "./literals.ts";
import { type Command, type Operand, type Pipeline, describe } from "./nodes.ts";
import { quote } from "./strconv.ts";

const MAX_NESTING = 500;
const NONE: readonly never[] = [];

/** Parses what stands inside one action. Each method starts on its first token and stops after its last. */
export class PipelineParser {
  /** Each function that is named, and where it first is. */
  readonly functions = new Map<string, number>();
  protected readonly lexer: Lexer;
  protected variables = ["$"];
  private nesting = 0;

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

  /** Stops on `end`, and not after it. */
  protected pipeline(context: string, end: "}}" | ")"): Pipeline {
    const { lexer } = this;
    const pipeline: Pipeline = {
      kind: "pipeline",
      at: lexer.start,
      variables: NONE,
      assigns: false,
      commands: [],
    };
    if (lexer.kind === "variable") this.declarations(pipeline, context);
    while (lexer.text !== end) pipeline.commands.push(this.command(context));
    const { commands } = pipeline;
    if (commands.length === 0) this.fail(`missing value for ${context}`);
    const stage = commands.length > 1 ? commands.findIndex(takesNoInput) : -1;
    if (stage >= 0) this.fail(`non executable command in pipeline stage ${stage + 1}`);
    return pipeline;
  }

  private declarations(pipeline: Pipeline, context: string): void {
    const { lexer } = this;
    while (lexer.kind === "variable" && lexer.startsDeclaration()) {
      pipeline.variables = [...pipeline.variables, lexer.text];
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
    const at = lexer.start;
    const head = this.operand() ?? this.unexpected(context);
    let args: Operand[] | undefined;
    for (let operand; lexer.spaced && (operand = this.operand());) (args ??= []).push(operand);
    if (lexer.text === "|") lexer.next();
    else if (lexer.kind !== "close" && lexer.text !== ")") this.unexpected("operand");
    return { kind: "command", at, head, args: args ?? NONE };
  }

  private operand(): Operand | undefined {
    const { lexer } = this;
    const term = this.term();
    if (!term) return undefined;
    lexer.next();
    if (lexer.kind !== "field" || lexer.spaced) return term;
    if (term.kind === "constant" || isDot(term))
      this.fail(`unexpected . after term ${quote(describe(term))}`);
    const at = lexer.start;
    const fields = term.kind === "selection" ? [...term.fields] : [];
    for (; lexer.kind === "field" && !lexer.spaced; lexer.next()) fields.push(lexer.text.slice(1));
    return { kind: "selection", at, from: term.kind === "selection" ? term.from : term, fields };
  }

  /** Stops on the term's last token. */
  private term(): Operand | undefined {
    const { kind, text, start: at } = this.lexer;
    switch (kind) {
      case "field":
        return { kind: "selection", at, from: ".", fields: [text.slice(1)] };
      case "dot":
        return { kind: "selection", at, from: ".", fields: NONE };
      case "word":
        if (text === "true" || text === "false")
          return { kind: "constant", at, text, value: text === "true" };
        if (!this.functions.has(text)) this.functions.set(text, at);
        return { kind: "function", at, name: text };
      case "variable":
        if (!this.variables.includes(text)) this.fail(`undefined variable ${quote(text)}`);
        return { kind: "selection", at, from: text, fields: NONE };
      case "string":
        return { kind: "constant", at, text, value: unquote(text, at) };
      case "number":
        return numberConstant(text, at);
      case "character":
        return characterConstant(text, at);
      default:
        if (text === "nil") return { kind: "constant", at, text, value: null };
        return text === "(" ? this.parenthesized() : undefined;
    }
  }

  private parenthesized(): Pipeline {
    this.nest(1);
    this.lexer.next();
    const pipeline = this.pipeline("parenthesized pipeline", ")");
    this.nest(-1);
    return pipeline;
  }
}

function isDot(operand: Operand): boolean {
  return operand.kind === "selection" && operand.from === "." && operand.fields.length === 0;
}

function takesNoInput({ head }: Command, stage: number): boolean {
  return stage > 0 && (head.kind === "constant" || isDot(head));
}
