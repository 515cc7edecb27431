/** Go's `unicode.IsSpace`, which is not quite JavaScript's `\s`. */
const SPACE = /[^\S\ufeff]|\x85/;
/** The `\s` of Go's regular expressions. */
const ASCII_SPACE = /[ \t\n\f\r]/;

export interface Part {
  start: number;
  text: string;
}

function skipForward(text: string, from: number, space: RegExp): number {
  let at = from;
  while (space.test(text.charAt(at))) at++;
  return at;
}

function skipBack(text: string, from: number, space: RegExp): number {
  let at = from;
  while (space.test(text.charAt(at - 1))) at--;
  return at;
}

export function trimSpace(text: string): string {
  return text.slice(skipForward(text, 0, SPACE), skipBack(text, text.length, SPACE));
}

/**
 * Cuts a file into documents as Helm does, which is by text and not by YAML: at any line that starts with `---`,
 * unless only space lies between it and the last cut. With `keepsTail` the last one keeps the space after it.
 */
export function splitDocuments(text: string, keepsTail: boolean): Part[] {
  const parts: Part[] = [];
  let from = skipForward(text, 0, SPACE);
  if (text.startsWith("---", from)) from = skipForward(text, from + 3, ASCII_SPACE);
  while (from < text.length) {
    const cut = text.indexOf("\n---", from);
    const start = skipForward(text, from, SPACE);
    let end = cut < 0 ? text.length : cut;
    if (cut >= 0 || !keepsTail) end = skipBack(text, end, keepsTail ? ASCII_SPACE : SPACE);
    if (end > start) parts.push({ start, text: text.slice(start, end) });
    from = cut < 0 ? text.length : skipForward(text, cut + 4, ASCII_SPACE);
  }
  return parts;
}
