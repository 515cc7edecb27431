import { compact, shorten } from "./arrays.ts";
import { ParseError } from "./lexer.ts";
import { unquote } from "./literals.ts";
import type { Branch, Pipeline, Statement, TemplateCall } from "./nodes.ts";
import { type Parsed, PipelineParser } from "./parse-pipeline.ts";
import { quote } from "./strconv.ts";

/** It depends on the text alone, so one parse serves every name and every set of functions. */
export interface ParsedText {
  text: string;
  body: Statement[];
  /** From `define` and `block`; after an error, those that were whole before it. */
  definitions: ReadonlyMap<string, Statement[]>;
  /** Each function that is named, and where it first is. */
  functions: ReadonlyMap<string, number>;
  error: ParseError | undefined;
}

export function parse(text: string): ParsedText {
  const parser = new Parser(text);
  const { definitions, functions } = parser;
  try {
    return { text, body: parser.file(), definitions, functions, error: undefined };
  } catch (error) {
    if (!(error instanceof ParseError)) throw error;
    return { text, body: [], definitions, functions, error };
  }
}

/** The error that Go's parser would stop at, given which functions exist. */
export function firstError(
  parsed: ParsedText,
  known: { has(name: string): boolean },
): ParseError | undefined {
  for (const [name, at] of parsed.functions)
    if (!known.has(name)) return new ParseError(`function ${quote(name)} not defined`, at);
  return parsed.error;
}

/** A definition of nothing but space gives way to any other of its name. */
export function isBlank(body: readonly Statement[]): boolean {
  return body.every((statement) => statement.kind === "text" && statement.text.trim() === "");
}

/** What ends a run of statements. After "else" the lexer is on `}}`, `if` or `with`. */
type Terminator = "end" | "else" | "EOF";

/** The start of a statement, or the end of a block. Offsets are from its `{{`. */
interface ActionHead {
  keyword: string;
  parsed: Parsed | undefined;
  pipelineAt: number;
  closeAt: number;
}

const COMMON_KEYWORDS = new Set(["", "if", "with", "range", "else", "end"]);

/** By their text. Three in four of a large chart's actions repeat an earlier one. */
const known = new Map<string, ActionHead>();
const MAX_KNOWN = 20_000;
const MAX_KNOWN_LENGTH = 500;

class Parser extends PipelineParser {
  readonly definitions = new Map<string, Statement[]>();
  private loops = 0;

  file(): Statement[] {
    const body: Statement[] = [];
    const terminator = this.statements(body, true);
    if (terminator !== "EOF") this.fail(`unexpected {{${terminator}}}`);
    return body;
  }

  private statements(body: Statement[], topLevel: boolean): Terminator {
    const { lexer } = this;
    for (;;) {
      const at = lexer.end;
      const text = lexer.textBeforeAction();
      if (text) body.push({ kind: "text", at, text });
      const written = lexer.peekAction();
      if (!written) return "EOF";
      const open = lexer.start;
      const scope = this.variables.length;
      const action = this.knownAction(written) ?? (lexer.openAction() && this.newAction(written, open));
      if (!action) continue;
      const { keyword, parsed } = action;
      if (parsed) {
        const start = open + action.pipelineAt;
        if (!keyword) body.push({ kind: "action", at: start, pipeline: parsed.pipeline });
        else body.push(this.branch(keyword as Branch["kind"], start, parsed.pipeline, scope));
      } else if (keyword === "end" || keyword === "else") return keyword;
      else if (keyword === "define" && topLevel) this.define();
      else body.push(this.statement(keyword));
    }
  }

  private knownAction(written: string): ActionHead | undefined {
    const action = written.length < MAX_KNOWN_LENGTH ? known.get(written) : undefined;
    const open = this.lexer.start;
    if (!action || (action.parsed && !this.adopt(action.parsed, open + action.pipelineAt))) return undefined;
    this.lexer.closeAt(open + action.closeAt);
    return action;
  }

