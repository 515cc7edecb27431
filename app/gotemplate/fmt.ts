import type { Directive } from "./fmt-scalars.ts";
import { formatOperand } from "./fmt-values.ts";
import { checkStringLength } from "./limiter.ts";
import { type Value, integerOf, typeName } from "./value.ts";

const PLAIN: Directive = { verb: "v" };
const MAX_WIDTH = 1e6;
const FLAGS = /[#0+\- ]*/y;
const DIGITS = /\d*/y;

/** `%v` */
export function formatValue(value: Value): string {
  if (typeof value === "string") return value;
  if (typeof value === "bigint" || typeof value === "boolean") return String(value);
  return formatOperand(value, PLAIN);
}

/** Go's `fmt.Sprint`: a space goes between two operands where neither is a string. */
export function sprint(operands: readonly Value[]): string {
  return operands.reduce<string>((text, operand, index) => {
    const spaced = index > 0 && typeof operand !== "string" && typeof operands[index - 1] !== "string";
    return text + (spaced ? " " : "") + formatValue(operand);
  }, "");
}

export function sprintf(format: string, operands: readonly Value[]): string {
  return new Printer(format, operands).print();
}

class Printer {
  private text = "";
  private at = 0;
  private next = 0;
  /** Whether any `[n]` was seen; unused operands are then no mistake. */
  private reordered = false;
  private badIndex = false;

  constructor(
    private readonly format: string,
    private readonly operands: readonly Value[],
  ) {}

  print(): string {
    const { format, operands } = this;
    for (let percent; (percent = format.indexOf("%", this.at)) >= 0;) {
      this.text += format.slice(this.at, percent);
      this.at = percent + 1;
      const directive = this.readDirective();
      this.text += this.apply(directive);
      checkStringLength(this.text.length);
    }
    this.text += format.slice(this.at);
    if (this.reordered || this.next >= operands.length) return this.text;
    const extra = operands
      .slice(this.next)
      .map((operand) => (operand === null ? "<nil>" : `${typeName(operand)}=${formatValue(operand)}`));
    return `${this.text}%!(EXTRA ${extra.join(", ")})`;
  }

  private apply(directive: Directive): string {
    const { verb } = directive;
    if (verb === "") return "%!(NOVERB)";
    if (verb === "%") return "%";
    if (this.badIndex) return `%!${verb}(BADINDEX)`;
    const operand = this.operands[this.next];
    if (operand === undefined) return `%!${verb}(MISSING)`;
    this.next++;
    if (verb !== "v" || !(directive.sharp || directive.plus)) return formatOperand(operand, directive);
    const { sharp: goSyntax, plus: fieldNames } = directive;
    return formatOperand(operand, { ...directive, goSyntax, fieldNames, sharp: false, plus: false });
  }

  private readDirective(): Directive {
    this.badIndex = false;
    const flags = this.match(FLAGS);
    const directive: Directive = {
      verb: "",
      sharp: flags.includes("#"),
      zero: flags.includes("0"),
      plus: flags.includes("+"),
      minus: flags.includes("-"),
      space: flags.includes(" "),
    };
    let indexed = this.readWidth(directive);
    if (this.at + 1 < this.format.length && this.accept(".")) {
      this.badIndex ||= indexed;
      indexed = this.readPrecision(directive);
    }
    if (!indexed) this.readIndex();
    const code = this.format.codePointAt(this.at);
    directive.verb = code === undefined ? "" : String.fromCodePoint(code);
    this.at += directive.verb.length;
    return directive;
  }

  /** Says whether an index was read that no `*` has used. */
  private readWidth(directive: Directive): boolean {
    const indexed = this.readIndex();
    if (!this.accept("*")) {
      directive.width = this.readNumber();
      this.badIndex ||= indexed && directive.width !== undefined;
      return indexed;
    }
    const width = this.takeInteger();
    if (width === undefined) this.text += "%!(BADWIDTH)";
    else directive.width = Math.abs(width);
    if (width !== undefined && width < 0) directive.minus = true;
    return false;
  }

  private readPrecision(directive: Directive): boolean {
    const indexed = this.readIndex();
    if (!this.accept("*")) {
      directive.precision = this.readNumber() ?? 0;
      return indexed;
    }
    const precision = this.takeInteger();
    if (precision === undefined || precision < 0) this.text += "%!(BADPREC)";
    else directive.precision = precision;
    return false;
  }

  private readIndex(): boolean {
    if (!this.accept("[")) return false;
    this.reordered = true;
    const close = this.format.length - this.at < 2 ? -1 : this.format.indexOf("]", this.at);
    const digits = close < 0 ? "" : this.format.slice(this.at, close);
    if (close >= 0) this.at = close + 1;
    const wellFormed = /^\d+$/.test(digits);
    const index = Number(digits) - 1;
    if (wellFormed && index >= 0 && index < this.operands.length) this.next = index;
    else this.badIndex = true;
    return wellFormed;
  }

  /** Go gives up on the rest of the format at a number that is too long. */
  private readNumber(): number | undefined {
    const digits = this.match(DIGITS);
    if (Number(digits.slice(0, -1)) <= MAX_WIDTH) return digits ? Number(digits) : undefined;
    this.at = this.format.length;
    return undefined;
  }

  private takeInteger(): number | undefined {
    if (this.next >= this.operands.length) return undefined;
    const number = Number(integerOf(this.operands[this.next++]));
    return Math.abs(number) <= MAX_WIDTH ? number : undefined;
  }

  private accept(character: string): boolean {
    if (this.format[this.at] !== character) return false;
    this.at++;
    return true;
  }

  private match(pattern: RegExp): string {
    const start = this.at;
    pattern.lastIndex = start;
    pattern.test(this.format);
    this.at = pattern.lastIndex;
    return this.format.slice(start, this.at);
  }
}
