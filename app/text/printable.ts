// A chart's text must stay text in a terminal, a CI log, a pull request or a script.

/** Escape sequences, carriage returns and the marks that reorder a line. */
const CONTROLS = /(?![\n\t])[\p{Cc}\p{Bidi_Control}\u2028\u2029]/gu;
/** What a CI runner obeys: `::error::` at the start of a line, where wrapping can put any word, or `##[error]`. */
const RUNNER_COMMAND = /(?<=(?:^|\s):)(?=:[a-z-]+[: ])|(?<=##)(?=(?:vso|teamcity)?\[)/gi;

function escaped(character: string): string {
  return `\\u${character.charCodeAt(0).toString(16).padStart(4, "0")}`;
}

export function printable(text: string): string {
  return text.replaceAll("\r\n", "\n").replace(CONTROLS, escaped).replace(RUNNER_COMMAND, " ");
}

export function oneLine(text: string): string {
  return printable(text.replace(/\s+/g, " ")).trim();
}

/** The same data, with escapes for what `printable` would change. No line of JSON starts with `::`. */
export function printableJson(json: string): string {
  return json.replace(CONTROLS, escaped).replace(/#(?=#[a-z]*\[)/gi, escaped);
}
