// A rule's syntax tree, for its cost. Every CRD's rules are priced, and the CEL library is too slow to load for that.
import { type Token, tokenize } from "./tokens.ts";

export interface Expression {
  form: "literal" | "name" | "field" | "call" | "method" | "list" | "map";
  /** The literal, or the name of the variable, field, function or operator. */
  word: string;
  /** A method's receiver comes first. A map's keys and values alternate. */
  parts: Expression[];
  source: string;
}

const LEVELS = [["||"], ["&&"], ["==", "!=", "<", "<=", ">", ">=", "in"], ["+", "-"], ["*", "/", "%"]];
/** `sets.contains` and its like are functions with a dot in their names. */
const NAMESPACES = new Set(["sets", "optional", "lists", "strings", "format", "ip"]);

const trees = new Map<string, Expression | undefined>();

/** Nothing for a text that is no expression. */
export function parse(text: string): Expression | undefined {
  if (!trees.has(text)) {
    try {
      trees.set(text, new Parser(text).whole());
    } catch {
      trees.set(text, undefined);
    }
  }
  return trees.get(text);
}

class Parser {
  private readonly tokens: Token[];
  private next = 0;

  constructor(private readonly text: string) {
    this.tokens = tokenize(text);
  }

  whole(): Expression {
    const tree = this.conditional();
    this.expect("");
    return tree;
  }

  private peek(ahead = 0): string {
    return this.tokens[this.next + ahead]?.text ?? "";
  }

  private take(...wanted: string[]): string | undefined {
    return wanted.includes(this.peek()) ? this.advance() : undefined;
  }

  private advance(): string {
    return this.tokens[this.next++]?.text ?? "";
  }

  private expect(wanted: string): void {
    if (this.advance() !== wanted) throw new SyntaxError(`expected ${wanted}`);
  }

  private made(start: number, form: Expression["form"], word: string, parts: Expression[] = []): Expression {
    return { form, word, parts, source: this.text.slice(this.tokens[start]?.at, this.tokens[this.next]?.at) };
  }

  private conditional(): Expression {
    const start = this.next;
    const condition = this.binary(0);
    if (!this.take("?")) return condition;
    const then = this.binary(0);
    this.expect(":");
    return this.made(start, "call", "?:", [condition, then, this.conditional()]);
  }

  private binary(level: number): Expression {
    const [start, signs] = [this.next, LEVELS[level]];
    if (!signs) return this.unary();
    let left = this.binary(level + 1);
    for (let sign = this.take(...signs); sign; sign = this.take(...signs))
      left = this.made(start, "call", sign, [left, this.binary(level + 1)]);
    return left;
  }

  private unary(): Expression {
    const start = this.next;
    const sign = this.take("!", "-");
    if (sign === "-" && /^\d/.test(this.peek())) return this.made(start, "literal", this.advance());
    if (sign) return this.made(start, "call", sign, [this.unary()]);
    let value = this.primary();
    for (let opener = this.take(".", "["); opener; opener = this.take(".", "[")) {
      const optional = this.take("?") ?? "";
      if (opener === "[") value = this.made(start, "call", `[${optional}]`, [value, ...this.until("]")]);
      else if (this.peek(1) === "(") value = this.called(start, "method", this.advance(), [value]);
      else value = this.made(start, "field", optional + this.advance(), [value]);
    }
    return value;
  }

  private primary(): Expression {
    const start = this.next;
    const word = this.advance();
    if (word === "[") return this.made(start, "list", "", this.until("]"));
    if (word === "{") return this.made(start, "map", "", this.until("}"));
    if (word === "(") {
      const inner = this.conditional();
      this.expect(")");
      return inner;
    }
    if (/^(true|false|null)$|^\.?\d|["']$/.test(word)) return this.made(start, "literal", word);
    if (!/^\w+$/.test(word)) throw new SyntaxError(`unexpected ${word}`);
    if (NAMESPACES.has(word) && this.peek() === "." && this.peek(2) === "(")
      return this.called(start, "call", word + this.advance() + this.advance(), []);
    return this.peek() === "(" ? this.called(start, "call", word, []) : this.made(start, "name", word);
  }

  private called(start: number, form: "call" | "method", name: string, receiver: Expression[]): Expression {
    this.expect("(");
    return this.made(start, form, name, [...receiver, ...this.until(")")]);
  }

  private until(closer: string): Expression[] {
    const items: Expression[] = [];
    while (!this.take(closer)) {
      this.take("?");
      items.push(this.conditional());
      this.take(",", ":");
    }
    return items;
  }
}
