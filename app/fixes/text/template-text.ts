import { lineStart } from "../../goyaml/error.ts";
import { firstFrom, lineEnd, nextLine, type Span } from "./splice.ts";

/** A `{{ … }}`. `lines` prints whole lines, `inline` part of one, and `silent` nothing. */
export interface Action extends Span {
  role: "open" | "else" | "end" | "silent" | "lines" | "inline";
  code: string;
  /** The `open` or `else` of the branch that the text after this action is in. */
  branch?: Action;
  /** For an `open` or `else`, the `else` or `end` that closes its branch. */
  closer?: Action;
}

/** A file of a chart, seen as YAML with holes. */
export interface TemplateText {
  text: string;
  /** As long as `text`, with each action blanked or turned into a plain word, so that a YAML parser can read it. */
  masked: string;
  actions: Action[];
  lineStarts: number[];
}

const ACTION =
  /\{\{(?:- )?\s*\/\*[^]*?\*\/\s*-?\}\}|\{\{(?:"(?:[^"\\\n]|\\.)*"|`[^`]*`|(?!\{\{)[^"`])*?\}\}/g;

/** Braces in a file that Helm does not render are ordinary text. */
export function readTemplateText(text: string, rendered: boolean): TemplateText {
  const actions = rendered ? findActions(text) : [];
  let masked = "";
  for (const { start, end, role } of actions) {
    const filler = role === "inline" ? "x" : " ";
    const hole = text.slice(start, end);
    masked += text.slice(masked.length, start);
    masked += hole.replace(/[^\r\n]+/g, (run, at: number) => (at === 0 ? filler : " ").repeat(run.length));
  }
  const lineStarts = [0, ...Array.from(text.matchAll(/\n/g), (feed) => feed.index + 1)];
  return { text, masked: masked + text.slice(masked.length), actions, lineStarts };
}

function findActions(text: string): Action[] {
  const open: Action[] = [];
  let previous: Action | undefined;
  return Array.from(text.matchAll(ACTION), (match) => {
    const span = { start: match.index, end: match.index + match[0].length };
    const code = match[0].replace(/^\{\{-?\s*|\s*-?\}\}$/g, "");
    const action: Action = { ...span, code, role: roleOf(code) ?? printRole(text, span, previous) };
    if (action.role === "else" || action.role === "end") {
      const opener = open.pop();
      if (opener) opener.closer = action;
    }
    if (action.role === "open" || action.role === "else") open.push(action);
    action.branch = open.at(-1);
    return (previous = action);
  });
}

function roleOf(code: string): Action["role"] | undefined {
  if (/^(if|with|range|define|block)\b/.test(code)) return "open";
  if (/^else\b/.test(code)) return "else";
  if (code === "end") return "end";
  if (/^(\/\*|\$\w*\s*:?=)/.test(code)) return "silent";
  return /\bnindent\b/.test(code) ? "lines" : undefined;
}

/** An action that has a line to itself prints lines; beside text, it prints a word. */
function printRole(text: string, { start, end }: Span, previous: Action | undefined): Action["role"] {
  const from = Math.max(lineStart(text, start), previous && previous.role !== "inline" ? previous.end : 0);
  const startsLine = /^\s*$/.test(text.slice(from, start));
  const afterControl =
    from > lineStart(text, start) && !/^\s*\{\{/.test(text.slice(lineStart(text, start), from));
  const endsLine = /^\s*($|\{\{-?\s*(end|else)\b)/.test(text.slice(end, lineEnd(text, end)));
  return startsLine && !afterControl && endsLine ? "lines" : "inline";
}

export function actionsIn({ actions }: TemplateText, { start, end }: Span): Action[] {
  return actions.slice(firstFrom(actions, start), firstFrom(actions, end));
}

/** The `if`, `else`, `with`, `range` or `define` that directly encloses an offset. */
export function branchAt({ actions }: TemplateText, offset: number): Action | undefined {
  return actions[firstFrom(actions, offset) - 1]?.branch;
}

/** The column at which an action that prints lines puts them. */
export function printedColumn({ text }: TemplateText, action: Action): number {
  const indent = /\bn?indent (\d+)/.exec(action.code);
  return indent ? Number(indent[1]) : action.start - lineStart(text, action.start);
}

/**
 * Where the entry that starts at a key or a dash ends, before the line break. It takes in what actions print
 * beneath it, and the `end` of each branch that opens inside it.
 */
export function entryEnd(template: TemplateText, start: number): number {
  const { masked } = template;
  const column = start - lineStart(masked, start);
  const ownsDashes = masked[start] !== "-";
  let end = lineEnd(masked, start);
  let depth = 0;
  let owed = 0;
  for (let at = start; at < masked.length; at = nextLine(masked, at)) {
    const line = masked.slice(at, lineEnd(masked, at));
    const indent = line.search(/\S/);
    let inside =
      at === start || indent > column || (ownsDashes && indent === column && /^\s*-(\s|$)/.test(line));
    if (!inside && indent >= 0 && line[indent] !== "#") break;
    let last = at + line.length;
    for (const action of actionsIn(template, { start: at, end: last })) {
      if (depth === 0 && (action.role === "end" || action.role === "else"))
        return inside ? action.start : end;
      depth += action.role === "open" ? 1 : action.role === "end" ? -1 : 0;
      inside ||= action.role === "lines" && printedColumn(template, action) > column;
      last = Math.max(last, lineEnd(masked, action.end));
    }
    if (inside || depth < owed) [end, owed] = [last, depth];
  }
  return end;
}

/** The YAML documents of a file: the text between `---` lines and the edges of each `define`. */
export function documentSpans({ masked, actions }: TemplateText): Span[] {
  const separators = Array.from(masked.matchAll(/^---(?=\s|$).*\r?\n?/gm), (match) => ({
    start: match.index,
    end: match.index + match[0].length,
  }));
  const defines = actions.filter((action) => /^(define|block)\b/.test(action.code));
  const edges = [...separators, ...defines.flatMap((define) => [define, define.closer ?? define])];
  edges.sort((a, b) => a.start - b.start);
  return [{ end: 0 }, ...edges].map((edge, index) => ({
    start: edge.end,
    end: edges[index]?.start ?? masked.length,
  }));
}
