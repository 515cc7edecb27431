export interface Token {
  text: string;
  /** Where it starts in the rule. */
  at: number;
}

const TOKEN =
  /\/\/.*|[bB]?[rR](?:"""[^]*?"""|'''[^]*?'''|"[^"\n]*"|'[^'\n]*')|[bB]?(?:"""[^]*?"""|'''[^]*?'''|"(?:\\.|[^"\\\n])*"|'(?:\\.|[^'\\\n])*')|[A-Za-z_]\w*|0[xX]\w+|\d*\.?\d+(?:[eE][-+]?\d+)?[uU]?|[=!<>]=|&&|\|\||\S/g;

/** Splits a CEL expression into words, literals and signs, without comments. */
export function tokenize(rule: string): Token[] {
  return Array.from(rule.matchAll(TOKEN), (match) => ({ text: match[0], at: match.index })).filter(
    ({ text }) => !text.startsWith("//"),
  );
}

/** Whether the word at an index follows `.` or `.?`. */
export function isFieldName(tokens: Token[], index: number): boolean {
  return tokens[tokens[index - 1]?.text === "?" ? index - 2 : index - 1]?.text === ".";
}

/** The expression with another word in place of one; with `before`, only where that sign follows. */
export function renamed(expression: string, from: string, to: string, before?: string): string {
  return tokenize(expression)
    .map(({ text }, index, tokens) =>
      text === from && (!before || tokens[index + 1]?.text === before) ? to : text,
    )
    .join(" ");
}

export function usesOldSelf(rule: string): boolean {
  return rule.includes("oldSelf") && tokenize(rule).some(({ text }) => text === "oldSelf");
}

export const COMPREHENSIONS: ReadonlySet<string> = new Set(
  "all exists exists_one existsOne map filter transformList transformMap transformMapEntry sortBy".split(" "),
);

const RESERVED = new Set(
  "true false null in as break const continue else for function if import let loop package namespace return var void while".split(
    " ",
  ),
);
const ESCAPES: Record<string, string> = {
  __: "__underscores__",
  ".": "__dot__",
  "-": "__dash__",
  "/": "__slash__",
};

/** The names under which a rule finds a property. */
export function celNamesOf(property: string): string[] {
  if (RESERVED.has(property)) return [`__${property}__`, property];
  return [property.replace(/__|[./-]/g, (sign) => ESCAPES[sign] ?? sign)];
}
