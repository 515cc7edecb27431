import { quote } from "../../gotemplate/strconv.ts";
import {
  fromJson,
  int64,
  isList,
  isMap,
  typeName,
  type GoList,
  type GoMap,
  type Value,
} from "../../gotemplate/value.ts";
import { InputError } from "../../errors/input.ts";
import { fitsInt64 } from "../../sprig/cast.ts";
import { readLeadingJson } from "../chart/leading-json.ts";
import type { ValueSource } from "../types.ts";

type SetFlag = Exclude<ValueSource, { kind: "file" }>;

const MAX_INDEX = 65536;
const MAX_NESTING = 30;

class Fault extends Error {}

/** No floats, and no leading zeros: `1.5` and `007` stay strings. */
function guessType(text: string): Value {
  if (/^(?:true|false|null)$/i.test(text)) return JSON.parse(text.toLowerCase()) as Value;
  return /^(?:0|[+-]\d+|[1-9]\d*)$/.test(text) && fitsInt64(BigInt(text)) ? int64(BigInt(text)) : text;
}

function wrongType(held: Value, wanted: string): Fault {
  const found = held === null ? "nil" : typeName(held);
  return new Fault(`unable to parse key: interface conversion: interface {} is ${found}, not ${wanted}`);
}

/** Reads `a.b[0].c=1,d={x,y}` into values. */
class Assignments {
  private at = 0;
  /** The text ended where more was due. Helm then drops, without a word, the list item that it was reading. */
  private cutShort = false;
  private readonly text: string;

  constructor(private readonly flag: SetFlag) {
    this.text = flag.text;
  }

  applyTo(values: GoMap): void {
    while (this.at < this.text.length) this.entry(values, 0);
  }

  private skip(token: RegExp): boolean {
    token.lastIndex = this.at;
    if (!token.test(this.text)) return false;
    this.at = token.lastIndex;
    return true;
  }

  /** The text before the next of `stops`, and that stop: "" at the end. A backslash makes a stop ordinary. */
  private until(stops: string): [text: string, stop: string] {
    const isLiteral = this.flag.kind === "set-literal";
    let text = "";
    while (this.at < this.text.length) {
      const character = this.text.charAt(this.at++);
      if (stops.includes(character)) return [text, character];
      text += character === "\\" && !isLiteral ? this.text.charAt(this.at++) : character;
    }
    return [text, ""];
  }

  private entry(map: GoMap, depth: number): void {
    const [key, stop] = this.until(this.flag.kind === "set-literal" ? "=[." : "=[.,");
    if (stop === ",") throw new Fault(`key ${quote(key)} has no value (cannot end with ,)`);
    if (stop === "" && key !== "") throw new Fault(`key ${quote(key)} has no value`);
    if (stop === "") return void (this.cutShort = true);
    const held = map.get(key);
    const value =
      stop === "=" ? this.value() : stop === "." ? this.innerMap(key, held, depth) : this.list(held, depth);
    if (key !== "" && value !== undefined) map.set(key, value);
  }

  private innerMap(key: string, held: Value | undefined, depth: number): GoMap | undefined {
    if (held !== undefined && !isMap(held)) throw wrongType(held, "map[string]interface {}");
    const inner: GoMap = held ?? new Map();
    this.entry(inner, this.deeper(depth));
    if (inner.size === 0 && !this.cutShort) throw new Fault(`key map ${quote(key)} has no value`);
    return inner.size > 0 ? inner : undefined;
  }

  private deeper(depth: number): number {
    if (depth < MAX_NESTING) return depth + 1;
    throw new Fault(
      `value name nested level is greater than maximum supported nested level of ${MAX_NESTING}`,
    );
  }

  private index(): number {
    const [digits, stop] = this.until("]");
    if (stop === "") throw new Fault("error parsing index: EOF");
    if (!/^[+-]?\d+$/.test(digits))
      throw new Fault(`error parsing index: strconv.Atoi: parsing ${quote(digits)}: invalid syntax`);
    const index = Number(digits);
    if (index < 0) throw new Fault(`negative ${index} index not allowed`);
    if (index > MAX_INDEX)
      throw new Fault(`index of ${index} is greater than maximum supported index of ${MAX_INDEX}`);
    return index;
  }

  /** After a `[`. */
  private list(held: Value | undefined, depth: number): GoList {
    const index = this.index();
    if (held !== undefined && !isList(held)) throw wrongType(held, "[]interface {}");
    const list = held ?? [];
    const [stray, stop] = this.until("=[.");
    if (stray !== "") throw new Fault(`unexpected data at end of array index: ${quote(stray)}`);
    this.cutShort = stop === "";
    const item = this.cutShort ? null : this.item(list, index, stop, depth);
    if (this.cutShort && stop !== "=") return list;
    this.cutShort = false;
    while (list.length < index) list.push(null);
    list[index] = item;
    return list;
  }

  private item(list: GoList, index: number, stop: string, depth: number): Value {
    if (stop === "=") return this.value();
    const held = list[index];
    if (stop === "[") return this.list(held ?? undefined, this.deeper(depth));
    const map: GoMap = isMap(held) ? held : new Map();
    if (held !== undefined) list[index] = map;
    this.entry(map, this.deeper(depth));
    return map;
  }

  /** After a `=`. */
  private value(): Value {
    if (this.flag.kind === "set-literal") return this.until("")[0];
    if (this.flag.kind === "set-json") return this.json();
    this.cutShort = this.at >= this.text.length;
    if (this.cutShort) return "";
    if (!this.skip(/\{/y)) return this.scalar(this.until(",")[0]);
    const items: GoList = [];
    for (;;) {
      const [text, stop] = this.until(",}");
      if (stop === "") throw new Fault("list must terminate with '}'");
      items.push(this.scalar(text));
      if (stop === "}") break;
    }
    this.skip(/,/y);
    return items;
  }

  private json(): Value {
    if (this.skip(/\s*(?:,|$)/y)) return null;
    const json = readLeadingJson(this.text, this.at);
    if (!json) throw new Fault("the value is not JSON");
    this.at = json.end;
    this.skip(/\s*,?/y);
    return fromJson(json.value);
  }

  private scalar(text: string): Value {
    if (this.flag.kind !== "set-file") return this.flag.kind === "set" ? guessType(text) : text;
    const file = this.flag.files.find(({ name }) => name === text);
    if (!file) throw new Fault(`no file named ${quote(text)} was given`);
    return file.text;
  }
}

/** Changes `values`. Throws InputError, which names the flag but not its value: that may be a secret. */
export function applySetFlag(values: GoMap, flag: SetFlag): void {
  try {
    new Assignments(flag).applyTo(values);
  } catch (error) {
    throw error instanceof Fault
      ? new InputError(`failed parsing --${flag.kind} data: ${error.message}`)
      : error;
  }
}
