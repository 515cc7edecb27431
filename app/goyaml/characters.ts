// What go-yaml makes of a file's bytes, before it looks at the YAML. Text here is a Go string: see gotemplate/bytes.ts.
import { bytesOf, stringOf } from "../gotemplate/bytes.ts";
import { savedText } from "../text/encoding.ts";
import { YamlError, lineAt } from "./error.ts";

const UTF_16_MARK = /^(?:\udcff\udcfe|\udcfe\udcff)/;
const UTF_16_HINT = " (the file is UTF-16; save it as UTF-8)";
/** A control character, or a byte that is not UTF-8. */
// oxlint-disable-next-line no-control-regex
const REFUSED = /[\0-\x08\v\f\x0e-\x1f\x7f-\x84\x86-\x9f\ufffe\uffff]|([\ud800-\udfff])/u;

/** go-yaml takes UTF-16 after its mark, unless a reader that splits lines has added a one-byte line break to it. */
export function fromUtf16(text: string): string {
  if (!UTF_16_MARK.test(text)) return text;
  const bytes = bytesOf(text);
  if (bytes.length % 2 === 1) throw fault("incomplete UTF-16 character", UTF_16_HINT, 1);
  return savedText(bytes);
}

/** The text, with any character whole again that a template cut and joined. Throws at one that go-yaml refuses. */
export function acceptedCharacters(text: string): string {
  if (!REFUSED.test(text)) return text;
  const source = stringOf(bytesOf(text));
  const found = REFUSED.exec(source);
  if (!found) return source;
  const { 1: stray, index } = found;
  const line = lineAt(source, index);
  if (!stray) throw new YamlError("control characters are not allowed", line);
  const hint = UTF_16_MARK.test(source) ? UTF_16_HINT : " (the line is not UTF-8 text)";
  throw fault(whyNotUtf8(stray.charCodeAt(0) & 0xff, source.length - index), hint, line);
}

function whyNotUtf8(byte: number, bytesLeft: number): string {
  if (byte < 0xc0 || byte >= 0xf8) return "invalid leading UTF-8 octet";
  const width = byte < 0xe0 ? 2 : byte < 0xf0 ? 3 : 4;
  return bytesLeft < width ? "incomplete UTF-8 octet sequence" : "invalid trailing UTF-8 octet";
}

function fault(words: string, hint: string, line: number): YamlError {
  return new YamlError(words + hint, line, `yaml: ${words}`);
}