  /** Reads an action to its close or, if it is of a rarer kind, only its keyword. */
  private newAction(written: string, open: number): ActionHead {
    const { lexer, variables } = this;
    const keyword = lexer.kind === "keyword" && lexer.text !== "nil" ? lexer.text : "";
    const action: ActionHead = { keyword, parsed: undefined, pipelineAt: 0, closeAt: 0 };
    if (!COMMON_KEYWORDS.has(keyword)) return action;
    const scope = variables.length;
    if (keyword) lexer.next();
    action.pipelineAt = lexer.start - open;
    if (keyword === "else" && (lexer.text === "if" || lexer.text === "with")) return action;
    if (keyword === "end" || keyword === "else") this.expectClose(keyword);
    else action.parsed = this.actionPipeline(keyword || "command");
    action.closeAt = lexer.start - open;
    // Variables that are declared in parentheses are not kept track of.
    const isPortable = variables.length === scope + (action.parsed?.pipeline.variables.length ?? 0);
    if (isPortable && action.closeAt < written.length - 1 && written.length < MAX_KNOWN_LENGTH) {
      if (known.size >= MAX_KNOWN) known.clear();
      known.set(written, action);
    }
    return action;
  }

  private block(body: Statement[]): Terminator {
    this.nest(1);
    const terminator = this.statements(body, false);
    if (terminator === "EOF") this.fail("unexpected EOF");
    this.nest(-1);
    return terminator;
  }

  private statement(keyword: string): Statement {
    const at = this.lexer.start;
    switch (keyword) {
      case "template":
      case "block":
        return this.templateCall(keyword);
      case "break":
      case "continue":
        this.lexer.next();
        this.expectClose(`{{${keyword}}}`);
        if (this.loops === 0) this.fail(`{{${keyword}}} outside {{range}}`);
        return { kind: keyword, at };
      default:
        return this.unexpected("command");
    }
  }

  private expectClose(context: string): void {
    if (this.lexer.kind !== "close") this.unexpected(context);
  }

  /** `scope` is the number of variables before its pipeline. */
  private branch(kind: Branch["kind"], at: number, pipeline: Pipeline, scope: number): Branch {
    const body: Statement[] = [];
    if (kind === "range") this.loops++;
    const terminator = this.block(body);
    if (kind === "range") this.loops--;
    const otherwise = terminator === "else" ? this.otherwise(kind) : undefined;
    shorten(this.variables, scope);
    return { kind, at, pipeline, body: compact(body), otherwise: otherwise && compact(otherwise) };
  }

  private otherwise(kind: Branch["kind"]): Statement[] {
    const body: Statement[] = [];
    if (this.lexer.text === kind) {
      const scope = this.variables.length;
      this.nest(1);
      this.lexer.next();
      body.push(this.branch(kind, this.lexer.start, this.actionPipeline(kind).pipeline, scope));
      this.nest(-1);
      return body;
    }
    this.expectClose("input");
    if (this.block(body) === "else") this.fail("expected end; found {{else}}");
    return body;
  }

  private templateName(context: string): string {
    const { lexer } = this;
    if (lexer.kind !== "string") this.unexpected(context);
    const name = unquote(lexer.text, lexer.start);
    lexer.next();
    return name;
  }

  private templateCall(keyword: "template" | "block"): TemplateCall {
    const context = `${keyword} clause`;
    this.lexer.next();
    const at = this.lexer.start;
    const name = this.templateName(context);
    const pipelineAt = this.lexer.start;
    const bare = keyword === "template" && this.lexer.kind === "close";
    const pipeline = bare ? undefined : this.actionPipeline(context).pipeline;
    if (keyword === "block") this.definition(name, context);
    return { kind: "template", at, name, pipeline, pipelineAt };
  }

  private define(): void {
    this.lexer.next();
    const name = this.templateName("define clause");
    this.expectClose("define clause");
    this.definition(name, "define clause");
  }

  private definition(name: string, context: string): void {
    const { variables, loops } = this;
    this.variables = ["$"];
    this.loops = 0;
    const body: Statement[] = [];
    if (this.block(body) === "else") this.fail(`unexpected {{else}} in ${context}`);
    this.variables = variables;
    this.loops = loops;
    const earlier = this.definitions.get(name);
    if (!earlier || isBlank(earlier)) this.definitions.set(name, body);
    else if (!isBlank(body)) this.fail(`template: multiple definition of template ${quote(name)}`);
  }
}
