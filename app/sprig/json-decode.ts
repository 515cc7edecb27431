import { bytesOf, toValidUtf8 } from "../gotemplate/bytes.ts";
import { GoError } from "../gotemplate/functions.ts";
import { quote } from "../gotemplate/strconv.ts";
import type { GoList, GoMap, Value } from "../gotemplate/value.ts";

const SPACE = /[ \t\r\n]*/y;
const DIGITS = /\d*/y;
const PLAIN_TEXT = /[^"\\\0-\x1f]*/y; // oxlint-disable-line no-control-regex

/** Go's `json.Unmarshal` into an interface. Charts show its errors, which is why `JSON.parse` will not do. */
export function decodeJson(text: string): Value {
  return new Reader(text).document();
}

class Reader {
  private at = 0;
  /** Go checks all of the syntax before it minds a number that is out of range. */
  private overflow: string | undefined;

  constructor(private readonly text: string) {}

  document(): Value {
    const value = this.value();
    if (this.peek() !== "") this.fail("after top-level value");
    if (this.overflow)
      throw new GoError(`json: cannot unmarshal number ${this.overflow} into Go value of type float64`);
    return value;
  }

  private fail(context: string, atEnd?: string): never {
    const rest = this.text.slice(this.at, this.at + 2) || atEnd;
    if (!rest) throw new GoError("unexpected end of JSON input");
    const byte = String.fromCharCode(bytesOf(rest)[0] ?? 0);
    throw new GoError(`invalid character ${quote(byte, false, "'")} ${context}`);
  }

  /** Inside a token Go meets the end of the input as a space. */
  private expect(pattern: RegExp, context: string): void {
    if (!pattern.test(this.text.charAt(this.at))) this.fail(context, " ");
    this.at++;
  }

  private skip(pattern: RegExp): void {
    pattern.lastIndex = this.at;
    pattern.test(this.text);
    this.at = pattern.lastIndex;
  }

  private accept(character: string): boolean {
    if (this.text[this.at] !== character) return false;
    this.at++;
    return true;
  }

  private peek(): string {
    this.skip(SPACE);
    return this.text.charAt(this.at);
  }

  private acceptToken(character: string): boolean {
    return this.peek() === character && this.accept(character);
  }

  private value(): Value {
    const first = this.peek();
    if (first === '"') return this.string();
    if (this.accept("{")) return this.object();
    if (this.accept("[")) return this.array();
    if (first === "-" || (first >= "0" && first <= "9")) return this.number();
    if (first === "t") return this.literal(true);
    if (first === "f") return this.literal(false);
    return first === "n" ? this.literal(null) : this.fail("looking for beginning of value");
  }

  private object(): GoMap {
    const map: GoMap = new Map();
    if (this.acceptToken("}")) return map;
    do {
      if (this.peek() !== '"') this.fail("looking for beginning of object key string");
      const key = this.string();
      if (!this.acceptToken(":")) this.fail("after object key");
      map.set(key, this.value());
    } while (this.acceptToken(","));
    return this.accept("}") ? map : this.fail("after object key:value pair");
  }

  private array(): GoList {
    const list: GoList = [];
    if (this.acceptToken("]")) return list;
    do list.push(this.value());
    while (this.acceptToken(","));
    return this.accept("]") ? list : this.fail("after array element");
  }

  private string(): string {
    const start = this.at++;
    for (this.skip(PLAIN_TEXT); !this.accept('"'); this.skip(PLAIN_TEXT)) {
      if (!this.accept("\\")) this.fail("in string literal");
      if (!this.accept("u")) this.expect(/["\\/bfnrt]/, "in string escape code");
      else
        for (let count = 0; count < 4; count++)
          this.expect(/[\da-f]/i, "in \\u hexadecimal character escape");
    }
    return toValidUtf8(JSON.parse(this.text.slice(start, this.at)) as string);
  }

  private number(): number {
    const start = this.at;
    this.accept("-");
    if (!this.accept("0")) this.digits("in numeric literal");
    if (this.accept(".")) this.digits("after decimal point in numeric literal");
    if (this.accept("e") || this.accept("E")) {
      if (!this.accept("+")) this.accept("-");
      this.digits("in exponent of numeric literal");
    }
    const written = this.text.slice(start, this.at);
    if (!Number.isFinite(Number(written))) this.overflow ??= written;
    return Number(written);
  }

  private digits(context: string): void {
    this.expect(/\d/, context);
    this.skip(DIGITS);
  }

  private literal(value: boolean | null): boolean | null {
    for (const letter of String(value))
      if (!this.accept(letter)) this.fail(`in literal ${value} (expecting '${letter}')`, " ");
    return value;
  }
}
