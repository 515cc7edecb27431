// Typing slips whose effect shows far from their cause, or not at all.

const COMMENT = /(?<!\S)#.*/;
const BLOCK_SCALAR = /^( *)\S.*(?<=[:-]) [|>][-+\d]*\n(?:\1 .*\n|\n)*/;
const OPENING_QUOTE = /["'](?<=(?:^|[:-] |[[{,]) *.)/;
const TOKEN = [COMMENT, BLOCK_SCALAR, OPENING_QUOTE].map(({ source }) => source).join("|");
export const QUOTED = /"[^"\\]*(?:\\.[^"\\]*)*"|'[^']*(?:''[^']*)*'/sy;

/** Where a quote opens that is not closed on its line, and takes in all up to the line of the fault at `at`. */
export function runawayQuote(source: string, at: number): number | undefined {
  const tokens = new RegExp(TOKEN, "gm");
  for (let token = tokens.exec(source); token && token.index <= at; token = tokens.exec(source)) {
    if (!/^["']$/.test(token[0])) continue;
    QUOTED.lastIndex = token.index;
    if (!QUOTED.test(source)) return token.index;
    const end = (tokens.lastIndex = QUOTED.lastIndex);
    // What passes for its end is the start of a later quote, so text follows at once.
    if (source.slice(token.index, end).includes("\n") && /[^\s,:\]}]|^["']/.test(source.charAt(end)))
      return token.index;
  }
  return undefined;
}

/** A hint, if the line is like `create:true`, which YAML reads as one word. */
export function missingSpace(line: string): string | undefined {
  const key = /^ *([A-Za-z_][\w.-]*):(?![\s:/]|$)(?!.*:(?:\s|$))/.exec(line)?.[1];
  return key && `a space must follow the colon of ${key}`;
}

/** `create:true`, alone under its parent, is valid YAML: it is that parent's text. */
export function keyReadAsText(text: string): { line: number; message: string } | undefined {
  let above = "";
  for (const [index, line] of text.split(/\r?\n/).entries()) {
    const hint = /:\s*(?:#.*)?$/.test(above) && missingSpace(line);
    if (hint) return { line: index + 1, message: `${hint}, or Helm reads the line as text` };
    if (/^\s*[^\s#]/.test(line)) above = line;
  }
  return undefined;
}
