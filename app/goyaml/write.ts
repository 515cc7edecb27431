import { byteLength, toValidUtf8 } from "../gotemplate/bytes.ts";
import { GoError } from "../gotemplate/functions.ts";
import { isList, isMap, type GoList, type GoMap, type Value } from "../gotemplate/value.ts";
import { LimitError } from "../errors/input.ts";
import { V2, V3, Verbatim, type Dialect, type Node } from "./dialects.ts";
import { MAX_DEPTH, tooDeep } from "./error.ts";
import { LINE_BREAK, writeString } from "./write-string.ts";

const MAX_LENGTH = 64 * 2 ** 20;
const MAX_SIMPLE_KEY = 128;

/** `toYaml` with its final newline: JSON, written again by go-yaml v2. Throws `GoError` where Go fails. */
export function writeYaml(value: Value): string {
  return new Writer(V2).document(value);
}

/** `toYamlPretty` with its final newline: yaml.v3 with an indent of two. */
export function writePrettyYaml(value: Value): string {
  return new Writer(V3).document(value);
}

class Writer {
  private readonly open = new Set<GoList | GoMap>();
  private text = "";

  constructor(private readonly dialect: Dialect) {}

  document(value: Value): string {
    this.node(this.dialect.simplify(value), 0, 0);
    return this.text;
  }

  /** Writes from `column` of the open line, and ends the last line. */
  private node(node: Node, column: number, indent: number): void {
    if (this.text.length > MAX_LENGTH) throw new LimitError("toYaml makes a string past the limit of 64 MiB");
    if (typeof node === "string") {
      const written = this.string(node, column, indent || 2, this.dialect.width);
      this.text += LINE_BREAK.test(written.slice(-1)) ? written : `${written}\n`;
    } else if (node instanceof Verbatim) this.text += `${node.at(indent || 2)}\n`;
    else if (isMap(node) ? node.size === 0 : node.length === 0) this.text += isMap(node) ? "{}\n" : "[]\n";
    else this.collection(node, indent);
  }

  private collection(collection: GoList | GoMap, indent: number): void {
    if (this.open.has(collection)) throw new GoError("json: unsupported value: encountered a cycle");
    if (this.open.size > MAX_DEPTH) throw tooDeep();
    this.open.add(collection);
    const margin = " ".repeat(indent);
    if (isList(collection)) {
      collection.forEach((item, index) => {
        this.text += index ? `${margin}- ` : "- ";
        this.node(this.dialect.simplify(item), indent + 2, indent + 2);
      });
    } else {
      this.dialect.keys(collection).forEach((key, index) => {
        if (index) this.text += margin;
        this.entry(this.dialect.key(toValidUtf8(key)), collection.get(key) ?? null, indent);
      });
    }
    this.open.delete(collection);
  }

  private entry(key: string, value: Value, indent: number): void {
    const node = this.dialect.simplify(value);
    if (LINE_BREAK.test(key) || byteLength(key) > MAX_SIMPLE_KEY) {
      this.text += "? ";
      this.node(key, indent + 2, indent + 2);
      this.text += `${" ".repeat(indent)}: `;
      return this.node(node, indent + 2, indent + 2);
    }
    const written = this.string(key, indent, indent, Infinity);
    if (node instanceof Map ? node.size > 0 : Array.isArray(node) && node.length > 0) {
      const inner = Array.isArray(node) && !this.dialect.indentsLists ? indent : indent + 2;
      this.text += `${written}:\n${" ".repeat(inner)}`;
      this.node(node, inner, inner);
    } else {
      this.text += `${written}: `;
      this.node(node, indent + written.length + 2, indent + 2);
    }
  }

  private string(text: string, column: number, indent: number, width: number): string {
    return writeString(text, { column, indent, width, tabsInBlocks: this.dialect.tabsInBlocks });
  }
}
