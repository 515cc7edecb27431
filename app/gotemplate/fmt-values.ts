import { sortedKeys, stringOf } from "./bytes.ts";
import { type Directive, formatInteger, formatNumber, formatString, pad } from "./fmt-scalars.ts";
import { checkStringLength } from "./limiter.ts";
import { type GoList, type GoMap, GoStruct, SizedInt, type Value, isList, isMap, typeName } from "./value.ts";

/** Go prints where a nested pointer points, which differs from run to run. */
const ADDRESS = 0xc000000000n;

/** One operand of a format, under one directive. */
export function formatOperand(value: Value, directive: Directive): string {
  const { verb } = directive;
  if (value === null) return verb === "v" || verb === "T" ? pad("<nil>", directive) : `%!${verb}(<nil>)`;
  if (verb === "T") return formatString(typeName(value), { ...directive, verb: "s" }) ?? "";
  if (verb === "p" && typeof value === "object" && !(value instanceof SizedInt))
    return pad(`0x${ADDRESS.toString(16)}`, directive);
  if (verb === "p" || verb === "w") return badVerb(value, directive);
  if (value instanceof Uint8Array && directive.goSyntax) return formatBytes(value, directive, "[]byte");
  return format(value, directive, false);
}

function badVerb(value: Value, directive: Directive): string {
  return `%!${directive.verb}(${typeName(value)}=${format(value, { ...directive, verb: "v" }, false)})`;
}

function format(value: Value, directive: Directive, nested: boolean): string {
  return formatIfFitting(value, directive, nested) ?? badVerb(value, directive);
}

function formatIfFitting(value: Value, directive: Directive, nested: boolean): string | undefined {
  if (typeof value === "string") return formatString(value, directive);
  if (typeof value === "number") return formatNumber(value, directive);
  if (typeof value === "bigint") return formatInteger(value, directive);
  if (typeof value === "boolean")
    return "tv".includes(directive.verb) ? pad(`${value}`, directive) : undefined;
  if (value === null) return directive.goSyntax ? "interface {}(nil)" : "<nil>";
  if (isList(value)) return formatList(value, directive);
  if (isMap(value)) return formatMap(value, directive);
  if (value instanceof Uint8Array) return formatBytes(value, directive, "[]uint8");
  if (value.text && !directive.goSyntax && "vsxXq".includes(directive.verb))
    return formatString(value.text(), directive);
  if (value instanceof GoStruct) return formatStruct(value, directive, nested);
  return formatInteger(value.value, directive, value.kind.startsWith("u"));
}

/** Lists that share their items can print far more than they hold, so the length is checked on the way. */
function joined<Item>(items: Iterable<Item>, directive: Directive, print: (item: Item) => string): string {
  const separator = directive.goSyntax ? ", " : " ";
  let text: string | undefined;
  for (const item of items) {
    text = text === undefined ? print(item) : text + separator + print(item);
    checkStringLength(text.length);
  }
  return text ?? "";
}

function inGoSyntax(collection: GoList | GoMap, items: string): string {
  return typeName(collection) + (collection.type?.nil ? "(nil)" : `{${items}}`);
}

function formatList(list: GoList, directive: Directive): string {
  const items = joined(list, directive, (item) => format(item, directive, true));
  return directive.goSyntax ? inGoSyntax(list, items) : `[${items}]`;
}

function formatMap(map: GoMap, directive: Directive): string {
  const entries = joined(
    sortedKeys(map),
    directive,
    (key) => `${format(key, directive, true)}:${format(map.get(key) ?? null, directive, true)}`,
  );
  return directive.goSyntax ? inGoSyntax(map, entries) : `map[${entries}]`;
}

function formatBytes(bytes: Uint8Array, directive: Directive, type: string): string {
  if ("sqxX".includes(directive.verb)) return format(stringOf(bytes), directive, true);
  const items = joined(bytes, directive, (byte) =>
    format(new SizedInt(BigInt(byte), "uint8"), directive, true),
  );
  return directive.goSyntax ? `${type}{${items}}` : `[${items}]`;
}

function formatStruct(struct: GoStruct, directive: Directive, nested: boolean): string {
  const { goSyntax, fieldNames } = directive;
  const pointer = struct.typeName.startsWith("*");
  if (pointer && nested) {
    const address = `0x${ADDRESS.toString(16)}`;
    return goSyntax ? `(${struct.typeName})(${address})` : address;
  }
  const fields = joined(
    struct.fields(),
    directive,
    ([name, value]) => (goSyntax || fieldNames ? `${name}:` : "") + format(value, directive, true),
  );
  return `${pointer ? "&" : ""}${goSyntax ? struct.typeName.replace("*", "") : ""}{${fields}}`;
}
